package dev.augur.proxy.owner;

import dev.augur.proxy.http.Turn;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A connection that keeps repeating some work outside requests is a worker's. It is a pool's after
 * all if a request would be left without its work, or if it does for requests what others do.
 */
final class WorkerConnections {
  private record Habit(int session, long shape) {
    Habit(SeenStatement seen) {
      this(seen.session, seen.shape);
    }
  }

  private WorkerConnections() {}

  static void apply(List<SeenStatement> statements) {
    List<SeenStatement> work = statements.stream().filter(SeenStatement::touchesTables).toList();
    Set<Habit> habits = new HashSet<>();
    Set<Integer> workers = new HashSet<>();
    boolean startedUp = false;
    for (SeenStatement seen : work) {
      startedUp |= seen.recorded != null;
      if (seen.owner == null && !habits.add(new Habit(seen)) && startedUp) {
        workers.add(seen.session);
      }
    }
    workers.removeAll(serving(work, workers, habits));
    for (SeenStatement seen : statements) {
      if (workers.contains(seen.session)) {
        seen.owner = null;
      }
    }
  }

  private static Set<Integer> serving(
      List<SeenStatement> work, Set<Integer> suspects, Set<Habit> habits) {
    Set<Turn> servedByOthers = new HashSet<>();
    Set<Long> shapesOfOthers = new HashSet<>();
    for (SeenStatement seen : work) {
      if (seen.owner != null && !suspects.contains(seen.session)) {
        servedByOthers.add(seen.owner);
        shapesOfOthers.add(seen.shape);
      }
    }
    if (servedByOthers.isEmpty()) {
      return Set.copyOf(suspects);
    }
    Set<Integer> serving = new HashSet<>();
    for (SeenStatement seen : work) {
      Turn owner = seen.owner;
      boolean habitual = habits.contains(new Habit(seen));
      if (owner != null
          && (servedByOthers.contains(owner)
              ? !habitual && shapesOfOthers.contains(seen.shape)
              : !habitual || !owner.isSafe())) {
        serving.add(seen.session);
      }
    }
    return serving;
  }
}
