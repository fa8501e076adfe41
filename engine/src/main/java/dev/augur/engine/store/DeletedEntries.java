package dev.augur.engine.store;

import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.Layout;
import dev.augur.engine.store.tree.SmallMap;
import dev.augur.engine.store.tree.Tree;
import dev.augur.engine.value.Value;
import java.util.List;
import java.util.Objects;

/**
 * Index entries whose deletion is committed but which are not yet purged. They still bound gaps and
 * can still be locked. Immutable.
 *
 * <p>The server cannot purge an entry while an older snapshot is open, and purges it at some later
 * time. Here it stays at least until the transactions that were open at its deletion have ended,
 * and goes at the latest when none is open.
 */
final class DeletedEntries {
  static final DeletedEntries NONE = new DeletedEntries(SmallMap.empty(), SmallMap.empty(), 0, 0);

  /** Keeps one forgotten transaction from slowing every later scan. */
  private static final int MOST_WRITES = 512;

  private final SmallMap<KeyOrder, Tree<Value[]>> older;
  private final SmallMap<KeyOrder, Tree<Value[]>> newer;

  /** The last transaction to begin before the older entries were set apart. */
  private final long olderSerial;

  private final int newerWrites;

  private DeletedEntries(
      SmallMap<KeyOrder, Tree<Value[]>> older,
      SmallMap<KeyOrder, Tree<Value[]>> newer,
      long olderSerial,
      int newerWrites) {
    this.older = older;
    this.newer = newer;
    this.olderSerial = olderSerial;
    this.newerWrites = newerWrites;
  }

  DeletedEntries with(Layout layout, TableWrites writes) {
    SmallMap<KeyOrder, Tree<Value[]>> all = newer;
    for (KeyOrder index : layout.indexes()) {
      Tree<Value[]> before = Objects.requireNonNullElse(all.get(index), Tree.empty());
      Tree<Value[]> after = writes.addDeleted(index, before);
      all = after == before ? all : all.with(index, after);
    }
    return all == newer
        ? this
        : new DeletedEntries(older, all, olderSerial, newerWrites + writes.count());
  }

  DeletedEntries purged(long oldestOpenSerial, long latestSerial) {
    boolean due = oldestOpenSerial > olderSerial || newerWrites > MOST_WRITES;
    return due && older.size() + newer.size() > 0
        ? new DeletedEntries(newer, SmallMap.empty(), latestSerial, 0)
        : this;
  }

  void addTo(List<Tree<Value[]>> marks, KeyOrder index) {
    Tree<Value[]> old = older.get(index);
    Tree<Value[]> recent = newer.get(index);
    if (old != null) {
      marks.add(old);
    }
    if (recent != null) {
      marks.add(recent);
    }
  }
}
