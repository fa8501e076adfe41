package dev.augur.predictor.unit;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.predictor.rerun.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a query of one transaction learned about one table.
 *
 * @param row the version that it was shown, or null for its condition as a whole
 */
record Sighting(Transaction transaction, Step step, TableAccess access, @Nullable Row row) {
  /** Whether the query would have found this row. */
  boolean admits(Row other) {
    try {
      return Evaluator.withoutStore(step.call().literals()).admits(access, other);
    } catch (NotModelled | SqlError undecided) {
      return true;
    }
  }

  /** Whether the query used one of these columns, and the row still holds what it saw there. */
  boolean isCurrent(Row now, List<Column> columns) {
    for (int at = 0; row != null && at < columns.size(); at++) {
      int position = columns.get(at).position();
      if (access.uses(columns.get(at)) && row.values()[position].equals(now.values()[position])) {
        return true;
      }
    }
    return false;
  }
}
