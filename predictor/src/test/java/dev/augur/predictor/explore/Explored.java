package dev.augur.predictor.explore;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Window;
import java.util.List;

/** All of a scenario's units, explored as one window with no screen in front. */
final class Explored {
  final Conflicts conflicts;
  final Exploration exploration;

  Explored(Scenario scenario) {
    this(scenario, false);
  }

  private Explored(Scenario scenario, boolean literal) {
    List<Unit> units = scenario.units().all();
    conflicts = new Conflicts(units, Level.RECORDED, new Inference(literal));
    Window window = new Window(units.get(0).before(), units);
    exploration =
        new Explorer(window, conflicts, Mode.RELAXED, Deadline.never()).explore(Long.MAX_VALUE);
  }

  static Explored literally(Scenario scenario) {
    return new Explored(scenario, true);
  }

  List<Execution> violations() {
    return exploration.violations();
  }

  Aftermath aftermathOf(Execution execution) {
    return Aftermath.of(execution, conflicts, Deadline.never());
  }
}
