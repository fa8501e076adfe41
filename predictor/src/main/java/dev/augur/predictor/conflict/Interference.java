package dev.augur.predictor.conflict;

import dev.augur.engine.sql.LockMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which steps of a unit the other units of a window can affect, or be affected by. The order of the
 * rest does not matter.
 */
public final class Interference {
  /** Beyond so many pairs of touches of two patterns, they are matched through a hash table. */
  private static final int MOST_PAIRS = 1024;

  private final UnitFootprint own;
  private final BitSet positions = new BitSet();

  private Interference(UnitFootprint own) {
    this.own = own;
  }

  /** The positions of the steps that conflict, or that may wait or make another wait. */
  public static BitSet of(UnitFootprint own, List<UnitFootprint> others) {
    Interference interference = new Interference(own);
    for (UnitFootprint other : others) {
      for (List<Touch> group : own.groups) {
        for (List<Touch> theirs : other.groupsOn(group.get(0).pattern.tableName())) {
          interference.addLocking(group, theirs);
          interference.addSeeing(group, theirs, other);
        }
      }
    }
    return interference.positions;
  }

  /** A gap lock reaches past the rows that a statement names. */
  private void addLocking(List<Touch> group, List<Touch> theirs) {
    if ((excludes(group.get(0).pattern) || excludes(theirs.get(0).pattern))
        && theirs.stream().anyMatch(touch -> touch.locks)) {
      group.stream().filter(touch -> touch.locks).forEach(touch -> positions.set(touch.position));
    }
  }

  private static boolean excludes(Pattern pattern) {
    return pattern.lockMode != LockMode.SHARED || pattern.deletes;
  }

  private void addSeeing(List<Touch> group, List<Touch> theirs, UnitFootprint other) {
    Pattern pattern = group.get(0).pattern;
    Pattern their = theirs.get(0).pattern;
    boolean isSeen = their.sees(pattern) && theirs.stream().anyMatch(Touch::observes);
    if (!isSeen && !pattern.sees(their)) {
      return;
    }
    Predicate<Touch> meets =
        (long) group.size() * theirs.size() > MOST_PAIRS
            ? byIndex(group, theirs, other)
            : touch -> theirs.stream().anyMatch(rival -> meet(touch, rival, other));
    for (Touch touch : group) {
      if (!positions.get(touch.position) && (isSeen || touch.observes()) && meets.test(touch)) {
        positions.set(touch.position);
      }
    }
  }

  private boolean meet(Touch touch, Touch rival, UnitFootprint other) {
    return !touch.isApartFrom(rival, 0)
        || !touch.isApartFrom(rival, own.looseColumns(touch) | other.looseColumns(rival));
  }

  /** Only the columns that tell all of the touches apart are used, so more may seem to meet. */
  private Predicate<Touch> byIndex(List<Touch> group, List<Touch> theirs, UnitFootprint other) {
    long columns =
        group.get(0).comparableColumns(theirs.get(0))
            & firmColumns(group, own)
            & firmColumns(theirs, other);
    Set<Long> named = new HashSet<>();
    for (Touch rival : theirs) {
      long[] combinations = rival.combinations(columns);
      if (combinations == null) {
        return touch -> true;
      }
      Arrays.stream(combinations).forEach(named::add);
    }
    return touch -> {
      long[] combinations = touch.combinations(columns);
      return combinations == null || Arrays.stream(combinations).anyMatch(named::contains);
    };
  }

  private static long firmColumns(List<Touch> group, UnitFootprint unit) {
    long columns = -1;
    for (Touch touch : group) {
      columns &= touch.knownColumns() & ~unit.looseColumns(touch);
    }
    return columns;
  }
}
