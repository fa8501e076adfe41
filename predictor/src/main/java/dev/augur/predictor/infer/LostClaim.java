package dev.augur.predictor.infer;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Outcome;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.List;

/**
 * An {@code INSERT IGNORE} that comes before other writes, into a table that its unit never
 * queries, claims a key: only the unit that inserts the row goes on.
 */
final class LostClaim {
  private LostClaim() {}

  /** Whether the step is such a claim, won when it was recorded, and now inserts nothing. */
  static boolean occurs(Unit unit, Step step, Outcome outcome) {
    if (!(step.command() instanceof Command.Insert insert)
        || !insert.ignore()
        || !outcome.writes().isEmpty()
        || step.outcome().writes().isEmpty()) {
      return false;
    }
    List<Step> steps = unit.steps();
    int position = steps.indexOf(step);
    // A unit that also queries the table only makes sure that the row is there.
    return steps.stream()
            .noneMatch(
                other ->
                    other.command() instanceof Command.Select
                        && other.footprint().reads().contains(insert.target().table().name()))
        && steps.subList(position + 1, steps.size()).stream().anyMatch(Step::writes);
  }
}
