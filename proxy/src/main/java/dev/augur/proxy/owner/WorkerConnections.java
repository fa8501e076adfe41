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
    Habit(Sighting sighting) {
      this(sighting.session, sighting.shape);
    }
  }

  private WorkerConnections() {}

  static void apply(List<Sighting> sightings) {
    List<Sighting> work = sightings.stream().filter(Sighting::touchesTables).toList();
    Set<Habit> habits = new HashSet<>();
    Set<Integer> workers = new HashSet<>();
    boolean startedUp = false;
    for (Sighting sighting : work) {
      startedUp |= sighting.recorded != null;
      if (sighting.owner == null && !habits.add(new Habit(sighting)) && startedUp) {
        workers.add(sighting.session);
      }
    }
    workers.removeAll(serving(work, workers, habits));
    for (Sighting sighting : sightings) {
      if (workers.contains(sighting.session)) {
        sighting.owner = null;
      }
    }
  }

  private static Set<Integer> serving(
      List<Sighting> work, Set<Integer> suspects, Set<Habit> habits) {
    Set<Turn> servedByOthers = new HashSet<>();
    Set<Long> shapesOfOthers = new HashSet<>();
    for (Sighting sighting : work) {
      if (sighting.owner != null && !suspects.contains(sighting.session)) {
        servedByOthers.add(sighting.owner);
        shapesOfOthers.add(sighting.shape);
      }
    }
    if (servedByOthers.isEmpty()) {
      return Set.copyOf(suspects);
    }
    Set<Integer> serving = new HashSet<>();
    for (Sighting sighting : work) {
      Turn owner = sighting.owner;
      boolean habitual = habits.contains(new Habit(sighting));
      if (owner != null
          && (servedByOthers.contains(owner)
              ? !habitual && shapesOfOthers.contains(sighting.shape)
              : !habitual || !owner.isSafe())) {
        serving.add(sighting.session);
      }
    }
    return serving;
  }
}
