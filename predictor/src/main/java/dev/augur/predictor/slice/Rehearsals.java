package dev.augur.predictor.slice;

import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.State;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.Rehearsal;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs a unit without something that it had when recorded: other units, or some of its steps. */
public final class Rehearsals {
  private Rehearsals() {}

  /**
   * The unit as it runs from the state, if it finds rows just where it did and fails just where it
   * did. A step that is told what it was told stays the same object.
   */
  public static Optional<Unit> alike(Unit unit, State start, Inference inference) {
    List<Step> steps =
        new ArrayList<>(
            Rehearsal.of(start, unit.settings(), unit.steps(), inference.valueFlow(unit)));
    for (int at = 0; at < steps.size(); at++) {
      Step recorded = unit.steps().get(at);
      Outcome was = recorded.outcome();
      Outcome is = steps.get(at).outcome();
      if (was.reads().isEmpty() != is.reads().isEmpty()
          || was.result().getClass() != is.result().getClass()) {
        return Optional.empty();
      }
      if (recorded.call() == steps.get(at).call() && was.result().sameAs(is.result())) {
        steps.set(at, recorded);
      }
    }
    return Optional.of(unit.from(start, steps));
  }
}
