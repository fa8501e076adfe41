package dev.augur.predictor.check;

import dev.augur.engine.sql.Control;
import dev.augur.engine.store.State;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Cuts a run where no unit is in flight. A serial run has one unit in each part. */
final class Epochs {
  private static final Comparator<Unit> BY_START = Comparator.comparingInt(Epochs::start);

  private Epochs() {}

  /** For each scope, its epochs in order. */
  static Collection<List<List<Unit>>> of(List<Unit> units) {
    Map<Integer, List<List<Unit>>> byScope = new TreeMap<>();
    Map<Integer, Integer> ends = new HashMap<>();
    for (Unit unit : units.stream().sorted(BY_START).toList()) {
      List<List<Unit>> epochs = byScope.computeIfAbsent(unit.scope(), unused -> new ArrayList<>());
      if (start(unit) > ends.getOrDefault(unit.scope(), 0)) {
        epochs.add(new ArrayList<>());
      }
      epochs.get(epochs.size() - 1).add(unit);
      ends.merge(unit.scope(), end(unit), Math::max);
    }
    for (List<List<Unit>> epochs : byScope.values()) {
      epochs.forEach(epoch -> epoch.sort(Comparator.comparingInt(Unit::number)));
    }
    return byScope.values();
  }

  static int start(Unit unit) {
    return opening(unit).number();
  }

  /** The state in which the first of the units began. */
  static State before(List<Unit> units, RecordedRun recording) {
    Unit first = Collections.min(units, BY_START);
    Step opening = opening(first);
    boolean ownSnapshot =
        opening.command() instanceof Control.Begin && recording.step(opening.number()) == opening;
    return ownSnapshot ? opening.before() : first.before();
  }

  /** WITH CONSISTENT SNAPSHOT fixes what a unit sees before it uses any table. */
  private static Step opening(Unit unit) {
    for (Step step : unit.steps()) {
      if (step.footprint().touchesTables()
          || (step.command() instanceof Control.Begin begin && begin.consistentSnapshot())) {
        return step;
      }
    }
    return unit.firstOnTables();
  }

  static int end(Unit unit) {
    return unit.steps().get(unit.steps().size() - 1).number();
  }

  /** What the units did, from the given state. */
  static Execution execution(State start, List<Unit> units) {
    List<Unit> ordered = units.stream().sorted(Comparator.comparingInt(Unit::number)).toList();
    List<Move> moves = new ArrayList<>();
    for (int at = 0; at < ordered.size(); at++) {
      for (Step step : ordered.get(at).steps()) {
        moves.add(new Move(at, step, step.call(), step.outcome()));
      }
    }
    moves.sort(Comparator.comparingInt(move -> move.step().number()));
    return new Execution(new Window(start, ordered), moves);
  }
}
