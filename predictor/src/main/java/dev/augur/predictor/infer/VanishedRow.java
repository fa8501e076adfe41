package dev.augur.predictor.infer;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.predictor.rerun.Step;

/**
 * An application that asks for one row by its key, and no longer finds it, does not carry on as if
 * it had: it answers "not found", or asks the user to log in.
 */
final class VanishedRow {
  private VanishedRow() {}

  /** Whether the step is such a query, found its row when it was recorded, and now finds none. */
  static boolean occurs(Step step, Outcome outcome) {
    return step.command() instanceof Command.Select select
        && outcome.result() instanceof Result.Rows now
        && now.rows().isEmpty()
        && step.outcome().result() instanceof Result.Rows recorded
        && recorded.rows().size() == 1
        && select.accesses().stream().anyMatch(access -> access.equalities().intendedKey() != null);
  }
}
