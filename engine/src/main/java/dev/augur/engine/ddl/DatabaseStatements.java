package dev.augur.engine.ddl;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Table;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.SqlError;
import dev.augur.trace.ErrorCodes;
import java.util.stream.Stream;

/** CREATE, ALTER and DROP DATABASE. */
final class DatabaseStatements {
  private DatabaseStatements() {}

  static void create(TokenCursor cursor, Edit edit, boolean replace) {
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    String name = cursor.dialect().foldName(cursor.name());
    if (replace) {
      drop(edit, name);
    }
    if (!edit.catalog().databases().containsKey(name)) {
      edit.set(
          edit.catalog().withDatabase(name, collation(cursor, cursor.dialect().serverCollation())));
    } else if (!ifAbsent) {
      throw new SqlError(
          ErrorCodes.DATABASE_EXISTS, "Can't create database '" + name + "'; database exists");
    }
  }

  static void alter(TokenCursor cursor, Edit edit) {
    boolean unnamed = cursor.isAny("DEFAULT", "CHARACTER", "CHARSET", "COLLATE");
    String name = cursor.dialect().foldName(unnamed ? edit.currentDatabase() : cursor.name());
    Collation before = edit.catalog().databases().get(name);
    if (before != null) {
      edit.set(edit.catalog().withDatabase(name, collation(cursor, before)));
    }
  }

  /** A database that the catalog lacks may be one that was not recorded, so that is no error. */
  static void drop(TokenCursor cursor, Edit edit) {
    cursor.accept("IF", "EXISTS");
    drop(edit, cursor.dialect().foldName(cursor.name()));
  }

  private static void drop(Edit edit, String name) {
    Catalog before = edit.catalog();
    Stream.concat(
            before.tables().stream().filter(table -> !table.options().temporary()).map(Table::name),
            before.unreadable().keySet().stream())
        .filter(table -> table.database().equals(name))
        .forEach(edit::drop);
    edit.set(edit.catalog().withoutDatabase(name));
  }

  private static Collation collation(TokenCursor cursor, Collation inherited) {
    CollationClause clause = new CollationClause();
    while (!cursor.atEnd()) {
      if (!clause.read(cursor)) {
        cursor.skip();
      }
    }
    return clause.resolve(inherited, cursor.dialect());
  }
}
