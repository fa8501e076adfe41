package dev.augur.predictor.search;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.explain.RaceFinder;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a search goes, and by which engine.
 *
 * @param twins null if units do not race their copies
 * @param engine at a portable level, {@link Engine#SOLVE}
 * @param behind null if the search may stop short once it has found races
 */
public record Bounds(
    Mode mode,
    @Nullable Twins twins,
    int unitsPerCycle,
    int instancesPerSite,
    Engine engine,
    Deadline deadline,
    @Nullable Acceptance behind) {
  /** The same bounds, searched in full however many races are found. */
  public Bounds behind(Acceptance accepted) {
    return new Bounds(mode, twins, unitsPerCycle, instancesPerSite, engine, deadline, accepted);
  }

  boolean stopsAtRaces() {
    return behind == null;
  }

  /** Whether what has been found makes further search needless. */
  boolean isSettledBy(Tally tally) {
    return stopsAtRaces() && tally.hasRaces();
  }

  List<Race> racesIn(List<Execution> violations, Conflicts conflicts) {
    return behind == null
        ? RaceFinder.distinct(violations, conflicts)
        : RaceFinder.all(violations, conflicts, behind.ignored());
  }

  /** What searches the windows. */
  public enum Engine {
    EXPLORE,
    /**
     * Then a small trace goes to Z3 whole, if its statements are taken literally or exploring has
     * settled nothing.
     */
    EXPLORE_THEN_SOLVE,
    SOLVE
  }
}
