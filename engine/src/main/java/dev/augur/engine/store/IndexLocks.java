package dev.augur.engine.store;

import dev.augur.engine.store.lock.Locks;
import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.Walk;
import dev.augur.engine.store.tree.Tree;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement's view of the locks on one index: it waits for those of others, and takes its own.
 */
final class IndexLocks {
  private final RunningStatement statement;
  private final StoredTable table;
  private final KeyOrder index;
  private final List<Rival> rivals = new ArrayList<>(0);

  /** A lock that would be released before anyone could meet it need not be taken. */
  private final boolean keeps;

  /** Another transaction with locks on the index, or writes to its table. */
  private record Rival(int session, Locks locks, Locks queued, @Nullable TableWrites writes) {}

  IndexLocks(RunningStatement statement, StoredTable table, KeyOrder index) {
    this.statement = statement;
    this.table = table;
    this.index = index;
    keeps = !statement.transaction.autocommit && table.layout().isTransactional();
    List<Session> active = statement.store.active();
    for (int at = 0; at < active.size(); at++) {
      Session other = active.get(at);
      OpenTransaction open = other == statement.session ? null : other.transaction();
      if (open != null) {
        TableWrites writes = open.writes.get(table.definition());
        if (writes != null || open.locks.isOn(index) || open.queued.isOn(index)) {
          rivals.add(new Rival(other.number(), open.locks, open.queued, writes));
        }
      }
    }
  }

  boolean isContended() {
    return !rivals.isEmpty();
  }

  /** The index as it really is, with entries that are uncommitted or marked as deleted. */
  Walk walk(Cut from, boolean descending) {
    return new Walk(statement.currentRows(table), index, marks(), from, descending);
  }

  /** Whether the entry is uncommitted or marked as deleted. */
  boolean isMarked(Value[] entry) {
    for (Tree<Value[]> marked : marks()) {
      if (marked.get(index.at(entry)) != null) {
        return true;
      }
    }
    return false;
  }

  /** The session that keeps this one from locking the record, or -1. */
  int holder(Value[] entry, boolean exclusive) {
    for (int at = 0; at < rivals.size(); at++) {
      Rival rival = rivals.get(at);
      if (rival.locks.blocksRecord(index, entry, exclusive) || touches(rival.writes, entry)) {
        return rival.session;
      }
      if (exclusive && rival.queued.blocksRecord(index, entry, false)) {
        return rival.session;
      }
    }
    return -1;
  }

  /** Whether another transaction has written the entry. */
  boolean isUncommitted(Value[] entry) {
    return rivals.stream().anyMatch(rival -> touches(rival.writes, entry));
  }

  /**
   * MariaDB's {@code innodb_snapshot_isolation}: a transaction that wants to lock a row which has
   * changed since its snapshot fails, and is rolled back.
   */
  boolean checksSnapshot() {
    return statement.settings.snapshotIsolation()
        && index.isClustered()
        && statement.transaction.snapshot != null;
  }

  /** Waits until the record could be locked. */
  void await(Value[] entry, boolean exclusive) {
    if (checksSnapshot()
        && statement.snapshotRows(table).get(entry) != table.rows().get(entry)
        && !isOwn(entry)
        && !isUncommitted(entry)) {
      throw Errors.recordChanged(table.table());
    }
    int holder = statement.waits ? holder(entry, exclusive) : -1;
    if (holder >= 0) {
      if (exclusive && statement.isMariaDb() && holder(entry, false) < 0) {
        // Whoever shares the record cannot now raise its lock. MySQL lets it pass, from 8.0.29.
        statement.transaction.queued =
            Locks.NONE.with(index, Cut.before(entry), Cut.after(entry), true);
      }
      throw new LockWait(holder);
    }
  }

  /** The same with the gap before it, from which even a request that waits keeps inserts. */
  void awaitNextKey(Value[] entry, boolean exclusive) {
    try {
      await(entry, exclusive);
    } catch (LockWait wait) {
      lockGap(Cut.before(entry), exclusive);
      throw wait;
    }
  }

  /** Waits until the entry can be added, to a gap or in place of one that is marked as deleted. */
  void awaitInsert(Value[] entry) {
    Locks own = statement.transaction.locks;
    // Implicit locks cover no gap, and one on this very entry has been met at its clustered record.
    boolean locked = own.isOn(index);
    for (Rival rival : rivals) {
      locked |= statement.waits && rival.locks.isOn(index);
    }
    if (!locked) {
      return;
    }
    Cut to = gapEnd(Cut.before(entry));
    if (to.prefix().length > 0 && index.compare(entry, to.prefix()) == 0) {
      await(entry, true);
      return;
    }
    Cut from = gapStart(Cut.before(entry));
    for (Rival rival : rivals) {
      if (statement.waits && rival.locks.blocksInsert(index, from, to)) {
        throw new LockWait(rival.session);
      }
    }
    // A gap that has grown since it was locked stays locked on both sides of the new entry.
    if (own.blocksInsert(index, from, to)) {
      hold(from, to, false);
    }
  }

  void lockRecord(Value[] entry, boolean exclusive) {
    if (seemsOwn(entry)) {
      return;
    }
    await(entry, exclusive);
    if (keeps && !isOwn(entry)) {
      hold(Cut.before(entry), Cut.after(entry), exclusive);
    }
  }

  /** Locks a record and the gap before it. */
  void lockNextKey(Value[] entry, boolean exclusive) {
    awaitNextKey(entry, exclusive);
    if (keeps) {
      hold(gapStart(Cut.before(entry)), Cut.after(entry), exclusive);
    }
  }

  /** Locks the gap in which the cut lies. Gap locks never wait. */
  void lockGap(Cut inside, boolean exclusive) {
    if (keeps) {
      hold(gapStart(inside), gapEnd(inside), exclusive);
    }
  }

  /** Locks all from the gap in which {@code first} lies up to {@code end}, already waited for. */
  void holdFromGap(Cut first, Cut end, boolean exclusive) {
    if (keeps) {
      hold(gapStart(first), end, exclusive);
    }
  }

  /** Whether the transaction has written the entry, and so holds it without an explicit lock. */
  private boolean isOwn(Value[] entry) {
    return touches(statement.transaction.writes.get(table.definition()), entry);
  }

  /**
   * MariaDB asks for no record lock on a secondary entry of a row that the transaction has written,
   * once the entry's page shows a recent change. The index is taken to be one page.
   */
  boolean seemsOwn(Value[] entry) {
    if (index.isClustered() || !statement.isMariaDb()) {
      return false;
    }
    TableWrites own = statement.transaction.writes.get(table.definition());
    KeyOrder clustered = table.layout().clustered();
    return own != null
        && own.touched(clustered).get(clustered.at(index.clusteredKey(entry))) != null
        && !own.touched(index).isEmpty();
  }

  private void hold(Cut from, Cut to, boolean exclusive) {
    statement.transaction.locks = statement.transaction.locks.with(index, from, to, exclusive);
  }

  private boolean touches(@Nullable TableWrites writes, Value[] entry) {
    return writes != null && writes.touched(index).get(index.at(entry)) != null;
  }

  private Cut gapStart(Cut inside) {
    Value[] previous = neighbour(inside, true);
    return previous == null ? Cut.START : Cut.after(previous);
  }

  private Cut gapEnd(Cut inside) {
    Value[] next = neighbour(inside, false);
    return next == null ? Cut.END : Cut.before(next);
  }

  private Value @Nullable [] neighbour(Cut cut, boolean below) {
    Value[] nearest = statement.currentRows(table).neighbour(index, cut, below);
    for (Tree<Value[]> marked : marks()) {
      Value[] mark = marked.neighbour(index.at(cut), below);
      if (mark != null && (nearest == null || (index.compare(mark, nearest) > 0) == below)) {
        nearest = mark;
      }
    }
    return nearest;
  }

  private List<Tree<Value[]>> marks() {
    List<Tree<Value[]>> marks = new ArrayList<>(0);
    statement.store.deleted().addTo(marks, index);
    for (Rival rival : rivals) {
      if (rival.writes != null) {
        marks.add(rival.writes.touched(index));
      }
    }
    TableWrites own = statement.transaction.writes.get(table.definition());
    if (own != null) {
      marks.add(own.touched(index));
    }
    return marks;
  }
}
