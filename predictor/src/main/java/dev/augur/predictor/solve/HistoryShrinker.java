package dev.augur.predictor.solve;

import dev.augur.engine.store.Session;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.predictor.solve.history.Certifier;
import dev.augur.predictor.solve.history.History;
import dev.augur.predictor.solve.history.HistoryRun;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Cuts a violation down to the fewest units, each step certified like the violation itself. */
final class HistoryShrinker {
  private final History history;
  private final BitSet divergent = new BitSet();
  private final Certifier certifier;
  private final Window window;
  private final List<State> serialStates = new ArrayList<>();
  private BitSet units;
  private State start;
  private Execution best;

  HistoryShrinker(History history, HistoryRun violation, Certifier certifier) {
    this.history = history;
    this.certifier = certifier;
    violation.moves().values().stream()
        .filter(Move::divergent)
        .forEach(move -> divergent.set(move.unit()));
    window = history.program().window();
    units = history.units();
    start = window.start();
    serialStates.add(start);
    best = violation.execution();
  }

  /** Tries the cycle's units alone first, since they are usually enough. */
  Execution shrink(BitSet cycle) {
    try {
      if (!tryUnits(cycle, start, divergent)) {
        // From the state that the first of them had, this is a window like any other.
        tryLaterStart(cycle, cycle);
      }
      for (BitSet before = null; !units.equals(before); ) {
        before = units;
        dropEach(cycle, false);
        dropEach(cycle, true);
      }
    } catch (OutOfTime late) {
      // What has been certified so far stands.
    }
    return best;
  }

  private void dropEach(BitSet cycle, boolean onCycle) {
    for (int unit = units.length() - 1; unit >= 0; unit = units.previousSetBit(unit - 1)) {
      BitSet fewer = (BitSet) units.clone();
      fewer.clear(unit);
      if (cycle.get(unit) == onCycle && !tryUnits(fewer, start, divergent) && !onCycle) {
        // Those before it may only be there to bring about the state that the recording had.
        fewer.clear(0, unit);
        if (!fewer.intersects(cycle) || unit < cycle.nextSetBit(0)) {
          tryLaterStart(fewer, divergent);
        }
      }
    }
  }

  /** From what the recording had committed when the first of these units began. */
  private void tryLaterStart(BitSet fewer, BitSet mayDiverge) {
    if (!fewer.isEmpty()) {
      int first = fewer.nextSetBit(0);
      State later = window.units().get(first).before();
      // The history lists only the reads that can matter on states that the window itself reaches.
      if (later.sameRows(serialStateBefore(first))) {
        tryUnits(fewer, later, mayDiverge);
      }
    }
  }

  private State serialStateBefore(int unit) {
    while (serialStates.size() <= unit) {
      Unit next = window.units().get(serialStates.size() - 1);
      Store store = new Store(serialStates.get(serialStates.size() - 1));
      Session session = store.open(next.settings());
      next.steps().forEach(step -> session.execute(step.call()));
      serialStates.add(store.committed());
    }
    return serialStates.get(unit);
  }

  private boolean tryUnits(BitSet fewer, State from, BitSet mayDiverge) {
    if (fewer.isEmpty() || fewer.equals(units)) {
      return false;
    }
    HistoryRun run =
        certifier.run(
            history.restrictedTo(fewer),
            from,
            (statement, result) ->
                mayDiverge.get(statement.unit()) || result.sameAs(statement.recorded()));
    if (!run.isFeasible() || certifier.isSerializable(run)) {
      return false;
    }
    units = fewer;
    divergent.or(mayDiverge);
    start = from;
    best = run.execution();
    return true;
  }
}
