package dev.augur.engine.ddl;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Routine;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.trace.Database;
import dev.augur.trace.Server;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the catalog of a trace's start, and follows the statements that change it. */
public final class Ddl {
  private Ddl() {}

  /** The catalog of a snapshot. A table that cannot be read is in {@link Catalog#unreadable}. */
  public static Catalog catalog(Server server, List<Database> databases) {
    Catalog catalog = new Catalog(Dialect.of(server));
    // The server writes its definitions with backslash escapes in every mode.
    Dialect dialect = catalog.dialect().withSqlMode("");
    for (Database database : databases) {
      catalog = catalog.withDatabase(database.name(), Collation.named(database.collation()));
      for (Database.Table table : database.tables()) {
        catalog =
            define(
                catalog, dialect, catalog.name(database.name(), table.name()), table.definition());
      }
      for (Database.StoredObject object : database.objects()) {
        TableName name = catalog.name(database.name(), object.name());
        catalog =
            switch (object.kind()) {
              case VIEW -> define(catalog, dialect, name, object.definition());
              case TRIGGER -> defineTrigger(catalog, dialect, name, object.definition());
              case PROCEDURE, FUNCTION, EVENT ->
                  catalog.with(
                      new Routine(
                          Routine.Kind.valueOf(object.kind().name()), name, object.definition()));
            };
      }
    }
    return catalog;
  }

  private static Catalog define(Catalog catalog, Dialect dialect, TableName name, String sql) {
    try {
      Catalog defined = apply(catalog, name.database(), sql, dialect).catalog();
      return new Edit(defined, null).exists(name)
          ? defined
          : catalog.withUnreadable(name, "a definition of something else");
    } catch (NotModelled | SqlError failure) {
      return catalog.withUnreadable(name, requireNonNull(failure.getMessage()));
    }
  }

  /** A trigger that cannot be read may be on any table of its database. */
  private static Catalog defineTrigger(
      Catalog catalog, Dialect dialect, TableName name, String sql) {
    try {
      return apply(catalog, name.database(), sql, dialect).catalog();
    } catch (SqlError onTableThatWasLeftOut) {
      return catalog;
    } catch (NotModelled unknown) {
      Catalog rest = catalog;
      for (Table table : catalog.tables()) {
        if (table.name().database().equals(name.database())) {
          rest =
              rest.withUnreadable(
                  table.name(), "the trigger " + name + ", whose definition cannot be read");
        }
      }
      return rest;
    }
  }

  /**
   * Applies one CREATE, ALTER, DROP, RENAME or TRUNCATE statement.
   *
   * @throws SqlError if it names something that is missing, or that exists already
   * @throws NotModelled if it is not known which tables it changes
   */
  public static SchemaChange apply(Catalog catalog, @Nullable String currentDatabase, String sql) {
    return apply(catalog, currentDatabase, sql, catalog.dialect());
  }

  /** Applies a statement of a session that has its own {@code sql_mode}. */
  public static SchemaChange apply(
      Catalog catalog, @Nullable String currentDatabase, String sql, Dialect dialect) {
    TokenCursor cursor = TokenCursor.of(sql, dialect);
    Edit edit = new Edit(catalog, currentDatabase);
    if (cursor.accept("CREATE")) {
      create(cursor, edit, cursor.accept("OR", "REPLACE"), sql);
    } else if (cursor.accept("ALTER")) {
      alter(cursor, edit, sql);
    } else if (cursor.accept("DROP")) {
      drop(cursor, edit);
    } else if (cursor.accept("TRUNCATE")) {
      TableStatements.truncate(cursor, edit);
    } else if (cursor.accept("RENAME", "TABLE") || cursor.accept("RENAME", "TABLES")) {
      TableStatements.rename(cursor, edit);
    } else if (!cursor.accept("RENAME", "USER")) {
      throw cursor.unexpected();
    }
    return edit.finish();
  }

  /** A column that the query of a {@code CREATE TABLE ... SELECT} gives. */
  public record SelectedColumn(String name, SqlType type, @Nullable String defaultSql) {}

  /** The table of a {@code CREATE TEMPORARY TABLE ... SELECT}, from the text before its query. */
  public static Table temporaryTable(
      Catalog catalog,
      @Nullable String currentDatabase,
      String head,
      List<SelectedColumn> selected,
      Dialect dialect) {
    TokenCursor cursor = TokenCursor.of(head, dialect.withSqlMode(""));
    cursor.expect("CREATE", "TEMPORARY", "TABLE");
    return TableStatements.temporary(cursor, new Edit(catalog, currentDatabase), selected);
  }

  private static void create(TokenCursor cursor, Edit edit, boolean replace, String sql) {
    StoredObjects.skipCharacteristics(cursor);
    if (cursor.accept("TEMPORARY")) {
      edit.markTemporary();
    }
    if (cursor.accept("TABLE")) {
      TableStatements.create(cursor, edit, replace);
    } else if (cursor.acceptAny("DATABASE", "SCHEMA")) {
      DatabaseStatements.create(cursor, edit, replace);
    } else if (cursor.isAny("INDEX", "UNIQUE", "FULLTEXT", "SPATIAL", "VECTOR")) {
      TableStatements.createIndex(cursor, edit, replace);
    } else if (!cursor.isAny("USER", "ROLE")) {
      StoredObjects.create(cursor, edit, replace, sql);
    }
  }

  private static void alter(TokenCursor cursor, Edit edit, String sql) {
    StoredObjects.skipCharacteristics(cursor);
    cursor.accept("ONLINE");
    boolean ignore = cursor.accept("IGNORE");
    if (cursor.accept("TABLE")) {
      TableStatements.alter(cursor, edit, ignore);
    } else if (cursor.acceptAny("DATABASE", "SCHEMA")) {
      DatabaseStatements.alter(cursor, edit);
    } else if (cursor.is("VIEW")) {
      StoredObjects.create(cursor, edit, true, sql.replaceFirst("(?i)ALTER", "CREATE"));
    } else if (!cursor.isAny("USER", "PROCEDURE", "FUNCTION", "EVENT", "SEQUENCE")) {
      throw cursor.unexpected();
    }
  }

  private static void drop(TokenCursor cursor, Edit edit) {
    if (cursor.accept("TEMPORARY")) {
      edit.markTemporary();
    }
    if (cursor.acceptAny("TABLE", "TABLES", "VIEW")) {
      TableStatements.drop(cursor, edit);
    } else if (cursor.acceptAny("DATABASE", "SCHEMA")) {
      DatabaseStatements.drop(cursor, edit);
    } else if (cursor.accept("INDEX")) {
      TableStatements.dropIndex(cursor, edit);
    } else if (!cursor.isAny("USER", "ROLE")) {
      StoredObjects.drop(cursor, edit);
    }
  }
}
