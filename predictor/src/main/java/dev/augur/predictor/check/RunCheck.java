package dev.augur.predictor.check;

import dev.augur.engine.store.State;
import dev.augur.engine.value.NotModelled;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.certify.SerialOrders;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explore.Explorer;
import dev.augur.predictor.explore.Shrinker;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.OutOfTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a serial order of a recorded run, epoch by epoch.
 *
 * <p>A "yes" is an order that was run and gave every response. A "no" is a set of units that no
 * order explains from the state that the earlier ones leave; in a short run, no order of all its
 * units does either.
 */
public final class RunCheck {
  /** No more units are searched for an order at once. */
  private static final int MOST_UNITS = 32;

  /**
   * A run that went wrong this often is well enough explained, and the rest of it is not checked.
   */
  private static final int MOST_VIOLATIONS = 50;

  private final RecordedRun recording;
  private final Conflicts conflicts;
  private final Equivalence equivalence;
  private final Deadline deadline;
  private final List<Execution> violations = new ArrayList<>();
  private final List<Execution> overlaps = new ArrayList<>();
  private boolean foreignWitness;
  private int undecided;

  private RunCheck(
      RecordedRun recording, Conflicts conflicts, Equivalence equivalence, Deadline deadline) {
    this.equivalence = equivalence;
    this.recording = recording;
    this.conflicts = conflicts;
    this.deadline = deadline;
  }

  /** Checks the modelled units. */
  public static RunCheck of(
      RecordedRun recording,
      List<Unit> units,
      Conflicts conflicts,
      Equivalence equivalence,
      Deadline deadline) {
    RunCheck check = new RunCheck(recording, conflicts, equivalence, deadline);
    try {
      check.run(units);
    } catch (OutOfTime | NotModelled unfinished) {
      check.undecided++;
    }
    return check;
  }

  /** Each cut down to as few units as keep their recorded responses. */
  public List<Execution> violations() {
    return violations;
  }

  /** The parts of the run in which units overlapped. */
  public List<Execution> overlaps() {
    return overlaps;
  }

  /**
   * Whether the responses were taken as they stand, so that those that did not rerun leave no gap.
   */
  public boolean isForeignWitness() {
    return foreignWitness;
  }

  /** How many parts of the run got neither an order nor a proof that there is none. */
  public int undecided() {
    return undecided;
  }

  /** Whether it stopped early, having found enough. */
  public boolean isSettled() {
    return violations.size() >= MOST_VIOLATIONS;
  }

  private void run(List<Unit> all) {
    Optional<Execution> witness = ForeignWitness.of(recording, all);
    if (witness.isPresent()) {
      foreignWitness = true;
      witness
          .filter(execution -> SerialOrders.find(execution, deadline).isEmpty())
          .ifPresent(violations::add);
      return;
    }
    List<Unit> units = all.stream().filter(Unit::modelled).toList();
    Epochs.of(units).forEach(this::checkScope);
    if ((!violations.isEmpty() || undecided > 0)
        && units.size() <= MOST_UNITS
        && endOfFittingOrder(Epochs.execution(Epochs.before(units, recording), units))
            .isPresent()) {
      violations.clear();
      undecided = 0;
    }
  }

  /**
   * An order that leaves other rows than the run did must also explain what came later, so it is
   * searched along with that.
   */
  private void checkScope(List<List<Unit>> epochs) {
    List<Unit> pending = new ArrayList<>();
    for (List<Unit> epoch : epochs) {
      if (isSettled()) {
        return;
      }
      if (epoch.size() > 1) {
        overlaps.add(Epochs.execution(Epochs.before(epoch, recording), epoch));
      }
      if (!pending.isEmpty() && pending.size() + epoch.size() > MOST_UNITS) {
        undecided++;
        pending.clear();
      }
      pending.addAll(epoch);
      State end =
          pending.size() == 1
              ? null
              : pending.size() > MOST_UNITS
                  ? checkLong(pending)
                  : checkShort(Epochs.before(pending, recording), pending);
      if (end == null || end.sameRows(recordedEnd(pending))) {
        pending.clear();
      }
    }
  }

  private State recordedEnd(List<Unit> units) {
    int last = units.stream().mapToInt(Epochs::end).max().orElseThrow();
    return last < recording.steps().size() ? recording.step(last + 1).before() : recording.end();
  }

  /** The state that a fitting order leaves, or null after noting that there is none. */
  private @Nullable State checkShort(State start, List<Unit> units) {
    Execution execution = Epochs.execution(start, units);
    Optional<State> end = endOfFittingOrder(execution);
    if (end.isEmpty() && !explainByPairs(units, new RecordedGraph(units))) {
      if (execution.window().hasOutsideWrites(recording)) {
        reproduce(start, units).ifPresentOrElse(violations::add, () -> undecided++);
      } else {
        violations.add(reproduce(start, units).orElse(execution));
      }
    }
    return end.orElse(null);
  }

  /** The rows that units leave can be told apart only if nothing else wrote meanwhile. */
  private Optional<State> endOfFittingOrder(Execution execution) {
    return SerialOrders.endOfFirst(
        execution,
        execution.window().hasOutsideWrites(recording) ? Equivalence.RESPONSES : equivalence,
        deadline);
  }

  private @Nullable State checkLong(List<Unit> units) {
    RecordedGraph graph = new RecordedGraph(units);
    State state = Epochs.before(units, recording);
    for (List<Unit> component : graph.components()) {
      if (isSettled()) {
        return null;
      }
      Execution execution = Epochs.execution(state, component);
      State end =
          component.size() > MOST_UNITS
              ? null
              : SerialOrders.endOfFirst(execution, Equivalence.RESPONSES, deadline).orElse(null);
      if (end == null) {
        explain(execution, graph);
        end =
            state.with(
                execution.moves().stream()
                    .flatMap(move -> move.outcome().writes().stream())
                    .toList());
      }
      state = end;
    }
    return state;
  }

  /** Only units that can be run again to their recorded responses count as a "no". */
  private void explain(Execution component, RecordedGraph graph) {
    List<Unit> units = component.window().units();
    if (!explainByPairs(units, graph)) {
      Optional<Execution> whole =
          units.size() > 1 && units.size() <= MOST_UNITS
              ? reproduce(component.window().start(), units)
              : Optional.empty();
      whole.ifPresentOrElse(violations::add, () -> undecided++);
    }
  }

  /** Most violations are of two units, which is far cheaper to try than cutting many down. */
  private boolean explainByPairs(List<Unit> units, RecordedGraph graph) {
    int before = violations.size();
    for (List<Unit> pair : graph.mutualPairs(units)) {
      if (!isSettled()) {
        reproduce(Epochs.before(pair, recording), pair).ifPresent(violations::add);
      }
    }
    return violations.size() > before;
  }

  /** Runs the units in their recorded interleaving, and cuts that down if it is a violation. */
  private Optional<Execution> reproduce(State start, List<Unit> units) {
    Execution recorded = Epochs.execution(start, units);
    Predicate<Execution> faithful =
        execution -> execution.moves().stream().noneMatch(Move::divergent);
    return new Explorer(recorded.window(), conflicts, Mode.RELAXED, equivalence, deadline)
        .violationOf(recorded.moves().stream().map(Move::unit).toList())
        .filter(faithful)
        .map(new Shrinker(faithful, conflicts, Mode.RELAXED, deadline)::shrink);
  }
}
