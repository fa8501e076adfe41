package dev.augur.predictor.rerun;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.util.List;

/** Finds in a response the first auto-increment value that its statement took. */
final class RecordedKeys {
  private RecordedKeys() {}

  /** The key, or 0 if the response does not tell. */
  static long first(Command command, Response response) {
    if (!(command instanceof Command.Insert insert)) {
      return 0;
    }
    if (response instanceof Response.Count count) {
      // After ON DUPLICATE KEY UPDATE has changed a row, the server reports that row's old key.
      boolean mayBeOld =
          insert.onDuplicate() == Command.Insert.OnDuplicate.UPDATE
              && count.affected() != Math.max(1, insert.rows().size());
      return mayBeOld ? 0 : count.generatedKey();
    }
    if (response instanceof Response.Rows rows && !rows.rows().isEmpty()) {
      List<Cell> first = rows.rows().get(0);
      for (int at = 0; at < Math.min(first.size(), insert.returning().size()); at++) {
        if (isKey(insert.returning().get(at))) {
          return Value.of(first.get(at)).toLong();
        }
      }
    }
    return 0;
  }

  static boolean isKey(Output output) {
    return output.expression() instanceof Expression.ColumnRef reference
        && reference.column().autoIncrement();
  }
}
