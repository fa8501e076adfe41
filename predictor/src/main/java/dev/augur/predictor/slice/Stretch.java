package dev.augur.predictor.slice;

import dev.augur.engine.store.Outcome;
import dev.augur.predictor.conflict.Hashes;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive steps of a unit: one iteration of a long loop, or one step outside any.
 *
 * @param optional whether it is an iteration that leaves its session as it found it
 * @param subjects hashes of the rows that it uses, and of its literals, which name absent rows too
 */
record Stretch(List<Step> steps, boolean optional, Set<Long> subjects) {
  /** A statement that a unit sends more often than this is in a long loop. */
  static final int LONG_LOOP = 24;

  static boolean hasLongLoop(Unit unit) {
    return unit.steps().size() > LONG_LOOP && !repeated(unit).isEmpty();
  }

  /** An iteration ends before the first statement that it has sent already. */
  static List<Stretch> allOf(Unit unit) {
    Set<String> repeated = repeated(unit);
    List<Step> steps = unit.steps();
    List<Stretch> stretches = new ArrayList<>();
    for (int from = 0; from < steps.size(); ) {
      Set<String> sent = new HashSet<>();
      int to = from;
      while (to < steps.size()
          && repeated.contains(shapeOf(steps.get(to)))
          && sent.add(shapeOf(steps.get(to)))) {
        to++;
      }
      boolean optional =
          to > from && isNeutral(from == 0 ? null : steps.get(from - 1), steps.get(to - 1));
      List<Step> own = steps.subList(from, Math.max(to, from + 1));
      stretches.add(new Stretch(own, optional, subjectsOf(own)));
      from += own.size();
    }
    return stretches;
  }

  /** Equal for stretches that send the same statements and find rows at the same ones. */
  long course() {
    long course = 0;
    for (Step step : steps) {
      Outcome outcome = step.outcome();
      int found = (outcome.reads().isEmpty() ? 0 : 1) + (outcome.writes().isEmpty() ? 0 : 2);
      course = Hashes.mix(Hashes.mix(course, shapeOf(step).hashCode()), found);
    }
    return course;
  }

  private static Set<String> repeated(Unit unit) {
    Map<String, Integer> counts = new HashMap<>();
    unit.steps().forEach(step -> counts.merge(shapeOf(step), 1, Integer::sum));
    counts.values().removeIf(count -> count <= LONG_LOOP);
    return counts.keySet();
  }

  private static String shapeOf(Step step) {
    return step.bound().shape().normalized();
  }

  private static boolean isNeutral(@Nullable Step before, Step last) {
    return before == null
        ? !last.leavesOpen() && last.namedLocks().isEmpty()
        : before.leavesOpen() == last.leavesOpen() && before.namedLocks().equals(last.namedLocks());
  }

  private static Set<Long> subjectsOf(List<Step> steps) {
    Set<Long> subjects = new HashSet<>();
    for (Step step : steps) {
      step.outcome()
          .reads()
          .forEach(read -> subjects.add(Hashes.ofRow(read.access().table(), read.row())));
      step.outcome()
          .writes()
          .forEach(change -> subjects.add(Hashes.ofRow(change.table(), change.row())));
      step.call().literals().forEach(literal -> subjects.add((long) literal.hashCode()));
    }
    return subjects;
  }
}
