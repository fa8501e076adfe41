package dev.augur.engine.store.rows;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.store.tree.Probe;
import dev.augur.engine.store.tree.SmallMap;
import dev.augur.engine.store.tree.Tree;
import dev.augur.engine.store.tree.TreeCursor;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table's rows. Immutable and thread-safe.
 *
 * <p>Rows are decoded, and secondary indexes sorted, when first needed. From then on an index
 * follows each write, and versions that lack it derive it from their difference to one that has it.
 */
public final class TableRows implements Iterable<Row> {
  private final Layout layout;
  private final int size;
  private final long hash;
  private final @Nullable Supplier<List<Row>> source;
  private volatile @Nullable Tree<Row> rows;
  private volatile SmallMap<KeyOrder, Tree<Value[]>> indexes = SmallMap.empty();

  /** The source gives {@code size} rows with distinct keys, in any order. */
  public TableRows(Layout layout, int size, Supplier<List<Row>> source) {
    this.layout = layout;
    this.size = size;
    this.source = source;
    hash = 0;
  }

  private TableRows(Layout layout, int size, long hash, Tree<Row> rows) {
    this.layout = layout;
    this.size = size;
    this.hash = hash;
    this.rows = rows;
    source = null;
  }

  public Layout layout() {
    return layout;
  }

  public int size() {
    return size;
  }

  /** Depends only on how the values differ from those of the layout's first version. */
  public long contentHash() {
    return hash;
  }

  public @Nullable Row get(Value[] key) {
    return tree().get(at(key));
  }

  @Override
  public Iterator<Row> iterator() {
    return tree().iterator();
  }

  /** The rows on one side of a cut in the clustered index. */
  TreeCursor<Row> rowsFrom(Cut cut, boolean descending) {
    KeyOrder order = layout.clustered();
    return tree().from(row -> order.compare(cut, row.key()), descending);
  }

  /** The nearest entry on one side of a cut. */
  public Value @Nullable [] neighbour(KeyOrder index, Cut cut, boolean below) {
    if (!index.isClustered()) {
      return entries(index).neighbour(index.at(cut), below);
    }
    Row row = tree().neighbour(other -> index.compare(cut, other.key()), below);
    return row == null ? null : row.key();
  }

  /** The row of {@link #neighbour}. */
  public @Nullable Row rowBeside(KeyOrder index, Cut cut, boolean below) {
    Value[] entry = neighbour(index, cut, below);
    return entry == null ? null : get(index.clusteredKey(entry));
  }

  /** Sets what is at the key: a row, or none. */
  public TableRows with(Value[] key, @Nullable Row row) {
    Probe<Row> place = at(key);
    Row old = tree().get(place);
    if (old == null && row == null) {
      return this;
    }
    TableRows next =
        new TableRows(
            layout,
            size + (old == null ? 1 : 0) - (row == null ? 1 : 0),
            hash + RowHashes.difference(layout.table(), old, row),
            row == null ? tree().remove(place) : tree().put(place, row));
    SmallMap<KeyOrder, Tree<Value[]>> built = indexes;
    for (int at = 0; at < built.size(); at++) {
      KeyOrder index = built.key(at);
      if (index.isTouchedBy(old, row)) {
        built = built.with(index, replace(index, built.value(at), old, row));
      }
    }
    next.indexes = built;
    return next;
  }

  /** Takes a row out, puts one in, or both. Their keys may differ. */
  public TableRows replace(@Nullable Row before, @Nullable Row after) {
    TableRows rest =
        before != null && layout.clustered().isTouchedBy(before, after)
            ? with(before.key(), null)
            : this;
    return after == null ? rest : rest.with(after.key(), after);
  }

  /** Reports the rows that differ in a version of the same layout, without reading the others. */
  public void compare(TableRows after, Tree.Difference<Row> difference) {
    KeyOrder order = layout.clustered();
    tree().compare(after.tree(), (one, other) -> order.compare(one.key(), other.key()), difference);
  }

  /** A secondary index. */
  public Tree<Value[]> entries(KeyOrder index) {
    Tree<Value[]> entries = indexes.get(index);
    return entries != null ? entries : build(index);
  }

  /**
   * An index that only saves time: nothing is locked through it. None is offered that holds values
   * which may be learned later, as it could then miss rows.
   */
  public @Nullable KeyOrder hiddenIndex(List<Integer> columns) {
    KeyOrder index = layout.hiddenIndex(columns);
    if (index == null || index.holdsGuesses()) {
      return null;
    }
    entries(index);
    return index.holdsGuesses() ? null : index;
  }

  private synchronized Tree<Value[]> build(KeyOrder index) {
    Tree<Value[]> entries = indexes.get(index);
    if (entries == null) {
      TableRows relative = layout.lastBuilt.get(index);
      entries = relative == null ? sort(index) : derive(index, relative);
      indexes = indexes.with(index, entries);
      layout.lastBuilt.put(index, this);
    }
    return entries;
  }

  private Tree<Value[]> sort(KeyOrder index) {
    List<Value[]> entries = new ArrayList<>(size);
    forEach(row -> entries.add(index.entry(row)));
    entries.sort(index);
    return Tree.ofSorted(entries);
  }

  private Tree<Value[]> derive(KeyOrder index, TableRows relative) {
    List<@Nullable Row> pairs = new ArrayList<>();
    relative.compare(
        this,
        (before, after) -> {
          if (index.isTouchedBy(before, after)) {
            pairs.add(before);
            pairs.add(after);
          }
        });
    if (pairs.size() > size) {
      return sort(index);
    }
    Tree<Value[]> entries = relative.entries(index);
    for (int at = 0; at < pairs.size(); at += 2) {
      entries = replace(index, entries, pairs.get(at), pairs.get(at + 1));
    }
    return entries;
  }

  private static Tree<Value[]> replace(
      KeyOrder index, Tree<Value[]> entries, @Nullable Row before, @Nullable Row after) {
    Tree<Value[]> rest = before == null ? entries : entries.remove(index.at(index.entry(before)));
    if (after == null) {
      return rest;
    }
    Value[] entry = index.entry(after);
    return rest.put(index.at(entry), entry);
  }

  private Probe<Row> at(Value[] key) {
    KeyOrder order = layout.clustered();
    return row -> order.compare(key, row.key());
  }

  private Tree<Row> tree() {
    Tree<Row> loaded = rows;
    return loaded != null ? loaded : load();
  }

  private synchronized Tree<Row> load() {
    Tree<Row> loaded = rows;
    if (loaded == null) {
      List<Row> all = new ArrayList<>(requireNonNull(source).get());
      all.sort(Comparator.comparing(Row::key, layout.clustered()));
      for (int at = 1; at < all.size(); at++) {
        if (layout.clustered().compare(all.get(at - 1).key(), all.get(at).key()) == 0) {
          throw new NotModelled("rows of " + layout.table() + " whose keys seem to be equal");
        }
      }
      loaded = Tree.ofSorted(all);
      rows = loaded;
    }
    return loaded;
  }
}
