package dev.augur.predictor.search;

import dev.augur.predictor.explain.RaceFinder;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Mode;
import org.jspecify.annotations.Nullable;

/**
 * How far a search goes, and by which engine.
 *
 * @param twins null if units do not race their copies
 * @param engine at a portable level, {@link Engine#SOLVE}
 */
public record Bounds(
    Mode mode,
    @Nullable Twins twins,
    int unitsPerCycle,
    int instancesPerSite,
    Engine engine,
    Deadline deadline,
    RaceFinder finder) {
  /** Whether a race has been found that fails the run, whatever rank the user fails on. */
  boolean isSettledBy(Tally tally) {
    return tally.has(race -> race.rank() == Rank.HIGH && finder.settles(race));
  }

  /** What searches the windows. */
  public enum Engine {
    EXPLORE,
    /**
     * Then each small group of conflicting units goes to Z3 whole, unless exploring has settled the
     * verdict.
     */
    EXPLORE_THEN_SOLVE,
    SOLVE
  }
}
