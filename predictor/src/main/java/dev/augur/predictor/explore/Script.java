package dev.augur.predictor.explore;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Session;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Interference;
import dev.augur.predictor.conflict.UnitFootprint;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.PickedValue;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.SnapshotPoints;
import dev.augur.predictor.window.Window;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One unit of a window, ready to run: its calls, its value flow, and the steps before which another
 * unit may cut in.
 */
final class Script {
  final Unit unit;
  final List<Step> steps;
  final ValueFlow flow;

  /** The window's units that must have ended before it starts. */
  final BitSet waitsFor = new BitSet();

  final ReadHashes readHashes = new ReadHashes();
  final DormantSteps dormant;

  private final List<Call> calls = new ArrayList<>();
  private final BitSet switchPoints;

  /** Reads that nothing in the window can change, and the first outcome of each. */
  private final BitSet inert = new BitSet();

  private final Move[] inertMoves;

  /**
   * The inert reads that are known to go as recorded, and those of them into which nothing flows.
   */
  private final BitSet settled = new BitSet();

  private final BitSet settledAlways = new BitSet();

  /** The switch points in a loop's further iterations, after which it does not pause. */
  private final BitSet repetitions;

  private final int index;
  private final Map<Integer, List<PickedValue>> picks = new HashMap<>();
  private final Inference inference;

  private Script(
      int index,
      List<UnitFootprint> footprints,
      ValueFlow flow,
      boolean locksTables,
      boolean showsOpenWork,
      Conflicts conflicts) {
    this.index = index;
    List<UnitFootprint> others = new ArrayList<>(footprints);
    UnitFootprint own = others.remove(index);
    unit = own.unit();
    steps = unit.steps();
    inertMoves = new Move[steps.size()];
    this.flow = flow;
    inference = conflicts.inference();
    switchPoints = Interference.of(own, others);
    BitSet snapshots = SnapshotPoints.of(steps, conflicts.level());
    switchPoints.or(snapshots);
    dormant = new DormantSteps(others.size() == 1);
    if (locksTables) {
      switchPoints.set(0, steps.size());
    }
    boolean open = false;
    Set<TableName> written = new HashSet<>();
    for (int position = 0; position < steps.size(); position++) {
      Step step = steps.get(position);
      Call call = step.call().withLevel(conflicts.level().inStore(step.call().level()));
      calls.add(call);
      boolean plainRead =
          step.command() instanceof Command.Select
              && !step.footprint().locks()
              && !step.footprint().usesSession();
      boolean leavesTrace =
          step.command() instanceof Command.Select select
              && (select.countsFoundRows()
                  || (position + 1 < steps.size()
                      && steps.get(position + 1).footprint().usesSession()));
      if (isSynchronizing(step)) {
        switchPoints.set(position);
      }
      boolean mayLock = open && call.level() == IsolationLevel.SERIALIZABLE;
      if (plainRead
          && !leavesTrace
          && !mayLock
          && !switchPoints.get(position)
          && Collections.disjoint(written, step.footprint().reads())) {
        inert.set(position);
      }
      if (switchPoints.get(position) && !locksTables && !snapshots.get(position)) {
        if (plainRead && !mayLock) {
          dormant.addRead(position);
        } else if (!showsOpenWork && keepsToItsTransaction(step)) {
          dormant.addLocking(position);
        }
      }
      if (isSynchronizing(step) || !step.leavesOpen()) {
        dormant.addRelease(position);
      }
      written.addAll(step.footprint().writes());
      open = step.leavesOpen();
    }
    repetitions = Loops.repetitions(own, switchPoints, others);
  }

  static List<Script> allOf(Window window, Conflicts conflicts) {
    List<UnitFootprint> footprints = window.units().stream().map(conflicts::of).toList();
    boolean locksTables =
        window.units().stream()
            .flatMap(unit -> unit.steps().stream())
            .anyMatch(step -> step.command() instanceof Control.LockTables);
    boolean showsOpenWork =
        window.units().stream()
            .flatMap(unit -> unit.steps().stream())
            .anyMatch(step -> seesOpenWork(step, conflicts.level()));
    List<ValueFlow> flows = window.units().stream().map(conflicts.inference()::valueFlow).toList();
    List<Script> scripts = new ArrayList<>();
    for (int at = 0; at < footprints.size(); at++) {
      Script script =
          new Script(
              at, footprints, flows.get(at).beside(flows), locksTables, showsOpenWork, conflicts);
      for (int earlier = 0; earlier < at; earlier++) {
        script.waitsFor.set(earlier, window.waitsFor(at, earlier));
      }
      scripts.add(script);
    }
    return scripts;
  }

  /** Whether its answer may depend on what another transaction has locked or not yet committed. */
  private static boolean seesOpenWork(Step step, Level level) {
    return level.inStore(step.call().level()) == IsolationLevel.READ_UNCOMMITTED
        || step.command().accesses().stream()
            .anyMatch(access -> access.waiting() != LockMode.Waiting.WAIT);
  }

  private static boolean keepsToItsTransaction(Step step) {
    Catalog catalog = step.before().catalog();
    return step.command() instanceof Command.Data
        && step.leavesOpen()
        && !isSynchronizing(step)
        && step.footprint().writes().stream()
            .map(catalog::table)
            .allMatch(table -> table != null && table.isInnoDb());
  }

  /** Whether it publishes writes, or takes or frees locks without naming rows. */
  private static boolean isSynchronizing(Step step) {
    Command command = step.command();
    if (command instanceof Control.Begin) {
      return step.outcome().committed();
    }
    if (command instanceof Control) {
      return step.outcome().committed()
          || !(command instanceof Control.Savepoint
              || command instanceof Control.Release
              || command instanceof Control.SetVariables);
    }
    return step.footprint().usesSession()
        && (step.footprint().locks() || !step.footprint().touchesTables());
  }

  Call call(int position) {
    return calls.get(position);
  }

  List<PickedValue> pickedValues(int position) {
    return picks.computeIfAbsent(position, unused -> inference.pickedValues(unit, position));
  }

  boolean isSwitchPoint(int position) {
    return switchPoints.get(position);
  }

  /** Whether another unit may cut in between the step at {@code position} and the {@code next}. */
  boolean pausesAfter(int position, int next) {
    return switchPoints.get(position)
        && !repetitions.get(position)
        && !dormant.contains(position)
        && next < switchPoints.length();
  }

  int nextPause(int from) {
    int position = switchPoints.nextSetBit(from);
    while (position >= 0 && !pausesAfter(position, position + 1)) {
      position = switchPoints.nextSetBit(position + 1);
    }
    return position;
  }

  int skippedPauses() {
    return repetitions.cardinality();
  }

  Move execute(Session session, int position, Call call) {
    boolean repeats = inert.get(position) && call == calls.get(position);
    if (repeats && inertMoves[position] != null) {
      return inertMoves[position];
    }
    Move move =
        new Move(index, steps.get(position), call, session.execute(call), inert.get(position));
    if (repeats && !move.outcome().isBlocked()) {
      inertMoves[position] = move;
      // The last step is always run, as it ends the unit.
      if (!move.divergent() && position < steps.size() - 1) {
        settled.set(position);
        settledAlways.set(position, flow.into(position).isEmpty());
      }
    }
    return move;
  }

  /** The moves from this position on that need not be run again. */
  List<Move> settledFrom(int position, boolean toldOtherwise) {
    int end = (toldOtherwise ? settledAlways : settled).nextClearBit(position);
    return end == position ? List.of() : Arrays.asList(inertMoves).subList(position, end);
  }

  /** The step that ends the transaction that is open at this position. */
  int endOfTransaction(int position) {
    int end = position;
    while (end < steps.size() - 1
        && steps.get(end).leavesOpen()
        && !steps.get(end).outcome().committed()) {
      end++;
    }
    return end;
  }
}
