package dev.augur.predictor.search;

import dev.augur.predictor.explain.RaceFinder;
import dev.augur.predictor.infer.Twins;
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
  /** Whether what has been found makes further search needless. */
  boolean isSettledBy(Tally tally) {
    return tally.races().stream().anyMatch(finder::settles);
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
