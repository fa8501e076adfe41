package dev.augur.predictor.rerun;

import dev.augur.engine.sql.Control;
import dev.augur.predictor.result.Coverage;
import java.util.List;

/**
 * What occurs in a recording at all. A pass over a million steps takes a third of a second, so a
 * rule asks here before it makes its own.
 *
 * @param coverage how many statements read or write tables, and how many of those are modelled
 * @param hasSessionLocks whether a named lock or a table lock is ever taken
 */
public record Census(
    Coverage coverage, boolean hasComments, boolean hasTemporaryTables, boolean hasSessionLocks) {
  static Census of(List<Step> steps) {
    long onTables = 0;
    long modelledOnTables = 0;
    boolean comments = false;
    boolean temporary = false;
    boolean locks = false;
    for (Step step : steps) {
      if (step.footprint().touchesTables()) {
        onTables++;
        modelledOnTables += step.isModelled() ? 1 : 0;
      }
      comments |= !step.bound().comments().isEmpty();
      temporary |= step.definesTemporary();
      locks |= !step.namedLocks().isEmpty() || step.bound().command() instanceof Control.LockTables;
    }
    return new Census(new Coverage(onTables, modelledOnTables), comments, temporary, locks);
  }
}
