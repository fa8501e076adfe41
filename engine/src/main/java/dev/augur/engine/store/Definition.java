package dev.augur.engine.store;

import dev.augur.engine.bind.TableRules;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.Layout;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the store derives from a table's definition, once. Thread-safe. */
final class Definition {
  /** Their writes take effect at once, and each statement locks the whole table while it runs. */
  private static final Set<String> PLAIN_ENGINES =
      Set.of("myisam", "aria", "memory", "heap", "csv");

  final Table table;
  final Layout layout;
  private final Dialect dialect;
  private final boolean knownEngine;
  private volatile @Nullable TableRules rules;
  private volatile @Nullable Links links;

  /**
   * A foreign key with the indexes that enforce it.
   *
   * @param parentIndex null if the parent, or its index, does not exist
   */
  record Link(
      ForeignKey key,
      KeyOrder childIndex,
      @Nullable KeyOrder parentIndex,
      List<Integer> parentColumns) {}

  /** The table's foreign keys, and those that name it, in the order of their names. */
  record Links(Catalog catalog, List<Link> toParents, List<Link> toChildren) {}

  Definition(Table table, Dialect dialect) {
    this.table = table;
    this.dialect = dialect;
    layout = new Layout(table);
    knownEngine =
        table.isInnoDb()
            || PLAIN_ENGINES.contains(table.options().engine().toLowerCase(Locale.ROOT));
  }

  void requireKnownEngine() {
    if (!knownEngine) {
      throw new NotModelled("the storage engine " + table.options().engine());
    }
  }

  TableRules rules() {
    TableRules known = rules;
    if (known == null) {
      known = TableRules.of(table, dialect);
      rules = known;
    }
    return known;
  }

  Links links(State state) {
    Links known = links;
    if (known == null || known.catalog != state.catalog()) {
      boolean enforced = table.isInnoDb() && !table.options().temporary();
      known =
          new Links(
              state.catalog(),
              link(state, enforced ? table.foreignKeys() : List.of()),
              link(state, enforced ? state.catalog().referencing(table.name()) : List.of()));
      links = known;
    }
    return known;
  }

  private static List<Link> link(State state, List<ForeignKey> keys) {
    return keys.stream()
        .filter(key -> state.stored(key.child()).table().isInnoDb())
        .sorted(Comparator.comparing(ForeignKey::name))
        .map(key -> link(state, key))
        .toList();
  }

  private static Link link(State state, ForeignKey key) {
    KeyOrder childIndex = state.stored(key.child()).layout().startingWith(key.columns());
    Table parent = state.catalog().table(key.parent());
    if (childIndex == null || state.catalog().unreadable().containsKey(key.parent())) {
      throw new NotModelled("the foreign key " + key.name());
    }
    List<Integer> positions = new ArrayList<>();
    for (String name : key.parentColumns()) {
      Column column = parent == null ? null : parent.column(name);
      if (column == null) {
        return new Link(key, childIndex, null, List.of());
      }
      positions.add(column.position());
    }
    KeyOrder parentIndex = state.stored(key.parent()).layout().startingWith(positions);
    return new Link(key, childIndex, parentIndex, positions);
  }
}
