package dev.augur.engine.store;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.Value;
import java.util.StringJoiner;

/** The server's errors that the store raises. */
final class Errors {
  static final int RECORD_CHANGED = 1020;
  static final int LOCK_WAIT_TIMEOUT = 1205;
  static final int ROW_IS_REFERENCED = 1451;
  static final int NO_REFERENCED_ROW = 1452;
  static final int DUPLICATE_ENTRY = 1062;
  private static final int CHECK_VIOLATED = 3819;
  private static final int MARIADB_CONSTRAINT_FAILED = 4025;

  private Errors() {}

  /** Whether IGNORE skips the row and goes on. */
  static boolean isIgnorable(SqlError error) {
    return switch (error.code()) {
      case DUPLICATE_ENTRY,
          ROW_IS_REFERENCED,
          NO_REFERENCED_ROW,
          CHECK_VIOLATED,
          MARIADB_CONSTRAINT_FAILED ->
          true;
      default -> false;
    };
  }

  static SqlError duplicate(KeyOrder index, Row row) {
    StringJoiner entry = new StringJoiner("-");
    for (Value value : index.columnsOf(row.values())) {
      entry.add(value.text());
    }
    return new SqlError(
        DUPLICATE_ENTRY, "Duplicate entry '" + entry + "' for key '" + index.name() + "'");
  }

  static SqlError noParent(ForeignKey key) {
    return new SqlError(NO_REFERENCED_ROW, "Cannot add or update a child row" + failing(key));
  }

  static SqlError hasChild(ForeignKey key) {
    return new SqlError(ROW_IS_REFERENCED, "Cannot delete or update a parent row" + failing(key));
  }

  private static String failing(ForeignKey key) {
    return ": a foreign key constraint fails (" + key.child() + ", " + key.name() + ")";
  }

  static SqlError checkFailed(Dialect dialect, Table table) {
    return new SqlError(
        dialect.isMariaDb() ? MARIADB_CONSTRAINT_FAILED : CHECK_VIOLATED,
        "A check constraint fails for " + table);
  }

  static SqlError cannotBeNull(Column column) {
    return new SqlError(1048, "Column '" + column.name() + "' cannot be null");
  }

  static SqlError noDefault(Column column) {
    return new SqlError(1364, "Field '" + column.name() + "' doesn't have a default value");
  }

  static SqlError recordChanged(Table table) {
    return new SqlError(
        RECORD_CHANGED,
        "Record has changed since last read in table '" + table.name().name() + "'");
  }

  static SqlError noSavepoint(String name) {
    return new SqlError(1305, "SAVEPOINT " + name + " does not exist");
  }

  static SqlError signalled(String message) {
    return new SqlError(1644, message);
  }

  static SqlError readOnly() {
    return new SqlError(1792, "Cannot execute statement in a READ ONLY transaction");
  }

  static SqlError notLocked(Table table) {
    return new SqlError(
        1100, "Table '" + table.name().name() + "' was not locked with LOCK TABLES");
  }

  static SqlError lockedForReading(Table table) {
    return new SqlError(
        1099,
        "Table '" + table.name().name() + "' was locked with a READ lock and can't be updated");
  }
}
