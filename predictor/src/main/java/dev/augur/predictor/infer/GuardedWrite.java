package dev.augur.predictor.infer;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Equalities;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.Result;
import dev.augur.predictor.rerun.Step;
import java.util.Set;

/**
 * A write that names its rows by key and tests more than the key, such as {@code WHERE id = 1 AND
 * version = 7}, is there to notice a conflict.
 */
final class GuardedWrite {
  private GuardedWrite() {}

  /** Whether the step is such a write, and now matches fewer rows than when it was recorded. */
  static boolean misses(Step step, Outcome outcome) {
    Query.Block rows =
        step.command() instanceof Command.Update update
            ? update.rows()
            : step.command() instanceof Command.Delete delete ? delete.rows() : null;
    if (rows == null || !(outcome.result() instanceof Result.Count)) {
      return false;
    }
    for (TableAccess target : ((Command.Data) step.command()).targets()) {
      if (matched(outcome, target) < matched(step.outcome(), target)) {
        Set<Integer> named = Equalities.of(target).values().keySet();
        return target.table().indexes().stream()
            .anyMatch(
                key ->
                    key.unique()
                        && named.containsAll(key.columns())
                        && rows.where().size() > key.columns().size());
      }
    }
    return false;
  }

  private static int matched(Outcome outcome, TableAccess target) {
    int count = 0;
    for (Read read : outcome.reads()) {
      count += read.access() == target ? 1 : 0;
    }
    return count;
  }
}
