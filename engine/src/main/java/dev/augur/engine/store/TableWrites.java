package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.TableRows;
import dev.augur.engine.store.tree.SmallMap;
import dev.augur.engine.store.tree.Tree;
import dev.augur.engine.value.Value;
import org.jspecify.annotations.Nullable;

/** One transaction's uncommitted writes to one table. Immutable, apart from what it caches. */
final class TableWrites {
  /** Up to this many writes are simply laid again over rows that others have changed. */
  private static final int SHORT_LOG = 32;

  private final Write last;
  private @Nullable Overlay current;
  private @Nullable Overlay snapshot;
  private SmallMap<KeyOrder, Touched> touched;

  /** A link of the log. */
  private static final class Write {
    final @Nullable Write previous;
    final int count;
    final @Nullable Row before;
    final @Nullable Row after;

    Write(@Nullable Write previous, @Nullable Row before, @Nullable Row after) {
      this.previous = previous;
      this.before = before;
      this.after = after;
      count = previous == null ? 1 : previous.count + 1;
    }

    boolean touches(KeyOrder index) {
      return index.isTouchedBy(before, after);
    }
  }

  /** The first {@code count} writes, laid over {@code base}. */
  private record Overlay(TableRows base, TableRows rows, int count) {}

  /** The entries that the first {@code count} writes touched. */
  private record Touched(Tree<Value[]> entries, int count) {}

  /** The earlier writes, if any, and one more. */
  TableWrites(@Nullable TableWrites earlier, @Nullable Row before, @Nullable Row after) {
    last = new Write(earlier == null ? null : earlier.last, before, after);
    current = earlier == null ? null : earlier.current;
    snapshot = earlier == null ? null : earlier.snapshot;
    touched = earlier == null ? SmallMap.empty() : earlier.touched;
  }

  /** The latest committed rows with these writes. */
  TableRows overCommitted(TableRows base) {
    Overlay known = current;
    if (known != null && known.base != base) {
      known = known.count <= SHORT_LOG ? null : rebase(lay(known.base, known), base);
    }
    current = lay(base, known);
    return current.rows;
  }

  /** An older version of the rows with these writes. */
  TableRows overSnapshot(TableRows base) {
    snapshot = lay(base, snapshot != null && snapshot.base == base ? snapshot : null);
    return snapshot.rows;
  }

  /** Any rows with these writes. */
  TableRows over(TableRows base) {
    return lay(base, null).rows;
  }

  private Overlay lay(TableRows base, @Nullable Overlay known) {
    if (known != null && known.count == last.count) {
      return known;
    }
    TableRows rows = known == null ? base : known.rows;
    for (Write write : after(known == null ? 0 : known.count)) {
      rows = rows.replace(write.before, write.after);
    }
    return new Overlay(base, rows, last.count);
  }

  private Overlay rebase(Overlay known, TableRows base) {
    KeyOrder clustered = base.layout().clustered();
    Tree<Value[]> own = touched(clustered);
    TableRows[] rows = {known.rows};
    known.base.compare(
        base,
        (before, after) -> {
          Value[] key = requireNonNull(after == null ? before : after).key();
          if (own.get(clustered.at(key)) == null) {
            rows[0] = rows[0].with(key, after);
          }
        });
    return new Overlay(base, rows[0], known.count);
  }

  private Write[] after(int count) {
    Write[] writes = new Write[last.count - count];
    for (Write write = last; write != null && write.count > count; write = write.previous) {
      writes[write.count - count - 1] = write;
    }
    return writes;
  }

  /**
   * The entries that the writes have inserted, changed or marked as deleted. They stay in the
   * index, implicitly locked, until the transaction ends.
   */
  Tree<Value[]> touched(KeyOrder index) {
    Touched known = touched.get(index);
    if (known != null && known.count == last.count) {
      return known.entries;
    }
    Tree<Value[]> entries = known == null ? Tree.empty() : known.entries;
    for (Write write : after(known == null ? 0 : known.count)) {
      if (index.isClustered() || write.touches(index)) {
        entries = with(with(entries, index, write.before), index, write.after);
      }
    }
    touched = touched.with(index, new Touched(entries, last.count));
    return entries;
  }

  /** Adds the entries that the writes have marked as deleted. */
  Tree<Value[]> addDeleted(KeyOrder index, Tree<Value[]> deleted) {
    Tree<Value[]> entries = deleted;
    for (Write write = last; write != null; write = write.previous) {
      entries = write.touches(index) ? with(entries, index, write.before) : entries;
    }
    return entries;
  }

  /** The writes since an earlier point of the same log, as pairs of rows before and after. */
  void since(@Nullable TableWrites earlier, Tree.Difference<Row> receiver) {
    for (Write write : after(earlier == null ? 0 : earlier.last.count)) {
      receiver.accept(write.before, write.after);
    }
  }

  int count() {
    return last.count;
  }

  private static Tree<Value[]> with(Tree<Value[]> entries, KeyOrder index, @Nullable Row row) {
    if (row == null) {
      return entries;
    }
    Value[] entry = index.entry(row);
    return entries.get(index.at(entry)) != null ? entries : entries.put(index.at(entry), entry);
  }
}
