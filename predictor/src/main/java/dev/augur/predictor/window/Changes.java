package dev.augur.predictor.window;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.predictor.rerun.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns in which a change makes a difference. */
public final class Changes {
  private Changes() {}

  /** Every column, for an insertion or a deletion. */
  public static List<Column> columnsOf(Change change) {
    Row before = change.before();
    Row after = change.after();
    if (before == null || after == null) {
      return change.table().columns();
    }
    return change.table().columns().stream()
        .filter(
            column -> !before.values()[column.position()].equals(after.values()[column.position()]))
        .toList();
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
    return columnsOf(change).stream().filter(access::uses).toList();
  }
}
