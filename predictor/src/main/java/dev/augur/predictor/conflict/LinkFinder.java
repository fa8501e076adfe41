package dev.augur.predictor.conflict;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.predictor.window.Changes;
import dev.augur.trace.Frame;
import dev.augur.trace.IsolationLevel;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares two units' touches, pattern by pattern. */
final class LinkFinder {
  /** Beyond this many pairs of statements of two patterns, some are taken to overlap. */
  private static final int MOST_PAIRS = 20_000;

  private static final int ROWS_SAMPLED = 8;

  /**
   * How good the evidence is that two touches meet. Each grade gets its own share of the search.
   */
  private enum Grade {
    AFTER_VALUE_FLOW,
    POSSIBLE,
    MATCHES_WRITTEN_ROW
  }

  private final UnitFootprint first;
  private final UnitFootprint second;
  private final Conflicts conflicts;
  private final boolean sameRows;
  private final Set<Pattern> ignored;
  private final Set<Long> sites = new HashSet<>();
  private final Set<Long> familySites = new HashSet<>();
  private final boolean[] open = new boolean[2];
  private final boolean[] sees = new boolean[2];
  private int dependencies;
  private int firstLockPosition = -1;
  private boolean mayDeadlock;
  private boolean anySeparated;

  /** With {@code sameRows}, only the names of kinds of row keep two touches apart. */
  LinkFinder(
      UnitFootprint first,
      UnitFootprint second,
      Conflicts conflicts,
      boolean sameRows,
      Set<Pattern> ignored) {
    this.ignored = ignored;
    this.sameRows = sameRows;
    this.first = first;
    this.second = second;
    this.conflicts = conflicts;
  }

  Link find() {
    compareAll(false);
    if (dependencies == 0) {
      return Link.NONE;
    }
    if (anySeparated && !sameRows && !conflicts.inference().isLiteral()) {
      compareAll(true);
    }
    long callers =
        Hashes.mix(first.unit.code().hashCode(), 0) + Hashes.mix(second.unit.code().hashCode(), 0);
    return new Link(
        protection() + sum(sites) + callers,
        protection() + sum(familySites),
        Math.min(2, dependencies),
        open[0] && !first.isAtomic(),
        open[1] && !second.isAtomic(),
        mayDeadlock);
  }

  private static long sum(Set<Long> hashes) {
    long sum = 0;
    for (long hash : hashes) {
      sum += hash;
    }
    return sum;
  }

  private long protection() {
    int holders = (first.locksTaken.isEmpty() ? 0 : 1) + (second.locksTaken.isEmpty() ? 0 : 1);
    return Hashes.mix(
        holders,
        holders == 2 && !Collections.disjoint(first.locksTaken, second.locksTaken) ? 1 : 0);
  }

  /** With {@code flowing}, only the pairs that meet once values are recomputed. */
  private void compareAll(boolean flowing) {
    for (List<Touch> own : first.groups) {
      Touch one = own.get(0);
      for (List<Touch> other : second.groupsOn(one.pattern.tableName())) {
        Touch another = other.get(0);
        if ((interact(one, another) || interact(another, one))
            && !(ignored.contains(one.pattern.leader)
                && ignored.contains(another.pattern.leader))) {
          compare(own, other, flowing);
        }
      }
    }
  }

  private static boolean interact(Touch one, Touch other) {
    return one.pattern.sees(other.pattern)
        || (one.locks && other.locks && one.pattern.lockMode == LockMode.EXCLUSIVE);
  }

  private void compare(List<Touch> own, List<Touch> other, boolean flowing) {
    if ((long) own.size() * other.size() > MOST_PAIRS) {
      meet(own.get(0), other.get(0), false);
      meet(own.get(own.size() - 1), other.get(other.size() - 1), false);
      return;
    }
    int met = 0;
    for (int left = 0; left < own.size() && met < 4; left++) {
      for (int right = 0; right < other.size() && met < 4; right++) {
        Touch one = own.get(left);
        Touch another = other.get(right);
        boolean apart = sameRows ? !areOfOneKind(one, another) : one.isApartFrom(another, 0);
        anySeparated |= apart;
        if (flowing ? apart && !one.isApartFrom(another, loose(one, another)) : !apart) {
          meet(one, another, flowing);
          met++;
        }
      }
    }
  }

  private static boolean areOfOneKind(Touch one, Touch another) {
    return one.kinds().isEmpty()
        || another.kinds().isEmpty()
        || one.kinds().equals(another.kinds());
  }

  /** A unit's values change only if it has seen something of the other's. */
  private long loose(Touch one, Touch another) {
    return (sees[0] ? first.looseColumns(one) : 0) | (sees[1] ? second.looseColumns(another) : 0);
  }

  private void meet(Touch one, Touch another, boolean flowing) {
    long forward = depend(0, first, one, another, flowing);
    long backward = depend(1, second, another, one, flowing);
    sites.add(unordered(codeOf(one) + forward, codeOf(another) + backward));
    familySites.add(unordered(familyOf(one) + forward, familyOf(another) + backward));
    if (one.locks && another.locks && (one.pattern.isWrite() || another.pattern.isWrite())) {
      mayDeadlock |= firstLockPosition >= 0 && firstLockPosition != one.position;
      // One statement takes its locks row by row, and keeps those that it has while it waits.
      mayDeadlock |= !one.pattern.namesRows && !another.pattern.namesRows;
      firstLockPosition = one.position;
    }
  }

  private static long unordered(long one, long another) {
    return Hashes.mix(Math.min(one, another), Math.max(one, another));
  }

  /** The same SQL from another line is another site. */
  private static long codeOf(Touch touch) {
    List<Frame> frames = touch.step.statement().frames();
    return Hashes.mix(touch.site(), frames.isEmpty() ? 0 : frames.get(0).hashCode());
  }

  private static long familyOf(Touch touch) {
    return touch.pattern.crowded
        ? Hashes.mix(touch.pattern.leader.site, touch.kinds().hashCode())
        : touch.site();
  }

  /**
   * Notes what {@code reader} could see of {@code writer}, and gives the circumstances of that half
   * of the pair.
   */
  private long depend(int side, UnitFootprint unit, Touch reader, Touch writer, boolean flowing) {
    boolean depends = reader.observes() && reader.pattern.sees(writer.pattern);
    boolean seenByOther = writer.observes() && writer.pattern.sees(reader.pattern);
    if (depends) {
      dependencies++;
      sees[side] = true;
      open[side] |= !isProtected(reader, writer);
    }
    if (depends || seenByOther) {
      open[side] |=
          unit.spansTransactions
              || (seenByOther && !writer.locks && writer.level == IsolationLevel.READ_UNCOMMITTED);
    }
    Grade grade =
        flowing
            ? Grade.AFTER_VALUE_FLOW
            : depends && matchesWrittenRow(reader, writer)
                ? Grade.MATCHES_WRITTEN_ROW
                : Grade.POSSIBLE;
    int circumstances =
        reader.level.ordinal() << 6
            | grade.ordinal() << 4
            | (reader.locks && reader.position > unit.snapshotPosition ? 4 : 0)
            | (unit.spansTransactions ? 2 : 0)
            | (reader.step.leavesOpen() ? 1 : 0);
    return Hashes.mix(0, circumstances);
  }

  /**
   * Without gap locks, a locking read keeps the rows that it found, but not others from joining
   * them.
   */
  private boolean isProtected(Touch reader, Touch writer) {
    if (conflicts.level().isPortable() || !reader.locks || UnitFootprint.skipsLockedRows(reader)) {
      return false;
    }
    return reader.locksGaps()
        || !(writer.pattern.inserts || reader.pattern.filters.intersects(writer.pattern.writes));
  }

  private static boolean matchesWrittenRow(Touch reader, Touch writer) {
    TableAccess access = reader.pattern.access;
    List<Change> changes = writer.step.outcome().writes();
    if (access == null || changes.isEmpty()) {
      return false;
    }

    for (Change change : changes.subList(0, Math.min(ROWS_SAMPLED, changes.size()))) {
      if (change.table() == access.table()
          && (admits(reader, change.before()) || admits(reader, change.after()))) {
        return true;
      }
    }
    return false;
  }

  /**
   * A table that only a join confines admits every row, so there the rows that it did read decide.
   */
  private static boolean admits(Touch reader, @Nullable Row row) {
    TableAccess access = requireNonNull(reader.pattern.access);
    if (row == null) {
      return false;
    }
    if (access.conjuncts().isEmpty() && reader.step.command().accesses().size() > 1) {
      return reader.step.outcome().reads().stream()
          .anyMatch(read -> read.access() == access && Arrays.equals(read.row().key(), row.key()));
    }
    return Changes.isAdmitted(row, access, reader.step);
  }
}
