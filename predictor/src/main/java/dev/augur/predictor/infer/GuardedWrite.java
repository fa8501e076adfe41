package dev.augur.predictor.infer;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.Result;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A write that names its rows by key and tests more than the key, such as {@code WHERE id = 1 AND
 * version = 7}, is there to notice a conflict. A test of a column that nobody changes, such as a
 * tenant's id, notices none.
 */
final class GuardedWrite {
  /** A recording may only ever delete the rows whose version others would raise. */
  private static final Pattern VERSION = Pattern.compile("(?i)version|^rev(ision)?_?$|lock|etag");

  private record Changed(TableName table, String column) {}

  private final List<Unit> units;
  private @Nullable Set<Changed> changed;

  /** Without any units, every column is taken to change. */
  GuardedWrite(List<Unit> units) {
    this.units = units;
  }

  /** Whether the step is such a write, and now matches fewer rows than when it was recorded. */
  boolean misses(Step step, Outcome outcome) {
    Query.Block rows =
        step.command() instanceof Command.Update update
            ? update.rows()
            : step.command() instanceof Command.Delete delete ? delete.rows() : null;
    if (rows == null || !(outcome.result() instanceof Result.Count)) {
      return false;
    }
    for (TableAccess target : ((Command.Data) step.command()).targets()) {
      if (matched(outcome, target) < matched(step.outcome(), target)) {
        Set<Integer> named = target.equalities().values().keySet();
        return target.table().indexes().stream()
            .anyMatch(
                key ->
                    key.unique()
                        && named.containsAll(key.columns())
                        && rows.where().size() > key.columns().size()
                        && rows.where().stream()
                            .anyMatch(test -> test.contains(part -> mayFail(part, target, key))));
      }
    }
    return false;
  }

  private boolean mayFail(Expression part, TableAccess target, Index key) {
    if (!(part instanceof Expression.ColumnRef tested)) {
      return false;
    }
    return tested.access() != target
        || (!key.columns().contains(tested.column().position())
            && (units.isEmpty()
                || tested.column().generated() != null
                || VERSION.matcher(tested.column().name()).find()
                || changed().contains(new Changed(target.table().name(), tested.column().name()))));
  }

  private synchronized Set<Changed> changed() {
    if (changed == null) {
      changed = new HashSet<>();
      for (Unit unit : units) {
        for (Step step : unit.steps()) {
          for (Change change : step.outcome().writes()) {
            note(change, changed);
          }
        }
      }
    }
    return changed;
  }

  /** Saving a whole row back assigns the tenant too, but never changes it. */
  private static void note(Change change, Set<Changed> changed) {
    Row before = change.before();
    if (before != null && change.after() != null) {
      for (Column column : change.assigned()) {
        if (!before.values()[column.position()].equals(change.row().values()[column.position()])) {
          changed.add(new Changed(change.table().name(), column.name()));
        }
      }
    }
  }

  private static int matched(Outcome outcome, TableAccess target) {
    int count = 0;
    for (Read read : outcome.reads()) {
      count += read.access() == target ? 1 : 0;
    }
    return count;
  }
}
