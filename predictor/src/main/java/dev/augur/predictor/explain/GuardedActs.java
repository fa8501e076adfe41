package dev.augur.predictor.explain;

import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.result.Edge;
import java.util.List;
import java.util.Objects;

/**
 * Tells a race of checks from two long requests that merely overlap. Their every check forms a
 * cycle with their every other conflict.
 */
final class GuardedActs {
  private GuardedActs() {}

  /** Whether each check on the cycle comes before a write to the rows that the cycle is about. */
  static boolean areOn(Scene scene, List<Dependency> cycle, List<Bearing> bearings) {
    List<Dependency.Subject> subjects =
        cycle.stream().map(Dependency::subject).filter(Objects::nonNull).toList();
    for (int at = 0; at < cycle.size(); at++) {
      Dependency edge = cycle.get(at);
      Dependency.Subject subject = edge.subject();
      Dependency before = cycle.get((at + cycle.size() - 1) % cycle.size());
      boolean holds =
          switch (bearings.get(at).use()) {
            case CHECKED ->
                writesTo(scene, edge.reader(), subjects) && !isTwoDecisions(scene, edge, before);
            case ORDERED -> subject == null || subject.isAlike(subjects.get(0));
            case SAVED_BACK, REBUILT -> !isOverwriteElsewhere(edge, subjects.get(0));
            default -> true;
          };
      if (!holds) {
        return false;
      }
    }
    return !mixesChecksOfTwins(scene, cycle);
  }

  /**
   * Units that both rewrite one row, such as their session, lose an update whatever else they do.
   * That is a race of its own, and it would close a cycle with each of their checks.
   */
  private static boolean isOverwriteElsewhere(Dependency edge, Dependency.Subject checked) {
    Dependency.Subject subject = edge.subject();
    return subject != null && !subject.isAlike(checked);
  }

  private static boolean writesTo(Scene scene, int check, List<Dependency.Subject> subjects) {
    return scene.recordedWritesAfter(check).stream()
        .flatMap(step -> step.outcome().writes().stream())
        .anyMatch(change -> subjects.stream().anyMatch(subject -> subject.isOfSameKind(change)));
  }

  /**
   * Two looks make one decision only within a transaction, and with no write between them. Any long
   * request sees others' work arrive.
   */
  private static boolean isTwoDecisions(Scene scene, Dependency stale, Dependency before) {
    int first = Math.min(stale.reader(), before.reader());
    int last = Math.max(stale.reader(), before.reader());
    return stale.kind() == Edge.Kind.READ_WRITE
        && before.kind() == Edge.Kind.WRITE_READ
        && !scene.move(before.reader()).step().writes()
        && scene.laneOf(first).stream()
            .filter(at -> at >= first && at < last)
            .map(at -> scene.move(at).step())
            .anyMatch(step -> step.writes() || !step.leavesOpen());
  }

  /** Each check of a unit meets the same act of its twin, which is a race or a hazard by itself. */
  private static boolean mixesChecksOfTwins(Scene scene, List<Dependency> cycle) {
    return Cycles.isMixed(cycle)
        && cycle.stream().allMatch(edge -> edge.kind() == Edge.Kind.READ_WRITE)
        && cycle.stream()
                .map(edge -> Twins.recordedNumber(scene.unitOf(edge.from())))
                .distinct()
                .count()
            == 1;
  }
}
