package dev.augur.engine.store;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The server's errors that the store raises. */
final class Errors {

  private Errors() {}

  /** Whether IGNORE skips the row and goes on. */
  static boolean isIgnorable(SqlError error) {
    return Stream.of(ErrorCodes.OF_UNIQUE_KEYS, ErrorCodes.OF_FOREIGN_KEYS, ErrorCodes.OF_CHECKS)
        .anyMatch(kind -> kind.contains(error.code()));
  }

  static SqlError duplicate(KeyOrder index, Row row) {
    StringJoiner entry = new StringJoiner("-");
    for (Value value : index.columnsOf(row.values())) {
      entry.add(value.text());
    }
    return new SqlError(
        ErrorCodes.DUPLICATE_ENTRY,
        "Duplicate entry '" + entry + "' for key '" + index.name() + "'");
  }

  static SqlError noParent(ForeignKey key) {
    return new SqlError(
        ErrorCodes.NO_REFERENCED_ROW, "Cannot add or update a child row" + failing(key));
  }

  static SqlError hasChild(ForeignKey key) {
    return new SqlError(
        ErrorCodes.ROW_IS_REFERENCED, "Cannot delete or update a parent row" + failing(key));
  }

  private static String failing(ForeignKey key) {
    return ": a foreign key constraint fails (" + key.child() + ", " + key.name() + ")";
  }

  static SqlError checkFailed(Dialect dialect, Table table) {
    return new SqlError(
        dialect.isMariaDb() ? ErrorCodes.MARIADB_CONSTRAINT_FAILED : ErrorCodes.CHECK_VIOLATED,
        "A check constraint fails for " + table);
  }

  static SqlError cannotBeNull(Column column) {
    return new SqlError(ErrorCodes.CANNOT_BE_NULL, "Column '" + column.name() + "' cannot be null");
  }

  static SqlError noDefault(Column column) {
    return new SqlError(
        ErrorCodes.NO_DEFAULT, "Field '" + column.name() + "' doesn't have a default value");
  }

  static SqlError recordChanged(Table table) {
    return new SqlError(
        ErrorCodes.RECORD_CHANGED,
        "Record has changed since last read in table '" + table.name().name() + "'");
  }

  static SqlError noSavepoint(String name) {
    return new SqlError(ErrorCodes.NO_SAVEPOINT, "SAVEPOINT " + name + " does not exist");
  }

  static SqlError signalled(String message) {
    return new SqlError(ErrorCodes.SIGNALLED, message);
  }

  static SqlError readOnly() {
    return new SqlError(
        ErrorCodes.READ_ONLY_TRANSACTION, "Cannot execute statement in a READ ONLY transaction");
  }

  static SqlError notLocked(Table table) {
    return new SqlError(
        ErrorCodes.NOT_LOCKED,
        "Table '" + table.name().name() + "' was not locked with LOCK TABLES");
  }

  static SqlError lockedForReading(Table table) {
    return new SqlError(
        ErrorCodes.LOCKED_FOR_READING,
        "Table '" + table.name().name() + "' was locked with a READ lock and can't be updated");
  }
}
