package dev.augur.predictor.certify;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row that a race leaves otherwise than a serial order does. Each version is null where the row
 * does not exist.
 *
 * @param start the row before any unit ran
 * @param columns those that differ; all of them if only one side has the row
 */
public record RowDifference(
    Table table,
    @Nullable Row start,
    @Nullable Row race,
    @Nullable Row serial,
    List<Column> columns) {
  public RowDifference {
    columns = List.copyOf(columns);
  }

  /** The row as the race leaves it or, if it leaves none, as the serial order does. */
  public Row row() {
    return requireNonNull(race == null ? serial : race);
  }
}
