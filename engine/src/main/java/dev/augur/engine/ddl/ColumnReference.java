package dev.augur.engine.ddl;

import dev.augur.engine.value.SqlError;
import dev.augur.trace.ErrorCodes;
import org.jspecify.annotations.Nullable;

/** A key's column. One that is given by name is looked up once all the columns are known. */
final class ColumnReference {
  private final String name;
  private final @Nullable ColumnDraft column;

  ColumnReference(String name) {
    this.name = name;
    this.column = null;
  }

  ColumnReference(ColumnDraft column) {
    this.name = column.name;
    this.column = column;
  }

  String name() {
    return column == null ? name : column.name;
  }

  /** The column's position, or -1 if the statement dropped it and added none of its name. */
  int position(TableDraft table) {
    int position = column == null ? -1 : table.columns.indexOf(column);
    position = position >= 0 ? position : table.position(name);
    if (position < 0 && column == null) {
      throw new SqlError(
          ErrorCodes.UNKNOWN_KEY_COLUMN, "Key column '" + name + "' doesn't exist in table");
    }
    return position;
  }
}
