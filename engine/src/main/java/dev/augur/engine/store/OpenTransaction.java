package dev.augur.engine.store;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.store.lock.Locks;
import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.tree.SmallMap;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Value;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open transaction. A statement changes a copy, which replaces the original only if the
 * statement does not have to wait. So one that a session holds never changes, and copies of a store
 * share it.
 */
final class OpenTransaction {
  /** Counts up as transactions begin. */
  final long serial;

  /** Whether it ends with the statement that began it. */
  final boolean autocommit;

  final boolean readOnly;
  @Nullable State snapshot;
  SmallMap<Definition, TableWrites> writes = SmallMap.empty();
  Locks locks = Locks.NONE;

  /** The record for which its waiting statement is in the queue, if that holds up the holder. */
  Locks queued = Locks.NONE;

  /** The metadata locks: each table used, and whether it was for writing. */
  SmallMap<Definition, Boolean> used = SmallMap.empty();

  @Nullable Savepoint savepoints;

  /** The latest savepoint, and through it the earlier ones. */
  record Savepoint(String name, OpenTransaction then, @Nullable Savepoint earlier) {}

  OpenTransaction(long serial, boolean autocommit, boolean readOnly) {
    this.serial = serial;
    this.autocommit = autocommit;
    this.readOnly = readOnly;
  }

  OpenTransaction copy() {
    OpenTransaction copy = new OpenTransaction(serial, autocommit, readOnly);
    copy.snapshot = snapshot;
    copy.writes = writes;
    copy.locks = locks;
    copy.used = used;
    copy.savepoints = savepoints;
    return copy;
  }

  /** A savepoint replaces an earlier one of its name. */
  void save(String name) {
    List<Savepoint> later = new ArrayList<>();
    Savepoint same = savepoints;
    for (; same != null && !same.name.equals(name); same = same.earlier) {
      later.add(same);
    }
    if (same != null) {
      savepoints = same.earlier;
      for (int at = later.size() - 1; at >= 0; at--) {
        savepoints = new Savepoint(later.get(at).name, later.get(at).then, savepoints);
      }
    }
    OpenTransaction then = copy();
    then.savepoints = null;
    savepoints = new Savepoint(name, then, savepoints);
  }

  /**
   * Undoes the writes and keeps the locks, unless the savepoint came before the first use of any
   * table. InnoDB has not heard of such a savepoint, and so is rolled back whole.
   */
  void rollBackTo(String name, boolean locksUndone) {
    savepoints = savepoint(name);
    OpenTransaction then = savepoints.then;
    undo(then.writes, locksUndone);
    if (then.used.size() == 0 && then.snapshot == null) {
      snapshot = null;
      locks = Locks.NONE;
      used = then.used;
    }
  }

  /** Goes back to earlier writes. See {@link #locksUndone}. */
  void undo(SmallMap<Definition, TableWrites> earlier, boolean locksUndone) {
    for (int at = 0; locksUndone && at < writes.size(); at++) {
      Definition table = writes.key(at);
      writes
          .value(at)
          .since(
              earlier.get(table),
              (before, after) -> keepLocks(table.layout.indexes(), before, after));
    }
    writes = earlier;
  }

  /**
   * Whether undoing a write leaves explicit locks on its entries, as in MySQL from REPEATABLE READ
   * up. The lock on an entry that then vanishes passes to its gap.
   */
  static boolean locksUndone(Dialect dialect, IsolationLevel level) {
    return !dialect.isMariaDb() && LockMode.locksGapsAt(level);
  }

  /** Locks the entries that a write, which is being undone, has touched. */
  void keepLocks(List<KeyOrder> indexes, @Nullable Row before, @Nullable Row after) {
    for (KeyOrder index : indexes) {
      if (index.isTouchedBy(before, after)) {
        keepLock(index, before);
        keepLock(index, after);
      }
    }
  }

  private void keepLock(KeyOrder index, @Nullable Row row) {
    if (row != null && !autocommit) {
      Value[] entry = index.entry(row);
      locks = locks.with(index, Cut.before(entry), Cut.after(entry), true);
    }
  }

  Savepoint savepoint(String name) {
    for (Savepoint savepoint = savepoints; savepoint != null; savepoint = savepoint.earlier) {
      if (savepoint.name.equals(name)) {
        return savepoint;
      }
    }
    throw Errors.noSavepoint(name);
  }
}
