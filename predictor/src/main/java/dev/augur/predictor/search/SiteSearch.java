package dev.augur.predictor.search;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.store.State;
import dev.augur.engine.value.NotModelled;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.Collision;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.explore.Exploration;
import dev.augur.predictor.explore.Explorer;
import dev.augur.predictor.explore.Shrinker;
import dev.augur.predictor.screen.Site;
import dev.augur.predictor.screen.WindowMaker;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.predictor.window.Window;
import java.util.Iterator;
import java.util.List;

/**
 * Searches the instances of one code site, closest first, until one races or enough have shown that
 * they do not. Thread-safe.
 */
final class SiteSearch {
  private final List<Unit> units;
  private final Conflicts conflicts;
  private final WindowMaker windows;

  private final Bounds bounds;

  SiteSearch(WindowMaker windows, Units units, Conflicts conflicts, Bounds bounds) {
    this.units = units.all();
    this.conflicts = conflicts;
    this.bounds = bounds;
    this.windows = windows;
  }

  /** {@code effort} is for each window, as {@link Explorer#explore} takes it. */
  Tally search(Site site, int instances, long effort) {
    Tally tally = new Tally();
    tally.sites = 1;
    int telling = 0;
    Iterator<List<Integer>> remaining = site.instances().iterator();
    try {
      while (remaining.hasNext() && telling < instances && !bounds.isSettledBy(tally)) {
        telling += search(remaining.next(), effort, tally) ? 1 : 0;
      }
    } catch (OutOfTime late) {
      tally.unfinishedSites = 1;
    }
    tally.sampledSites = !site.hazardsOnly() && (remaining.hasNext() || site.isSampled()) ? 1 : 0;
    return tally;
  }

  /** Whether the units turned out to affect each other. */
  private boolean search(List<Integer> members, long effort, Tally tally) {
    bounds.deadline().check();
    boolean telling = false;
    try {
      if (members.size() == 1) {
        Unit unit = units.get(members.get(0));
        Window window =
            new Window(unit.before(), List.of(unit, requireNonNull(bounds.twins()).of(unit)));
        return search(window, explorer(window), effort, tally);
      }
      State searched = null;
      for (boolean withSources : List.of(false, true)) {
        Window window = windows.of(members, withSources).orElse(null);
        if (window == null
            || bounds.isSettledBy(tally)
            || (searched != null && searched.sameRows(window.start()))) {
          continue;
        }
        Explorer explorer = explorer(window);
        if (explorer.keepsItsCourse()) {
          telling |= search(window, explorer, effort, tally);
          searched = window.start();
        }
      }
    } catch (NotModelled unknown) {
      tally.leaveUndecided("an interleaving needs " + unknown.getMessage());
    }
    return telling;
  }

  private Explorer explorer(Window window) {
    return new Explorer(window, conflicts, bounds.mode(), bounds.deadline());
  }

  private boolean search(Window window, Explorer explorer, long effort, Tally tally) {
    if (bounds.engine() == Bounds.Engine.SOLVE) {
      new Solving(conflicts, bounds).solve(window, tally).ifPresent(tally::leaveUndecided);
      return true;
    }
    Exploration exploration = explorer.explore(effort);
    List<Execution> violations =
        exploration.violations().stream()
            .map(
                violation ->
                    Shrinker.shrink(
                        violation, any -> true, conflicts, bounds.mode(), bounds.deadline()))
            .toList();
    bounds.finder().racesIn(violations).forEach(tally::add);
    if (window.size() > 2) {
      // Shrinking keeps any violation, and that may be an accepted one inside a longer cycle.
      bounds.finder().racesIn(exploration.violations()).stream()
          .filter(Race::needsAllUnits)
          .forEach(tally::add);
    }
    exploration.hazards().stream()
        .filter(unused -> window.size() == 2)
        .forEach(hazard -> tally.add(Collision.of(hazard, conflicts)));
    tally.windows++;
    tally.schedules += exploration.schedules();
    tally.partlyExplored += exploration.exhaustive() || !violations.isEmpty() ? 0 : 1;
    return exploration.orderMatters();
  }
}
