package dev.augur.predictor.screen;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Pattern;
import dev.augur.predictor.conflict.Touch;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Window;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The units that each unit may conflict with: for each row and each code site that uses it, the
 * nearest few before and after. So a hot row costs no more than a cold one. Thread-safe.
 */
final class Neighbours {
  /** A row that more units than this use at one code site is hot. */
  private static final int HOT = 32;

  /** How far to look past a unit's own connection for one that can race it. */
  private static final int LOOKAHEAD = 48;

  /**
   * So many units that send the same statements get the whole search. The rest add only new data,
   * so their hot rows are sampled.
   */
  static final int THOROUGH = 1000;

  /**
   * Longer cycles cost the square of a unit's neighbours, so of long units fewer get the whole
   * search for those: as many as have this many touches, but no fewer than a small trace has.
   */
  private static final int THOROUGH_TOUCHES = 4 * THOROUGH;

  private final List<Unit> units;
  private final Conflicts conflicts;
  private final PartnerIndex index;
  private final int depth;
  private final int[] rankInKind;
  private final AtomicReferenceArray<int @Nullable []> forLongCycles;

  Neighbours(List<Unit> units, Conflicts conflicts, int depth) {
    this.units = units;
    this.conflicts = conflicts;
    this.depth = depth;
    index = new PartnerIndex(conflicts);
    forLongCycles = new AtomicReferenceArray<>(units.size());
    long[] kinds =
        units.parallelStream()
            .mapToLong(unit -> unit.modelled() ? conflicts.of(unit).kind() : 0)
            .toArray();
    Map<Long, Integer> seen = new HashMap<>();
    rankInKind = new int[kinds.length];
    Arrays.setAll(rankInKind, unit -> seen.merge(kinds[unit], 1, Integer::sum));
  }

  /** How many units that send the same statements there are up to this one. */
  int rankInKind(int unit) {
    return rankInKind[unit];
  }

  /** In order. */
  int[] forPairs(int unit) {
    return isThorough(unit)
        ? forLongCycles(unit)
        : find(unit, depth, rankInKind[unit] <= THOROUGH ? depth : 1);
  }

  /** In order. */
  int[] forLongCycles(int unit) {
    int[] known = forLongCycles.get(unit);
    if (known == null) {
      known = isThorough(unit) ? find(unit, depth, depth) : find(unit, 1, 0);
      forLongCycles.set(unit, known);
    }
    return known;
  }

  /** Those that it meets on rows that few units use, in order. */
  int[] onColdRows(int unit) {
    return find(unit, depth, 0);
  }

  boolean isThorough(int unit) {
    int rank = rankInKind[unit];
    return rank <= HOT
        || (rank <= THOROUGH && rank * conflicts.of(unit).touches().size() <= THOROUGH_TOUCHES);
  }

  private int[] find(int unit, int depthWhenCold, int depthWhenHot) {
    UnitList found = new UnitList();
    for (Touch touch : conflicts.of(unit).touches()) {
      for (Pattern partner : conflicts.patterns().partners(touch.pattern())) {
        index.lookUp(
            touch,
            partner,
            bucket -> {
              int wanted = bucket.length > HOT ? depthWhenHot : depthWhenCold;
              int place = wanted == 0 ? 0 : Arrays.binarySearch(bucket, unit);
              addNearest(unit, bucket, place >= 0 ? place - 1 : -place - 2, -1, wanted, found);
              addNearest(unit, bucket, place >= 0 ? place + 1 : -place - 1, 1, wanted, found);
            });
      }
    }
    return found.toSortedSet();
  }

  private void addNearest(
      int number, int[] bucket, int from, int direction, int wanted, UnitList found) {
    Unit unit = units.get(number);
    int racing = 0;
    int ordered = 0;
    for (int at = from;
        at >= 0
            && at < bucket.length
            && racing < wanted
            && Math.abs(at - from) - LOOKAHEAD < wanted;
        at += direction) {
      Unit other = units.get(bucket[at]);
      if (other.scope() != unit.scope()) {
        continue;
      }
      if (!Window.shareSession(unit, other)) {
        racing++;
        found.add(other.number());
      } else if (ordered++ < wanted) {
        found.add(other.number());
      }
    }
  }
}
