package dev.augur.predictor.explore;

import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.certify.SerialOrders;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Hashes;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
 * <p>Units switch only at steps that interfere, and schedules that have given each unit the same
 * view are continued once.
 */
public final class Explorer {
  /** More violations of one window only repeat its code sites. */
  private static final int MOST_VIOLATIONS = 48;

  /** Two long requests have this many split schedules, and each may show another race. */
  private static final int MOST_VIOLATIONS_OF_PAIR = 400;

  private static final int ANY = Integer.MAX_VALUE;

  private final Interleaving.Rules rules;
  private final Deadline deadline;
  private final int size;
  private final Set<Long> visited = new HashSet<>();
  private final Set<Long> ended = new HashSet<>();
  private final Set<Long> metConflicts = new HashSet<>();
  private final List<Execution> violations = new ArrayList<>();
  private final Map<List<Step>, Execution> hazards = new LinkedHashMap<>();
  private final SerialRuns serialRuns = new SerialRuns();
  private final Map<Drop, Long> dropped = new EnumMap<>(Drop.class);
  private long effortLeft = Long.MAX_VALUE;
  private boolean serial;
  private boolean stopsAtViolations = true;
  private Predicate<Execution> unwanted = violation -> false;
  private boolean metUnwanted;

  public Explorer(Window window, Conflicts conflicts, Mode mode, Deadline deadline) {
    this.deadline = deadline;
    size = window.size();
    rules =
        new Interleaving.Rules(
            window, Script.allOf(window, conflicts), conflicts.inference(), mode, new Course());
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

  /**
   * Searches the window.
   *
   * @param effort how many branches to try beyond the split schedules
   */
  public Exploration explore(long effort) {
    serial = true;
    search(new Interleaving(rules), -1, 0);
    serial = false;
    search(new Interleaving(rules), -1, 1);
    effortLeft = violations.isEmpty() || !stopsAtViolations ? effort : 0;
    if (effortLeft > 0) {
      search(new Interleaving(rules), -1, ANY);
    }
    return new Exploration(
        violations,
        List.copyOf(hazards.values()),
        effortLeft > 0,
        ended.size() + metConflicts.size() > 1,
        ended.size(),
        new EnumMap<>(dropped));
  }

  /** The same, but as far as it would go if it found no violation. */
  public Exploration exploreAll(long effort) {
    stopsAtViolations = false;
    return explore(effort);
  }

  /** The same, but it gives nothing as soon as it meets a violation that is {@code unwanted}. */
  public Optional<Exploration> exploreWithout(Predicate<Execution> unwanted, long effort) {
    this.unwanted = unwanted;
    return Optional.of(explore(effort)).filter(unused -> !metUnwanted);
  }

  private void search(Interleaving run, int running, int pauses) {
    deadline.check();
    long place = Hashes.mix(Hashes.mix(run.identity(), pauses), pauses == ANY ? 0 : running);
    if ((stopsAtViolations
            && violations.size() >= (size == 2 ? MOST_VIOLATIONS_OF_PAIR : MOST_VIOLATIONS))
        || effortLeft <= 0
        || !visited.add(place)) {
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
        Interleaving further = run.fork();
        Stop stop = further.advance(unit);
        if (stop != null && stop.drop != null && !serial) {
          dropped.merge(stop.drop, 1L, Long::sum);
        }
        if (stop == null) {
          search(further, unit, left);
        } else if (stop == Stop.HAZARD) {
          noteHazard(further, unit);
        } else if (stop == Stop.BLOCKED) {
          blocked++;
          free |= unit == running;
        }
      }
    }
    if (ready == 0) {
      certify(run);
    } else if (blocked == ready && blocked > 1) {
      noteDeadlock(run);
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

  /**
   * A conflict that a serial order meets too is no race, and one after a changed response may never
   * be reached.
   */
  private void noteHazard(Interleaving run, int unit) {
    if (metConflicts.add(run.identityOf(unit)) && !serial && !run.hasDiverged(unit)) {
      hazards.putIfAbsent(List.of(run.lastMove().step()), run.execution());
    }
  }

  private void noteDeadlock(Interleaving run) {
    Interleaving stuck = run.fork();
    List<Step> waiting = new ArrayList<>();
    for (int unit = 0; unit < size; unit++) {
      if (run.isReady(unit) && (run.hasDiverged(unit) || stuck.advance(unit) != Stop.BLOCKED)) {
        return;
      }
      if (run.isReady(unit)) {
        waiting.add(stuck.lastMove().step());
      }
    }
    hazards.putIfAbsent(waiting, stuck.execution());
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
    return SerialOrders.find(execution, serialRuns, Equivalence.under(rules.inference()), deadline)
        .isEmpty();
  }
}
