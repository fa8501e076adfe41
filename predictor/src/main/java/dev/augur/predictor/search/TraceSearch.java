package dev.augur.predictor.search;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.result.Account;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Search;
import dev.augur.predictor.screen.Screen;
import dev.augur.predictor.screen.Site;
import dev.augur.predictor.screen.WindowMaker;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Searches a whole trace: pairs and twins first, then ever longer cycles. */
public final class TraceSearch {
  /** In a trace with no more units, every instance of each site is searched. */
  private static final int TINY_TRACE = 6;

  /**
   * Branches beyond the split schedules, shared among the windows of one length. A count, unlike a
   * time, gives the same report on every run.
   */
  private static final long EFFORT = 120_000;

  /**
   * How many statements the windows of longer cycles may hold in all, after a race has been found.
   */
  private static final long STATEMENTS_AFTER_VERDICT = 4_000;

  private final RecordedRun recording;
  private final Units units;
  private final Conflicts conflicts;
  private final Bounds bounds;
  private final BiConsumer<Long, Long> progress;
  private final Tally tally = new Tally();
  private final Set<Long> racingPairs = new HashSet<>();
  private boolean proof;

  /** The longest cycles whose search has ended. */
  private int searchedLength = 1;

  private boolean timedOut;
  private boolean solvedWhole;
  private long skippedSites;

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
  }

  /** {@code progress} hears how many code sites of one length are done, and of how many. */
  public static TraceSearch of(
      RecordedRun recording,
      Units units,
      Conflicts conflicts,
      Bounds bounds,
      BiConsumer<Long, Long> progress) {
    TraceSearch search = new TraceSearch(recording, units, conflicts, bounds, progress);
    try {
      search.run();
    } catch (OutOfTime late) {
      search.timedOut = true;
    }
    return search;
  }

  private void run() {
    int count = units.all().size();
    int instances = count <= TINY_TRACE ? Integer.MAX_VALUE : bounds.instancesPerSite();
    Screen screen = new Screen(units, conflicts, instances, bounds.deadline());
    WindowMaker windows = new WindowMaker(recording, units, conflicts);
    SiteSearch search = new SiteSearch(windows, units, conflicts, bounds);
    Solving solving = new Solving(conflicts, bounds);
    Window whole = screen.hasPivots() ? windows.ofWholeTrace() : null;
    if (whole != null
        && bounds.engine() == Bounds.Engine.SOLVE
        && solving.solvesWhole(whole, tally)
        && (bounds.isSettledBy(tally) || tally.sampledSites == 0)) {
      solvedWhole = true;
      if (bounds.twins() != null) {
        searchAll(
            screen.pairs(true).stream().filter(Site::isOfTwins).toList(), 2, instances, search);
      }
      proof = tally.sampledSites == 0;
      return;
    }
    for (int length = 2; length <= Math.max(2, Math.min(count, bounds.unitsPerCycle())); length++) {
      searchAll(
          length == 2
              ? screen.pairs(bounds.twins() != null)
              : affordable(screen.cycles(length, racingPairs)),
          length,
          instances,
          search);
      searchedLength = length;
    }
    proof =
        !screen.hasPivots()
            || (count <= bounds.unitsPerCycle()
                && tally.sampledSites == 0
                && tally.partlyExplored == 0
                && racingPairs.isEmpty()
                && skippedSites == 0);
    if (whole != null && bounds.engine() == Bounds.Engine.EXPLORE_THEN_SOLVE) {
      if (conflicts.inference().isLiteral()) {
        long sampled = tally.sampledSites;
        proof |= solving.solvesWhole(whole, tally) && tally.sampledSites == sampled;
      } else if (!proof && !bounds.isSettledBy(tally) && count > bounds.unitsPerCycle()) {
        proof = solving.rulesOutTheRest(whole, tally) && tally.sampledSites == 0;
      }
    }
  }

  /** Once a race has made the verdict, only the closest sites are searched. */
  private List<Site> affordable(List<Site> sites) {
    boolean settled = bounds.isSettledBy(tally);
    long statements = 0;
    int count = 0;
    while (count < sites.size() && (statements < STATEMENTS_AFTER_VERDICT || !settled)) {
      statements +=
          sites.get(count++).instances().get(0).stream()
              .mapToInt(unit -> units.all().get(unit).steps().size())
              .sum();
    }
    skippedSites += sites.size() - count;
    return sites.subList(0, count);
  }

  private void searchAll(List<Site> sites, int length, int instances, SiteSearch search) {
    long windows =
        sites.stream().mapToLong(site -> Math.min(instances, site.instances().size())).sum();
    long effort = (EFFORT + recording.steps().size() / 4) / Math.max(1, windows);
    Tally[] tallies = new Tally[sites.size()];
    AtomicInteger next = new AtomicInteger();
    // Sites differ too much in cost for a split made in advance.
    IntStream.range(0, Math.min(sites.size(), Runtime.getRuntime().availableProcessors()))
        .parallel()
        .forEach(
            worker -> {
              for (int at = next.getAndIncrement();
                  at < tallies.length;
                  at = next.getAndIncrement()) {
                progress.accept((long) at, (long) tallies.length);
                tallies[at] =
                    search.search(
                        sites.get(at), instances, sites.get(at).hazardsOnly() ? 0 : effort);
              }
            });
    for (int at = 0; at < tallies.length; at++) {
      tally.addAll(tallies[at]);
      if (length == 2 && bounds.isSettledBy(tallies[at]) && !sites.get(at).isOfTwins()) {
        racingPairs.add(sites.get(at).signature());
      }
    }
    if (tally.unfinishedSites > 0) {
      bounds.deadline().check();
    }
  }

  public Tally tally() {
    return tally;
  }

  public Search scope(String isolation) {
    boolean whole = proof && !timedOut && tally.undecided().isEmpty();
    return new Search(
        isolation,
        units.all().size(),
        tally.windows,
        whole,
        bounds.unitsPerCycle(),
        bounds.instancesPerSite(),
        describe(whole),
        Account.NONE);
  }

  private String describe(boolean whole) {
    String twins = bounds.twins() != null ? ", and each unit against a copy of itself" : "";
    if (whole) {
      return "The search covered the whole trace: cycles of any length among its units"
          + twins
          + ".";
    }
    if (solvedWhole) {
      return "The search took the whole trace as one window"
          + twins
          + ", and stopped once it found nothing new.";
    }
    if (searchedLength < 2) {
      return "The search did not get through the cycles of 2 units.";
    }
    String bound =
        "The search covered cycles of up to "
            + searchedLength
            + " units"
            + twins
            + ", with up to "
            + bounds.instancesPerSite()
            + " instances of each code site.";
    if (skippedSites > 0) {
      bound +=
          " As races had been found, "
              + skippedSites
              + " code sites of more than 2 units were left for when those are fixed.";
    }
    return tally.partlyExplored == 0
        ? bound
        : bound
            + " In "
            + tally.partlyExplored
            + " of "
            + tally.windows
            + " windows it ran every schedule in which one unit pauses, but not every other.";
  }

  public List<Incompleteness> incomplete() {
    List<Incompleteness> causes = new ArrayList<>();
    if (timedOut) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.TIMEOUT,
              "Time ran out among the cycles of "
                  + (searchedLength + 1)
                  + " units, after "
                  + (tally.sites - tally.unfinishedSites)
                  + " code sites had been searched.",
              "Give a longer --timeout, or record a shorter run."));
    }
    for (String reason : tally.undecided()) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.UNDECIDED,
              "Some windows were not decided: " + reason + ".",
              "Check the statements concerned by hand, or predict at one of InnoDB's levels, where more SQL is followed."));
    }
    return causes;
  }
}
