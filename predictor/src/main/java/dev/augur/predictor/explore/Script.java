package dev.augur.predictor.explore;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Session;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Interference;
import dev.augur.predictor.conflict.UnitFootprint;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.PickedValue;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Window;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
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

  private final List<Call> calls = new ArrayList<>();
  private final BitSet switchPoints;

  /** Reads that nothing in the window can change, and the first outcome of each. */
  private final BitSet inert = new BitSet();

  private final Map<Integer, Outcome> inertOutcomes = new HashMap<>();
  private final Map<Integer, List<PickedValue>> picks = new HashMap<>();
  private final Inference inference;

  private Script(Unit unit, ValueFlow flow, BitSet interfering, Conflicts conflicts) {
    this.unit = unit;
    steps = unit.steps();
    this.flow = flow;
    inference = conflicts.inference();
    switchPoints = (BitSet) interfering.clone();
    boolean open = false;
    boolean hasRead = false;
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
      boolean mayTakeSnapshot =
          open
              && !hasRead
              && call.level() == IsolationLevel.REPEATABLE_READ
              && step.command().accesses().stream()
                  .anyMatch(access -> access.lockMode() == LockMode.NONE);
      if (mayTakeSnapshot || isSynchronizing(step)) {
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
      written.addAll(step.footprint().writes());
      open = step.leavesOpen();
      hasRead =
          open
              && !step.outcome().committed()
              && (hasRead || (plainRead && !step.outcome().reads().isEmpty()));
    }
  }

  static List<Script> allOf(Window window, Conflicts conflicts) {
    List<UnitFootprint> footprints = window.units().stream().map(conflicts::of).toList();
    boolean locksTables =
        window.units().stream()
            .flatMap(unit -> unit.steps().stream())
            .anyMatch(step -> step.command() instanceof Control.LockTables);
    List<ValueFlow> flows = window.units().stream().map(conflicts.inference()::valueFlow).toList();
    List<Script> scripts = new ArrayList<>();
    for (int at = 0; at < footprints.size(); at++) {
      List<UnitFootprint> others = new ArrayList<>(footprints);
      UnitFootprint own = others.remove(at);
      BitSet interfering = Interference.of(own, others);
      if (locksTables) {
        interfering.set(0, own.unit().steps().size());
      }
      Script script = new Script(own.unit(), flows.get(at).beside(flows), interfering, conflicts);
      for (int earlier = 0; earlier < at; earlier++) {
        script.waitsFor.set(earlier, window.waitsFor(at, earlier));
      }
      scripts.add(script);
    }
    return scripts;
  }

  /** Whether it publishes writes, takes a snapshot, or takes or frees locks without naming rows. */
  private static boolean isSynchronizing(Step step) {
    Command command = step.command();
    if (command instanceof Control.Begin begin) {
      return begin.consistentSnapshot() || step.outcome().committed();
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

  boolean hasSwitchPointFrom(int position) {
    return switchPoints.nextSetBit(position) >= 0;
  }

  boolean isInert(int position) {
    return inert.get(position);
  }

  Outcome execute(Session session, int position, Call call) {
    if (!inert.get(position) || call != calls.get(position)) {
      return session.execute(call);
    }
    return inertOutcomes.computeIfAbsent(position, unused -> session.execute(call));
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
