package dev.augur.predictor.search;

import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.Collision;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.explore.Exploration;
import dev.augur.predictor.explore.Explorer;
import dev.augur.predictor.explore.Shrinker;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.slice.Slicer;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Searches one window with the engine that the bounds name. Thread-safe. */
final class WindowSearch {
  private final Conflicts conflicts;
  private final Bounds bounds;

  /**
   * How hard to search.
   *
   * @param branches how many to try beyond the split schedules, if those settle nothing
   * @param exacting whether the verdict is open, so that every violation must be examined: any
   *     number of them may be accepted or harmless
   */
  record Effort(long branches, boolean exacting) {
    static final Effort FOR_HAZARDS = new Effort(0, true);

    /** A branch costs as much as its units use rows, so heavy windows get fewer. */
    private static final long MOST_ROW_USES = 10_000_000;

    /** Enough for every schedule of a few statements, however heavy. */
    private static final long FEW_BRANCHES = 500;

    long branchesFor(Window window) {
      long rows = 1;
      for (Unit unit : window.units()) {
        for (Step step : unit.steps()) {
          rows += step.outcome().reads().size() + step.outcome().writes().size();
        }
      }
      return Math.min(branches, Math.max(FEW_BRANCHES, MOST_ROW_USES / rows));
    }
  }

  /** What came of a window. */
  enum Outcome {
    /** Its units do not do what they were recorded doing, so it was not searched. */
    OFF_COURSE,
    /** Its units turned out not to affect each other. */
    IDLE,
    TELLING
  }

  WindowSearch(Conflicts conflicts, Bounds bounds) {
    this.conflicts = conflicts;
    this.bounds = bounds;
  }

  Outcome search(Window window, Effort effort, Tally tally) {
    Window sliced = Slicer.slice(window, conflicts.inference()).orElse(null);
    Outcome outcome = sliced == null ? Outcome.OFF_COURSE : searchWhole(sliced, effort, tally);
    tally.add(Gap.SLICED, outcome == Outcome.OFF_COURSE ? 0 : 1);
    return outcome == Outcome.OFF_COURSE ? searchWhole(window, effort, tally) : outcome;
  }

  private Outcome searchWhole(Window window, Effort effort, Tally tally) {
    Explorer explorer = new Explorer(window, conflicts, bounds.mode(), bounds.deadline());
    // A twin's course is whatever it does from the state before its original.
    if (window.units().stream().noneMatch(Twins::isTwin) && !explorer.keepsItsCourse()) {
      return Outcome.OFF_COURSE;
    }
    if (bounds.engine() == Bounds.Engine.SOLVE) {
      new Solving(conflicts, bounds).solve(window, tally).ifPresent(tally::leaveUndecided);
      return Outcome.TELLING;
    }
    if (effort.exacting()) {
      explorer.keepAllViolations();
    }
    try {
      return explore(explorer, window, effort, tally);
    } catch (OutOfTime late) {
      // There is no time to cut down the violation of a longer window.
      if (window.size() == 2) {
        examine(explorer.unreportedViolations(), new SerialRuns(), any -> true, tally);
      }
      throw late;
    }
  }

  private Outcome explore(Explorer explorer, Window window, Effort effort, Tally tally) {
    Exploration exploration = explorer.splits();
    note(exploration, explorer.serialRuns(), window, effort, tally);
    if (effort.branches() > 0 && !bounds.isSettledBy(tally)) {
      exploration = explorer.rest(effort.branchesFor(window));
      note(exploration, explorer.serialRuns(), window, effort, tally);
    }
    tally.addSearched(window);
    tally.add(
        Gap.PARTLY_EXPLORED,
        exploration.exhaustive() || effort.branches() == 0 || bounds.isSettledBy(tally) ? 0 : 1);
    return exploration.orderMatters() ? Outcome.TELLING : Outcome.IDLE;
  }

  private void note(
      Exploration exploration, SerialRuns runs, Window window, Effort effort, Tally tally) {
    tally.schedules += exploration.schedules();
    exploration
        .dropped()
        .forEach((drop, count) -> tally.droppedSchedules.merge(drop, count, Long::sum));
    if (window.size() == 2) {
      exploration.hazards().forEach(hazard -> tally.add(Collision.of(hazard, conflicts)));
    }
    addRaces(exploration.violations(), runs, effort.exacting(), tally);
  }

  /** Cuts each violation down to the fewest units first. */
  void addRaces(List<Execution> violations, SerialRuns runs, boolean exacting, Tally tally) {
    Shrinker shrinker = new Shrinker(any -> true, conflicts, bounds.mode(), bounds.deadline());
    Set<Execution> known = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Execution> shrunk = new ArrayList<>();
    List<Execution> longer = new ArrayList<>();
    for (Execution violation : violations) {
      Execution least = shrinker.shrink(violation);
      if (known.add(least)) {
        shrunk.add(least);
      }
      if (least != violation) {
        longer.add(violation);
      }
    }
    examine(shrunk, runs, any -> true, tally);
    if (exacting && !bounds.isSettledBy(tally)) {
      // Shrinking keeps any violation, and that may be an accepted one inside a longer cycle.
      examine(longer, runs, Race::needsAllUnits, tally);
    }
  }

  private void examine(
      List<Execution> violations, SerialRuns runs, Predicate<Race> wanted, Tally tally) {
    bounds.finder().racesIn(violations, runs, bounds.deadline()).stream()
        .filter(wanted)
        .forEach(tally::add);
    bounds.deadline().check();
  }
}
