package dev.augur.predictor.explore;

import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.certify.SerialOrders;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Hashes;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Window;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Searches one window depth first: its serial orders, then its split schedules, in which one unit
 * pauses while others run, then all the rest.
 *
 * <p>Units switch only at steps that interfere, and only in a few iterations of a loop. Schedules
 * share what they begin with, and those that have given each unit the same view are continued once.
 */
public final class Explorer {
  private static final int ANY = Integer.MAX_VALUE;

  private final Interleaving.Rules rules;
  private final Equivalence equivalence;
  private final Deadline deadline;
  private final int size;
  private final Set<Long> visited = new HashSet<>();
  private final Set<Long> ended = new HashSet<>();
  private final Set<Long> stops = new HashSet<>();
  private final Advances advances = new Advances();
  private final Violations violations;
  private final Hazards hazards;
  private final SerialRuns serialRuns = new SerialRuns();
  private final Map<Drop, Long> dropped = new EnumMap<>(Drop.class);
  private long effortLeft = Long.MAX_VALUE;
  private int schedulesCounted;
  private boolean serial;
  private Predicate<Execution> unwanted = violation -> false;
  private boolean metUnwanted;

  public Explorer(Window window, Conflicts conflicts, Mode mode, Deadline deadline) {
    this(window, conflicts, mode, Equivalence.under(conflicts.inference()), deadline);
  }

  public Explorer(
      Window window, Conflicts conflicts, Mode mode, Equivalence equivalence, Deadline deadline) {
    this.equivalence = equivalence;
    this.deadline = deadline;
    size = window.size();
    rules =
        new Interleaving.Rules(
            window, Script.allOf(window, conflicts), conflicts.inference(), mode, new Course());
    violations = new Violations(size, new SerialEndings(conflicts.inference(), deadline));
    hazards = new Hazards(size);
  }

  /**
   * Whether the units still do what they were recorded doing without the units in between. The
   * search then allows for what they are told instead. Literal statements have no course to keep.
   */
  public boolean keepsItsCourse() {
    Interleaving.Rules relaxed =
        new Interleaving.Rules(
            rules.window(), rules.scripts(), rules.inference(), Mode.RELAXED, rules.course());
    return rules.inference().isLiteral() || rules.course().learn(new Interleaving(relaxed), size);
  }

  /** Runs the serial orders and the split schedules. {@link #rest} may follow. */
  public Exploration splits() {
    searchSplits();
    return takeNew(false);
  }

  /**
   * Goes on after {@link #splits}, or after itself, and gives only what is new.
   *
   * @param effort how many branches to try
   */
  public Exploration rest(long effort) {
    effortLeft = effort;
    searchUntilNoneWakes(ANY);
    return takeNew(effortLeft > 0 && !violations.areEnough() && skippedPauses() == 0);
  }

  /** The split schedules and, unless they hold a violation, the rest. */
  public Exploration explore(long effort) {
    searchSplits();
    return rest(violations.isEmpty() ? effort : 0);
  }

  /** The same, but as far as it would go if it found no violation. */
  public Exploration exploreAll(long effort) {
    keepAllViolations();
    searchSplits();
    return rest(effort);
  }

  /** From now on, no number of violations ends the search. */
  public void keepAllViolations() {
    violations.keepAll();
  }

  /** As {@link #explore}, but gives nothing as soon as it meets an {@code unwanted} violation. */
  public Optional<Exploration> exploreWithout(Predicate<Execution> unwanted, long effort) {
    this.unwanted = unwanted;
    return Optional.of(explore(effort)).filter(unused -> !metUnwanted);
  }

  /** Those that it had found and not yet given when its time ran out. */
  public List<Execution> unreportedViolations() {
    return violations.takeNew();
  }

  /** What it has run serially, which the examination of its violations needs again. */
  public SerialRuns serialRuns() {
    return serialRuns;
  }

  private void searchSplits() {
    serial = true;
    search(new Interleaving(rules), -1, 0);
    serial = false;
    searchUntilNoneWakes(1);
    if (skippedPauses() > 0) {
      dropped.put(Drop.LOOP_ITERATION, skippedPauses());
    }
  }

  private void searchUntilNoneWakes(int pauses) {
    for (int woken = -1; woken < wokenReads() && !metUnwanted; ) {
      woken = wokenReads();
      visited.clear();
      search(new Interleaving(rules), -1, pauses);
    }
  }

  private int wokenReads() {
    return rules.scripts().stream().mapToInt(script -> script.dormant.woken()).sum();
  }

  private long skippedPauses() {
    return rules.scripts().stream().mapToLong(Script::skippedPauses).sum();
  }

  private Exploration takeNew(boolean exhaustive) {
    Exploration exploration =
        new Exploration(
            violations.takeNew(),
            hazards.takeNew(),
            exhaustive,
            ended.size() + hazards.variety() > 1,
            ended.size() - schedulesCounted,
            new EnumMap<>(dropped));
    schedulesCounted = ended.size();
    dropped.clear();
    return exploration;
  }

  private void search(Interleaving run, int running, int pauses) {
    deadline.check();
    long identity = run.identity();
    long place = Hashes.mix(Hashes.mix(identity, pauses), pauses == ANY ? 0 : running);
    if (violations.areEnough() || effortLeft <= 0 || !visited.add(place)) {
      return;
    }
    effortLeft--;
    int ready = 0;
    int blocked = 0;
    boolean free = running < 0 || run.hasEnded(running);
    for (int turn = 0; turn < size && !metUnwanted; turn++) {
      int unit = (Math.max(running, 0) + turn) % size;
      int left = pauses == ANY || free || unit == running ? pauses : pauses - 1;
      ready += run.isReady(unit) ? 1 : 0;
      if (run.isReady(unit) && left >= 0) {
        Advances.Advance advance = advances.of(run, identity, unit);
        Interleaving further = advance.run();
        Stop stop = advance.stop();
        if (stop == null) {
          search(further, unit, left);
        } else {
          noteStop(further, unit, stop);
          blocked += stop == Stop.BLOCKED ? 1 : 0;
          free |= stop == Stop.BLOCKED && unit == running;
        }
      }
    }
    if (ready == 0) {
      certify(run);
    } else if (blocked == ready && blocked > 1) {
      hazards.noteDeadlock(run);
    }
  }

  private void noteStop(Interleaving run, int unit, Stop stop) {
    if (serial) {
      hazards.noteSerialStop(run, unit, stop);
    } else if (stop == Stop.HAZARD) {
      hazards.noteConflict(run, unit);
    } else if (stop == Stop.BLOCKED && size == 2 && stops.add(Hashes.mix(run.identity(), unit))) {
      hazards.noteWait(run, unit);
    }
    if (stop.drop != null && stops.add(Hashes.mix(run.identity(), unit))) {
      dropped.merge(stop.drop, 1L, Long::sum);
    }
  }

  private void certify(Interleaving run) {
    if (ended.add(run.identity()) && !serial) {
      Execution execution = run.execution();
      if (isRace(execution)) {
        violations.add(execution);
        metUnwanted = unwanted.test(execution);
      }
    }
  }

  /** Runs one schedule, given as the unit of each statement, and gives it if it is a violation. */
  public Optional<Execution> violationOf(List<Integer> schedule) {
    Interleaving run = new Interleaving(rules);
    for (int unit : schedule) {
      if (!run.hasEnded(unit) && (!run.isReady(unit) || run.step(unit) != null)) {
        return Optional.empty();
      }
    }
    for (int unit : new TreeSet<>(schedule)) {
      if (run.finish(unit) != null) {
        return Optional.empty();
      }
    }
    return Optional.of(run.execution()).filter(this::isRace);
  }

  private boolean isRace(Execution execution) {
    return SerialOrders.find(execution, serialRuns, equivalence, deadline).isEmpty();
  }
}
