package dev.augur.engine.store;

import dev.augur.engine.evaluate.KeyRange;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.evaluate.RowVisitor;
import dev.augur.engine.evaluate.Scan;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.Walk;
import dev.augur.engine.value.Value;
import dev.augur.trace.IsolationLevel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the latest rows and locks them as InnoDB does. docs/innodb.md lists the rules. */
final class LockingScan {
  private final RunningStatement statement;
  private final StoredTable table;
  private final Scan scan;
  private final boolean exclusive;
  private final RowVisitor visitor;
  private final KeyOrder index;
  private final IndexLocks locks;

  /** Null unless the index is a secondary one, and the scan goes on to the clustered records. */
  private final @Nullable IndexLocks rowLocks;

  private final boolean gaps;
  private final boolean skipsLocked;

  /** The first and last of the adjacent next-key locks that are not yet noted as one range. */
  private Value @Nullable [] runStart;

  private Value[] runEnd = Cut.START.prefix();

  LockingScan(
      RunningStatement statement,
      StoredTable table,
      Scan scan,
      boolean exclusive,
      RowVisitor visitor) {
    this.statement = statement;
    this.table = table;
    this.scan = scan;
    this.exclusive = exclusive;
    this.visitor = visitor;
    index = table.layout().order(scan.index());
    locks = new IndexLocks(statement, table, index);
    rowLocks =
        index.isClustered() || (!exclusive && scan.isCovered())
            ? null
            : new IndexLocks(statement, table, table.layout().clustered());
    gaps = statement.locksGaps();
    skipsLocked = scan.access().waiting() == LockMode.Waiting.SKIP_LOCKED;
  }

  void run() {
    if (needsOnlyMatches()) {
      scanMatches();
      return;
    }
    List<KeyRange> ranges = scan.ranges();
    try {
      for (int at = 0; at < ranges.size(); at++) {
        if (!scanRange(ranges.get(scan.descending() ? ranges.size() - 1 - at : at))) {
          return;
        }
        noteRun();
      }
    } finally {
      noteRun();
    }
  }

  /** Whether this is a full scan in which a row that does not match can make no difference. */
  private boolean needsOnlyMatches() {
    KeyRange range = scan.ranges().get(0);
    if (!index.isClustered() || range.low().length + range.high().length > 0) {
      return false;
    }
    boolean opposed = locks.isContended() && (statement.waits || skipsLocked);
    return opposed
        ? !gaps
            && !statement.settings.snapshotIsolation()
            && (skipsLocked || isSemiConsistent(false))
        : !locks.checksSnapshot();
  }

  /** Lets a hidden index find the rows, and locks as a full scan would. */
  private void scanMatches() {
    Row[] stoppedAt = new Row[1];
    try {
      PlainScan.run(
          statement.currentRows(table),
          scan,
          row -> {
            if (skipsLocked && isLockedByOther(row.key())) {
              return true;
            }
            if (!gaps && scan.meetsResidue(row)) {
              locks.lockRecord(row.key(), exclusive);
            }
            stoppedAt[0] = row;
            boolean goesOn = visitor.visit(row);
            stoppedAt[0] = goesOn ? null : row;
            return goesOn;
          });
    } finally {
      Row last = stoppedAt[0];
      if (gaps) {
        locks.holdFromGap(
            last != null && scan.descending() ? Cut.before(last.key()) : Cut.START,
            last != null && !scan.descending() ? Cut.after(last.key()) : Cut.END,
            exclusive);
      }
    }
  }

  /** Returns whether the scan goes on. */
  private boolean scanRange(KeyRange range) {
    Cut low = index.bound(range.low(), range.lowInclusive(), false);
    Cut high = index.bound(range.high(), range.highInclusive(), true);
    boolean unique = range.isEquality() && index.isUniqueFor(range.low());
    if (unique && index.isClustered() && !skipsLocked) {
      Row row = statement.currentRows(table).get(low.prefix());
      if (row != null) {
        return visit(row.key(), row, false, true);
      }
    }
    return (scan.descending() && !unique)
        ? descend(range, low, high)
        : ascend(range, low, high, unique);
  }

  private boolean ascend(KeyRange range, Cut low, Cut high, boolean unique) {
    Walk walk = locks.walk(low, false);
    boolean mariaDb = statement.isMariaDb();
    while (walk.advance()) {
      Value[] entry = walk.entry();
      Row row = walk.row();
      if (index.compare(high, entry) < 0) {
        if (endsInInnoDb(range) || (index.isClustered() && !mariaDb && gaps)) {
          lockGap(Cut.before(entry));
          return true;
        }
        if (overshoot(entry, row)) {
          return true;
        }
        continue;
      }
      boolean withoutGap = isExactly(low, entry) || (unique && row != null && !mariaDb);
      // A unique search that skips its row goes on, as if there were none.
      boolean skips = unique && isSkipped(entry, row);
      if (!visit(entry, row, !withoutGap, unique)) {
        return false;
      }
      if (skips) {
        continue;
      }
      if (unique && (row != null || index.isClustered())) {
        return true;
      }
      // MySQL knows that nothing can follow, but still locks the gap at the end of the index.
      if (!mariaDb && gaps && isExactly(high, entry)) {
        if (walk.advance()) {
          return true;
        }
        break;
      }
    }
    lockGap(Cut.END);
    return true;
  }

  private boolean descend(KeyRange range, Cut low, Cut high) {
    lockGap(high);
    Walk walk = locks.walk(high, true);
    // Going backwards, InnoDB is told the prefix only for the first row.
    boolean first = true;
    while (walk.advance()) {
      Value[] entry = walk.entry();
      if (index.compare(low, entry) > 0) {
        if (first && endsInInnoDb(range)) {
          lockGap(Cut.before(entry));
          return true;
        }
        if (overshoot(entry, walk.row())) {
          return true;
        }
      } else if (!visit(entry, walk.row(), true, false)) {
        return false;
      }
      first &= walk.row() == null || isSkipped(entry, walk.row());
    }
    return true;
  }

  /**
   * Whether InnoDB is told which prefix the entries must have, and so locks only the gap at the
   * first that lacks it. To find a MAX, or a MIN past NULLs, the server just asks for the nearest
   * entry, as it does for a write that searches backwards.
   */
  private boolean endsInInnoDb(KeyRange range) {
    if (scan.descending() && scan.access().isTarget()) {
      return false;
    }
    Index searched = scan.index();
    if (!range.isEquality()
        || !scan.seeksExtreme()
        || searched == null
        || range.low().length >= searched.columns().size()) {
      return range.isEquality();
    }
    Column column = table.table().columns().get(searched.columns().get(range.low().length));
    return !scan.descending() && !column.nullable();
  }

  /** Whether the entry is the one clustered record that a bound names in full. */
  private boolean isExactly(Cut bound, Value[] entry) {
    return index.isClustered()
        && bound.prefix().length == entry.length
        && index.compare(bound.prefix(), entry) == 0;
  }

  /**
   * Locks an entry beyond the range, which InnoDB reads before anyone sees that the range has
   * ended. Returns whether it has a row, as only that ends the scan.
   */
  private boolean overshoot(Value[] entry, @Nullable Row row) {
    if (isPurgeable(entry, row)) {
      return false;
    }
    if (isLockedByOther(entry) && (skipsLocked || isSemiConsistent(false))) {
      noteRun();
      return !skipsLocked && row != null;
    }
    boolean keeps =
        row != null && (scan.descending() || scan.seeksExtreme() || !releasesUnwanted());
    lockEntry(entry, true, keeps);
    if (row != null && !testsEntries() && !reachRow(row, keeps)) {
      return false;
    }

    return row != null;
  }

  /** Locks an entry of the range and visits its row. Returns whether the scan goes on. */
  private boolean visit(Value[] entry, @Nullable Row row, boolean withGap, boolean unique) {
    if (isPurgeable(entry, row)) {
      return true;
    }
    if ((skipsLocked || isSemiConsistent(unique))
        && isLockedByOther(entry)
        && (skipsLocked || !isWorthWaitingFor(entry, row))) {
      noteRun();
      return true;
    }
    boolean matches = row != null && scan.matches(row);
    boolean keeps =
        row != null
            && (gaps
                || !releasesUnwanted()
                || isConstant(unique)
                || (matches && scan.meetsResidue(row)));
    lockEntry(entry, withGap, keeps);
    if (row != null
        && !matches
        && !isConstant(unique)
        && testsEntries()
        && !scan.matchesEntry(row)) {
      return true;
    }
    if (row != null && !reachRow(row, keeps)) {
      return true;
    }

    return row == null || !matches || visitor.visit(row);
  }

  /** Without gap locks, MariaDB does not ask for a lock on an entry whose deletion is committed. */
  private boolean isPurgeable(Value[] entry, @Nullable Row row) {
    return row == null && !gaps && statement.isMariaDb() && !locks.isUncommitted(entry);
  }

  /** The semi-consistent test. Under snapshot isolation, READ UNCOMMITTED tests the dirty row. */
  private boolean isWorthWaitingFor(Value[] entry, @Nullable Row committed) {
    Row row =
        statement.settings.snapshotIsolation()
            ? statement.visibleRows(table).get(entry)
            : committed;
    return row != null && scan.matches(row) && scan.meetsResidue(row);
  }

  /** The optimizer reads such a row before the query runs, and nobody unlocks it. */
  private boolean isConstant(boolean unique) {
    return unique
        && !scan.access().isTarget()
        && scan.ranges().size() == 1
        && statement.running().accesses().size() == 1;
  }

  private boolean isSkipped(Value[] entry, @Nullable Row row) {
    return skipsLocked && (isLockedByOther(entry) || (row != null && isSkipped(row)));
  }

  /** Whether SKIP LOCKED leaves out the clustered record that a secondary entry leads to. */
  private boolean isSkipped(Row row) {
    return skipsLocked && rowLocks != null && rowLocks.holder(row.key(), exclusive) >= 0;
  }

  private boolean isLockedByOther(Value[] entry) {
    return locks.holder(entry, exclusive) >= 0 && (gaps || !locks.seemsOwn(entry));
  }

  /** Whether a locked row is first tested in its committed version, and passed if that fails. */
  private boolean isSemiConsistent(boolean unique) {
    return !gaps
        && !unique
        && index.isClustered()
        && statement.running() instanceof Command.Update update
        && (statement.isMariaDb()
            ? scan.access().isTarget() && update.rows().sources().size() == 1
            : update.rows().sources().contains(scan.access()))
        && !(statement.settings.snapshotIsolation()
            && statement.call.level() == IsolationLevel.READ_COMMITTED);
  }

  /** Whether, without gap locks, a row that does not match is unlocked again. */
  private boolean releasesUnwanted() {
    return index.isClustered() || !statement.isMariaDb();
  }

  /**
   * Whether InnoDB itself tests an entry, against the range's end and the conditions on its
   * columns, before it looks up the clustered record.
   */
  private boolean testsEntries() {
    Command command = statement.running();
    Query.Block written =
        command instanceof Command.Update update
            ? update.rows()
            : command instanceof Command.Delete delete ? delete.rows() : null;
    return rowLocks != null
        && !(scan.descending() && (statement.isMariaDb() || scan.ranges().get(0).isEquality()))
        && !scan.access().isTarget()
        && (written == null || written.from() instanceof Relation.Source)
        && !scan.isCovered();
  }

  private void lockEntry(Value[] entry, boolean withGap, boolean keeps) {
    if (gaps && withGap) {
      locks.awaitNextKey(entry, exclusive);
      runStart = runStart == null ? entry : runStart;
      runEnd = entry;
    } else if (gaps || keeps) {
      locks.lockRecord(entry, exclusive);
    } else {
      locks.await(entry, exclusive);
    }
  }

  /** Goes on from a secondary entry to the clustered record. Returns false if that is skipped. */
  private boolean reachRow(Row row, boolean keeps) {
    if (rowLocks == null) {
      return true;
    }
    if (isSkipped(row)) {
      return false;
    }
    if (gaps || keeps) {
      rowLocks.lockRecord(row.key(), exclusive);
    } else {
      rowLocks.await(row.key(), exclusive);
    }
    return true;
  }

  private void lockGap(Cut inside) {
    if (gaps) {
      locks.lockGap(inside, exclusive);
    }
  }

  private void noteRun() {
    if (runStart != null) {
      boolean ascending = index.compare(runStart, runEnd) <= 0;
      locks.holdFromGap(
          Cut.before(ascending ? runStart : runEnd),
          Cut.after(ascending ? runEnd : runStart),
          exclusive);
      runStart = null;
    }
  }
}
