package dev.augur.predictor.window;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns in which a change makes a difference. */
public final class Changes {
  private Changes() {}

  /** Every column, for an insertion or a deletion. */
  public static List<Column> columnsOf(Change change) {
    return change.before() == null || change.after() == null
        ? change.table().columns()
        : changedAmong(change.table().columns(), change.before(), change.after());
  }

  private static List<Column> changedAmong(List<Column> columns, Row before, Row after) {
    List<Column> changed = new ArrayList<>(2);
    for (int at = 0; at < before.values().length; at++) {
      if (!Objects.equals(before.values()[at], after.values()[at])) {
        changed.add(columns.get(at));
      }
    }
    return changed;
  }

  /** Whether a version of a row meets the conditions that the step puts on its table alone. */
  public static boolean isAdmitted(@Nullable Row row, TableAccess access, Step step) {
    try {
      return row != null && Evaluator.withoutStore(step.call().literals()).admits(access, row);
    } catch (NotModelled | SqlError undecided) {
      return false;
    }
  }

  /** Those that the access reads. */
  public static List<Column> seenBy(Change change, TableAccess access) {
    List<Column> seen = new ArrayList<>(2);
    for (Column column : columnsOf(change)) {
      if (access.uses(column)) {
        seen.add(column);
      }
    }
    return seen;
  }
}
