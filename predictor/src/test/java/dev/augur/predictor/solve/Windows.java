package dev.augur.predictor.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Window;
import java.util.List;

/** Solves a whole scenario as one window. */
final class Windows {
  private Windows() {}

  static Window of(Scenario scenario) {
    List<Unit> units =
        Units.of(
                scenario.recording(),
                UnitOptions.defaults().withLiteral(true).withSessionOrder(true))
            .all();
    return new Window(
        units.isEmpty() ? scenario.recording().start() : units.get(0).before(), units);
  }

  static Solution solve(Window window, Level level, Mode mode) {
    return Solver.solve(
        window, level, mode, Equivalence.RESPONSES, Deadline.never(), execution -> true);
  }

  /** The violations of a search that ran to its end. */
  static List<Execution> violations(Scenario scenario, Level level, Mode mode) {
    Solution solution = solve(of(scenario), level, mode);
    assertThat(solution.status())
        .as(solution.reason())
        .isIn(Solution.Status.EXHAUSTED, Solution.Status.ENOUGH);
    return solution.violations();
  }

  static List<Execution> violations(Scenario scenario, Level level) {
    return violations(scenario, level, Mode.RELAXED);
  }
}
