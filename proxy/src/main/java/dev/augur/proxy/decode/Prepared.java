package dev.augur.proxy.decode;

import dev.augur.proxy.wire.Parameters;
import dev.augur.proxy.wire.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that the server has prepared, and the cursor that it may have open. */
final class Prepared {
  private final String sql;
  private final Parameters parameters;
  private List<ResultColumn> columns = List.of();
  private @Nullable FetchedRows cursor;

  Prepared(String sql, Parameters parameters) {
    this.sql = sql;
    this.parameters = parameters;
  }

  String sql() {
    return sql;
  }

  Parameters parameters() {
    return parameters;
  }

  List<ResultColumn> columns() {
    return columns;
  }

  void describe(List<ResultColumn> described) {
    columns = described;
  }

  @Nullable FetchedRows cursor() {
    return cursor;
  }

  /** Closes the cursor that was open, if any. */
  void replaceCursor(@Nullable FetchedRows next) {
    if (cursor != null) {
      cursor.release();
    }
    cursor = next;
  }

  void reset() {
    replaceCursor(null);
    parameters.dropLongData();
  }
}
