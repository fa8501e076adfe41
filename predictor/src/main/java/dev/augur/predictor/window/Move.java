package dev.augur.predictor.window;

import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.predictor.rerun.Step;

/**
 * One statement of a predicted execution.
 *
 * @param unit an index into {@link Window#units}
 * @param step the recorded statement
 * @param call what is sent in this execution
 * @param inert whether it only reads what no unit of the window writes, and so has this outcome in
 *     any order
 * @param divergent whether the response differs from the recorded one
 */
public record Move(
    int unit, Step step, Call call, Outcome outcome, boolean inert, boolean divergent) {
  public Move(int unit, Step step, Call call, Outcome outcome, boolean inert) {
    this(unit, step, call, outcome, inert, differs(outcome, step.outcome()));
  }

  public Move(int unit, Step step, Call call, Outcome outcome) {
    this(unit, step, call, outcome, false);
  }

  private static boolean differs(Outcome outcome, Outcome recorded) {
    return outcome != recorded && !outcome.result().sameAs(recorded.result());
  }

  /** The statement as it is sent, without comments. */
  public String sql() {
    return step.bound().shape().render(call.literals());
  }
}
