package dev.augur.predictor.explore;

import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Read;
import dev.augur.predictor.conflict.Hashes;
import dev.augur.predictor.conflict.Touch;
import dev.augur.predictor.conflict.UnitFootprint;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * Takes a loop's iterations as one site. Two pauses are alike if they lie between the same two code
 * sites, and those were answered alike and share their rows with the same statements of the other
 * units. A unit pauses only at the first and last few of those that are alike.
 */
final class Loops {
  private static final int FIRST_KEPT = 3;
  private static final int LAST_KEPT = 2;

  private Loops() {}

  /** The switch points after which the unit does not pause. */
  static BitSet repetitions(UnitFootprint own, BitSet switchPoints, List<UnitFootprint> others) {
    BitSet repeated = new BitSet();
    if (switchPoints.cardinality() <= FIRST_KEPT + LAST_KEPT + 1
        || !repeatsShapes(own, switchPoints)) {
      return repeated;
    }
    long[] roles = roles(own, switchPoints, others);
    Map<Long, List<Integer>> alike = new HashMap<>();
    int[] points = switchPoints.stream().toArray();
    for (int at = 0; at < points.length - 1; at++) {
      alike
          .computeIfAbsent(
              Hashes.mix(Hashes.mix(1, roles[points[at]]), roles[points[at + 1]]),
              unused -> new ArrayList<>())
          .add(points[at]);
    }
    for (List<Integer> pauses : alike.values()) {
      for (int at = FIRST_KEPT; at < pauses.size() - LAST_KEPT; at++) {
        repeated.set(pauses.get(at));
      }
    }
    return repeated;
  }

  private static boolean repeatsShapes(UnitFootprint own, BitSet switchPoints) {
    Map<Long, Integer> counts = new HashMap<>();
    return switchPoints.stream()
        .anyMatch(
            position ->
                counts.merge(shapeOf(own.unit().steps().get(position)), 1, Integer::sum)
                    > FIRST_KEPT + LAST_KEPT);
  }

  private static long[] roles(UnitFootprint own, BitSet switchPoints, List<UnitFootprint> others) {
    Map<Long, Set<Long>> users = new HashMap<>();
    for (UnitFootprint other : others) {
      for (Step step : other.unit().steps()) {
        long shape = shapeOf(step);
        forEachRow(
            step.outcome(),
            row -> users.computeIfAbsent(row, unused -> new HashSet<>()).add(shape));
      }
    }
    List<Step> steps = own.unit().steps();
    long[] roles = new long[steps.size()];
    for (Touch touch : own.touches()) {
      roles[touch.position()] += touch.site();
    }
    for (int position : switchPoints.stream().toArray()) {
      Outcome recorded = steps.get(position).outcome();
      Set<Long> sharers = new HashSet<>();
      forEachRow(recorded, row -> sharers.addAll(users.getOrDefault(row, Set.of())));
      int answer = (recorded.reads().isEmpty() ? 0 : 1) + (recorded.writes().isEmpty() ? 0 : 2);
      long role = Hashes.mix(Hashes.mix(roles[position], shapeOf(steps.get(position))), answer);
      roles[position] = role + sharers.stream().mapToLong(shape -> Hashes.mix(2, shape)).sum();
    }
    return roles;
  }

  private static long shapeOf(Step step) {
    return step.bound().shape().normalized().hashCode();
  }

  private static void forEachRow(Outcome outcome, LongConsumer action) {
    for (Read read : outcome.reads()) {
      action.accept(Hashes.ofRow(read.access().table(), read.row()));
    }
    for (Change change : outcome.writes()) {
      action.accept(Hashes.ofRow(change.table(), change.row()));
    }
  }
}
