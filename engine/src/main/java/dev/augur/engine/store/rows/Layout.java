package dev.augur.engine.store.rows;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all versions of a table's rows share, until its definition changes. Thread-safe. */
public final class Layout {
  /** Sorting a table costs about as much as this many scans of it. */
  private static final int SCANS_PER_SORT = 6;

  private static final int MOST_HIDDEN_INDEXES = 8;

  private final Table table;
  private final KeyOrder clustered;
  private final List<KeyOrder> indexes = new ArrayList<>();
  private final IdentityHashMap<Index, KeyOrder> byIndex = new IdentityHashMap<>();
  private final boolean transactional;
  private final Map<List<Integer>, Double> wasted = new HashMap<>();
  private final Map<List<Integer>, KeyOrder> hidden = new ConcurrentHashMap<>();

  /** For each index, the version for which it was last built, to derive other versions from. */
  final Map<KeyOrder, TableRows> lastBuilt = new ConcurrentHashMap<>();

  public Layout(Table table) {
    this.table = table;
    transactional = table.isInnoDb();
    clustered = KeyOrder.clustered(table);
    indexes.add(clustered);
    for (Index index : table.indexes()) {
      boolean isClustered = index.equals(table.clusteredIndex());
      KeyOrder order = isClustered ? clustered : clustered.secondary(table, index);
      byIndex.put(index, order);
      if (!isClustered) {
        indexes.add(order);
      }
    }
  }

  public Table table() {
    return table;
  }

  /** If not, writes take effect at once, and there are no snapshots and no row locks. */
  public boolean isTransactional() {
    return transactional;
  }

  public KeyOrder clustered() {
    return clustered;
  }

  /** In the order in which InnoDB writes them, the clustered index first. */
  public List<KeyOrder> indexes() {
    return indexes;
  }

  /** The clustered index for null. */
  public KeyOrder order(@Nullable Index index) {
    return index == null ? clustered : requireNonNull(byIndex.get(index));
  }

  /** The first index that can serve a foreign key on the columns. */
  public @Nullable KeyOrder startingWith(List<Integer> columns) {
    for (Index index : table.indexes()) {
      if (index.startsWith(columns)) {
        return order(index);
      }
    }
    return null;
  }

  @Nullable KeyOrder hiddenIndex(List<Integer> columns) {
    return hidden.get(columns);
  }

  /**
   * Notes that a scan passed over a share of the table which an index on the columns would have
   * spared it. Once that has cost as much as sorting would, the columns get a hidden index.
   */
  public synchronized void noteWaste(List<Integer> columns, double share) {
    if (wasted.merge(columns, share, Double::sum) > SCANS_PER_SORT
        && hidden.size() < MOST_HIDDEN_INDEXES) {
      hidden.computeIfAbsent(
          columns, unused -> clustered.secondary(table, KeyOrder.unnamed(columns)));
    }
  }
}
