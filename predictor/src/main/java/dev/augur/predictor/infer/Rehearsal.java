package dev.augur.predictor.infer;

import dev.augur.engine.store.Call;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.SessionSettings;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a unit that was never recorded, such as a twin, alone from its starting state, to learn what
 * it would have been told.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /**
   * The steps with the calls and outcomes of that run.
   *
   * @param steps those of the unit that {@code flow} was inferred from, or steps with the same
   *     slots
   */
  public static List<Step> of(
      State start, SessionSettings settings, List<Step> steps, ValueFlow flow) {
    Session session = new Store(start).open(settings);
    List<Step> rehearsed = new ArrayList<>();
    for (Step step : steps) {
      Call call =
          flow.recompute(
              rehearsed.size(), step.call(), earlier -> rehearsed.get(earlier).outcome());
      rehearsed.add(step.with(call, session.execute(call)));
    }
    return rehearsed;
  }
}
