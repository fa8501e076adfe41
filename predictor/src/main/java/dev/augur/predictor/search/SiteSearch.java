package dev.augur.predictor.search;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.store.State;
import dev.augur.engine.value.NotModelled;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Link;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.screen.Site;
import dev.augur.predictor.screen.WindowMaker;
import dev.augur.predictor.screen.WindowMaker.Start;
import dev.augur.predictor.search.WindowSearch.Effort;
import dev.augur.predictor.search.WindowSearch.Outcome;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.visit.Visits;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Searches the instances of one code site, until one has a race that fails the run or enough have
 * shown that they have none: the closest first, then those at turns. Thread-safe.
 */
final class SiteSearch {
  private final List<Unit> units;
  private final Conflicts conflicts;
  private final WindowMaker windows;
  private final Visits visits;
  private final WindowSearch windowSearch;
  private final Bounds bounds;

  /** The same units are often an instance of several sites. */
  private final Map<List<Object>, Instance> instances = new ConcurrentHashMap<>();

  /**
   * What came of a site.
   *
   * @param tallies some may be in other sites' results too
   */
  record Result(List<Tally> tallies, boolean settled) {}

  /** The search of one set of units. What it has found stays if time runs out. */
  private static final class Instance {
    private final Tally tally = new Tally();
    private boolean done;
    private boolean telling;

    synchronized void searchOnce(Predicate<Tally> search) {
      if (!done) {
        telling = search.test(tally);
        done = true;
      }
    }

    synchronized Tally tally() {
      return tally;
    }
  }

  SiteSearch(WindowMaker windows, Units units, Conflicts conflicts, Bounds bounds) {
    this.units = units.all();
    this.conflicts = conflicts;
    this.bounds = bounds;
    this.windows = windows;
    visits = new Visits(conflicts);
    windowSearch = new WindowSearch(conflicts, bounds);
  }

  /** {@code effort} is for each window. */
  Result search(Site site, int wanted, Effort effort) {
    Map<List<Integer>, Instance> tried = new LinkedHashMap<>();
    Tally own = new Tally();
    boolean settled = false;
    try {
      int telling = 0;
      List<List<Integer>> closest = site.instances();
      for (int at = 0; at < closest.size() && telling < wanted && !settled; at++) {
        Instance instance = take(closest.get(at), effort, tried);
        telling += instance.telling ? 1 : 0;
        settled = bounds.isSettledBy(instance.tally);
      }
      for (List<Integer> members : site.instancesAtTurns()) {
        settled = settled || bounds.isSettledBy(take(members, effort, tried).tally);
      }
      own.sites = 1;
    } catch (OutOfTime late) {
      own.add(Gap.OUT_OF_TIME, 1);
    }
    List<Tally> tallies = new ArrayList<>(List.of(own));
    tried.values().forEach(instance -> tallies.add(instance.tally()));
    if (tallies.stream().anyMatch(tally -> tally.windows > 0)) {
      site.instances().forEach(own.represented::addAll);
      boolean sampled = site.isSampled() || !tried.keySet().containsAll(site.instances());
      own.add(Gap.SAMPLED, sampled && !site.hazardsOnly() ? 1 : 0);
    } else {
      tallies.forEach(tally -> tally.gaps().keySet().forEach(gap -> own.passOver(site, gap)));
    }
    return new Result(tallies, settled);
  }

  private Instance take(List<Integer> members, Effort effort, Map<List<Integer>, Instance> tried) {
    bounds.deadline().check();
    Instance instance =
        instances.computeIfAbsent(List.of(members, effort), unused -> new Instance());
    tried.put(members, instance);
    instance.searchOnce(tally -> search(members, effort, tally));
    return instance;
  }

  /** Whether the units turned out to affect each other. */
  private boolean search(List<Integer> members, Effort effort, Tally tally) {
    Unit first = units.get(members.get(0));
    Unit last = units.get(members.get(members.size() - 1));
    try {
      if (first == last) {
        return searchTwins(first, effort, tally);
      }
      return first.scope() == last.scope()
          ? searchTogether(members, effort, tally)
          : searchVisits(first, last, effort, tally);
    } catch (NotModelled unknown) {
      tally.leaveUndecided("an interleaving needs " + unknown.getMessage());
      return false;
    }
  }

  private boolean searchTwins(Unit unit, Effort effort, Tally tally) {
    Twins twins = requireNonNull(bounds.twins());
    List<Unit> copies = new ArrayList<>(List.of(twins.of(unit)));
    copies.addAll(twins.colleaguesOf(unit, copies.get(0)));
    twins.ofRefused(unit, units).ifPresent(copies::add);
    boolean telling = false;
    for (Unit copy : copies) {
      Window window = new Window(unit.before(), List.of(unit, copy));
      telling |= windowSearch.search(window, effort, tally) == Outcome.TELLING;
    }
    return telling;
  }

  private boolean searchTogether(List<Integer> members, Effort effort, Tally tally) {
    Set<Outcome> outcomes = EnumSet.noneOf(Outcome.class);
    State previous = null;
    for (Start start : Start.values()) {
      boolean wanted =
          start == Start.LATE
              ? outcomes.equals(Set.of(Outcome.OFF_COURSE))
              : !bounds.isSettledBy(tally);
      Window window = wanted ? windows.of(members, start).orElse(null) : null;
      if (window != null && (previous == null || !previous.sameRows(window.start()))) {
        outcomes.add(windowSearch.search(window, effort, tally));
        previous = window.start();
      }
    }
    tally.add(Gap.ORDERED, outcomes.isEmpty() ? 1 : 0);
    tally.add(Gap.OFF_COURSE, outcomes.equals(Set.of(Outcome.OFF_COURSE)) ? 1 : 0);
    return outcomes.contains(Outcome.TELLING);
  }

  /** Each is the other's host in turn, as their tests set up different states. */
  private boolean searchVisits(Unit one, Unit other, Effort effort, Tally tally) {
    boolean telling = visit(one, other, effort, tally);
    return (!bounds.isSettledBy(tally) && visit(other, one, effort, tally)) || telling;
  }

  private boolean visit(Unit host, Unit guest, Effort effort, Tally tally) {
    Window window = visits.of(host, guest).orElse(null);
    if (window != null && !conflict(host, window.units().get(1))) {
      return false;
    }
    Outcome outcome =
        window == null ? Outcome.OFF_COURSE : windowSearch.search(window, effort, tally);
    tally.add(Gap.NO_VISIT, outcome == Outcome.OFF_COURSE ? 1 : 0);
    return outcome == Outcome.TELLING;
  }

  private boolean conflict(Unit one, Unit other) {
    Link link = Link.between(conflicts.of(one), conflicts.of(other), conflicts);
    return link.mayCycle() || link.mayDeadlock();
  }
}
