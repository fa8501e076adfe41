package dev.augur.predictor.explore;

import dev.augur.predictor.window.Execution;
import java.util.List;
import java.util.Map;

/**
 * What the search of one window, or one stage of it, gave.
 *
 * @param violations certified
 * @param hazards each ends with the statements that meet the conflict
 * @param exhaustive false if only the split schedules, and some others, were run
 * @param orderMatters whether any schedule gave a unit other rows than another did
 * @param dropped how many schedules were given up or not tried, by reason
 */
public record Exploration(
    List<Execution> violations,
    List<Execution> hazards,
    boolean exhaustive,
    boolean orderMatters,
    long schedules,
    Map<Drop, Long> dropped) {}
