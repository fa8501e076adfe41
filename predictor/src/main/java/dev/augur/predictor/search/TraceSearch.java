package dev.augur.predictor.search;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Pattern;
import dev.augur.predictor.explain.Dependency;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.screen.Screen;
import dev.augur.predictor.screen.Site;
import dev.augur.predictor.screen.WindowMaker;
import dev.augur.predictor.search.WindowSearch.Effort;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.predictor.window.Window;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches a whole trace: pairs and twins, pairs from different tests, ever longer cycles, and last
 * whole groups of conflicting units. In each stage the cheapest sites come first, so that a search
 * that runs out of time has found the most.
 */
public final class TraceSearch {
  /** In a trace with no more units, every instance of each site is searched. */
  private static final int TINY_TRACE = 6;

  /**
   * Branches beyond the split schedules, shared among the windows of one stage. A count, unlike a
   * time, gives the same report on every run.
   */
  private static final long EFFORT = 120_000;

  /** How many statements the longer cycles that wait behind known races may hold in all. */
  private static final long STATEMENTS_BEHIND_RACES = 4_000;

  private final RecordedRun recording;
  private final Units units;
  private final Conflicts conflicts;
  private final Bounds bounds;
  private final BiConsumer<Long, Long> progress;
  private final Ledger ledger;
  private final Tally tally;
  private final int wanted;
  private final WindowMaker windows;
  private final Solving solving;

  private TraceSearch(
      RecordedRun recording,
      Units units,
      Conflicts conflicts,
      Bounds bounds,
      BiConsumer<Long, Long> progress) {
    this.recording = recording;
    this.units = units;
    this.conflicts = conflicts;
    this.bounds = bounds;
    this.progress = progress;
    ledger = new Ledger(units, conflicts, bounds);
    tally = ledger.tally;
    wanted = units.all().size() <= TINY_TRACE ? Integer.MAX_VALUE : bounds.instancesPerSite();
    windows = new WindowMaker(recording, units, conflicts);
    solving = new Solving(conflicts, bounds);
  }

  /** {@code progress} hears how many code sites of one stage are done, and of how many. */
  public static Ledger of(
      RecordedRun recording,
      Units units,
      Conflicts conflicts,
      Bounds bounds,
      BiConsumer<Long, Long> progress) {
    TraceSearch search = new TraceSearch(recording, units, conflicts, bounds, progress);
    try {
      search.run();
    } catch (OutOfTime late) {
      search.ledger.timedOut = true;
    }
    return search.ledger;
  }

  private void run() {
    int count = units.all().size();
    Screen screen = new Screen(units, conflicts, wanted, bounds.deadline());
    ledger.withoutPivots = !screen.hasPivots();
    ledger.comparedAll = count <= Screen.SMALL_TRACE && !screen.hasSeveralScopes();
    Window whole = screen.hasPivots() ? windows.ofWholeTrace() : null;
    if (whole != null && bounds.engine() == Bounds.Engine.SOLVE && solving.decides(whole, tally)) {
      ledger.solvedWhole = tally.count(Gap.SAMPLED) == 0;
      if (ledger.solvedWhole || bounds.isSettledBy(tally)) {
        ledger.searchedLength = count;
        searchAll(screen.pairs(bounds.twins()).stream().filter(Site::isOfTwins).toList());
        return;
      }
    }
    Set<Long> racing = searchAll(screen.pairs(bounds.twins()));
    if (!conflicts.inference().isLiteral()) {
      searchAll(screen.strangers());
    }
    ledger.searchedLength = 2;
    tally.add(Gap.RACING_PAIR, count > 2 ? racing.size() : 0);
    for (int length = 3; length <= Math.min(count, bounds.unitsPerCycle()); length++) {
      searchAll(longerCycles(screen, length, racing));
      ledger.searchedLength = length;
    }
    solveGroups(screen, whole);
  }

  /** Session order joins units that do not conflict, so under it a small trace is one group. */
  private void solveGroups(Screen screen, @Nullable Window whole) {
    boolean explores = bounds.engine() == Bounds.Engine.EXPLORE;
    if (whole != null
        && conflicts.inference().isLiteral()
        && bounds.engine() == Bounds.Engine.EXPLORE_THEN_SOLVE) {
      long sampled = tally.count(Gap.SAMPLED);
      ledger.solvedWhole = solving.decides(whole, tally) && tally.count(Gap.SAMPLED) == sampled;
      tally.add(Gap.GROUP_NOT_SOLVED, ledger.solvedWhole ? 0 : 1);
      return;
    }
    List<List<Integer>> groups =
        whole != null
                && whole.size() > bounds.unitsPerCycle()
                && whole.units().stream().anyMatch(Unit::keepsSessionOrder)
            ? List.of(whole.units().stream().map(Unit::number).toList())
            : screen.groups(bounds.unitsPerCycle());
    Deadline deadline = solving.deadlineForGroups();
    for (List<Integer> group : groups) {
      boolean solved =
          !explores
              && !bounds.isSettledBy(tally)
              && !deadline.hasPassed()
              && windows
                  .of(group, WindowMaker.Start.AFTER_SOURCES)
                  .filter(window -> solving.rulesOutTheRest(window, deadline, tally))
                  .isPresent();
      ledger.solvedWhole |= solved && group.size() == units.all().size();
      tally.add(Gap.GROUP_NOT_SOLVED, solved ? 0 : 1);
    }
  }

  /**
   * One race, as on a session's stamp, joins any three requests in a cycle. So of the cycles that
   * need the conflicts of a known race only the closest are searched, and that goes for all cycles
   * once the run has failed.
   */
  private List<Site> longerCycles(Screen screen, int length, Set<Long> racing) {
    Set<Pattern> known = new HashSet<>();
    for (Race race : tally.races()) {
      for (Dependency edge : race.cycle()) {
        known.addAll(conflicts.patterns().familiesOf(race.move(edge.from()).step()));
        known.addAll(conflicts.patterns().familiesOf(race.move(edge.to()).step()));
      }
    }
    List<Site> independent = screen.cycles(length, racing, known);
    Set<List<Integer>> taken = new HashSet<>();
    independent.forEach(site -> taken.add(site.instances().get(0)));
    List<Site> others =
        known.isEmpty()
            ? List.of()
            : screen.cycles(length, racing, Set.of()).stream()
                .filter(site -> !taken.contains(site.instances().get(0)))
                .toList();
    return bounds.isSettledBy(tally)
        ? affordable(Stream.concat(independent.stream(), others.stream()).toList())
        : Stream.concat(independent.stream(), affordable(others).stream()).toList();
  }

  private List<Site> affordable(List<Site> sites) {
    long statements = 0;
    int count = 0;
    while (count < sites.size() && statements < STATEMENTS_BEHIND_RACES) {
      statements += statementsOf(sites.get(count++));
    }
    tally.add(Gap.BEHIND_RACES, sites.size() - count);
    sites.subList(count, sites.size()).forEach(site -> tally.passOver(site, Gap.BEHIND_RACES));
    return sites.subList(0, count);
  }

  private int statementsOf(Site site) {
    return site.instances().get(0).stream()
        .mapToInt(unit -> units.all().get(unit).steps().size())
        .sum();
  }

  /** Gives the signatures of the sites of several units that have a race which fails the run. */
  private Set<Long> searchAll(List<Site> unsorted) {
    Map<Site, Integer> costs = new HashMap<>();
    unsorted.forEach(site -> costs.put(site, statementsOf(site)));
    List<Site> sites =
        unsorted.stream()
            .sorted(Comparator.comparing(Site::hazardsOnly).thenComparing(costs::get))
            .toList();
    long windowCount =
        sites.stream().mapToLong(site -> Math.min(wanted, site.instances().size())).sum();
    long branches = (EFFORT + recording.steps().size() / 4) / Math.max(1, windowCount);
    Effort effort = new Effort(Math.max(1, branches), !bounds.isSettledBy(tally));
    SiteSearch siteSearch = new SiteSearch(windows, units, conflicts, bounds);
    SiteSearch.Result[] results = new SiteSearch.Result[sites.size()];
    AtomicInteger next = new AtomicInteger();
    // Sites differ too much in cost for a split made in advance.
    IntStream.range(0, Math.min(sites.size(), Runtime.getRuntime().availableProcessors()))
        .parallel()
        .forEach(
            worker -> {
              for (int at = next.getAndIncrement();
                  at < results.length;
                  at = next.getAndIncrement()) {
                progress.accept((long) at, (long) results.length);
                Site site = sites.get(at);
                results[at] =
                    siteSearch.search(
                        site, wanted, site.hazardsOnly() ? Effort.FOR_HAZARDS : effort);
              }
            });
    Set<Long> racing = new HashSet<>();
    Set<Tally> counted = new HashSet<>();
    for (int at = 0; at < results.length; at++) {
      results[at].tallies().stream().filter(counted::add).forEach(tally::addAll);
      if (results[at].settled() && !sites.get(at).isOfTwins()) {
        racing.add(sites.get(at).signature());
      }
    }
    if (tally.count(Gap.OUT_OF_TIME) > 0) {
      bounds.deadline().check();
    }
    return racing;
  }
}
