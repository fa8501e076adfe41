package dev.augur.engine.ddl;

import dev.augur.engine.ddl.SchemaChange.Effect;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.trace.ErrorCodes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The catalog while one statement changes it. */
final class Edit {
  private final @Nullable String currentDatabase;
  private final List<Effect> effects = new ArrayList<>();
  private Catalog catalog;
  private boolean temporary;

  Edit(Catalog catalog, @Nullable String currentDatabase) {
    this.catalog = catalog;
    this.currentDatabase = currentDatabase;
  }

  Catalog catalog() {
    return catalog;
  }

  void set(Catalog changed) {
    catalog = changed;
  }

  void set(Catalog changed, Effect effect) {
    catalog = changed;
    effects.add(effect);
  }

  void markTemporary() {
    temporary = true;
  }

  boolean isTemporary() {
    return temporary;
  }

  SchemaChange finish() {
    return new SchemaChange(catalog, effects, temporary);
  }

  String currentDatabase() {
    if (currentDatabase == null) {
      throw new SqlError(ErrorCodes.NO_DATABASE, "No database selected");
    }
    return currentDatabase;
  }

  /** The current database, or the fallback if there is none. */
  String currentDatabase(String fallback) {
    return currentDatabase == null ? fallback : currentDatabase;
  }

  TableName readName(TokenCursor cursor) {
    String first = cursor.name();
    return cursor.accept(".")
        ? catalog.name(first, cursor.name())
        : catalog.name(currentDatabase(), first);
  }

  /** Reads a name that, without a database, is in the given one. */
  TableName readName(TokenCursor cursor, String database) {
    String first = cursor.name();
    return cursor.accept(".") ? catalog.name(first, cursor.name()) : catalog.name(database, first);
  }

  boolean exists(TableName name) {
    return catalog.table(name) != null
        || catalog.view(name) != null
        || catalog.unreadable().containsKey(name);
  }

  /** The table, or null if it is one that is not modelled. */
  @Nullable Table existing(TableName name) {
    if (!exists(name)) {
      throw missing(ErrorCodes.NO_SUCH_TABLE, name);
    }
    return catalog.table(name);
  }

  /** What is in a database that was not recorded may well exist. */
  RuntimeException missing(int code, TableName name) {
    return catalog.databases().containsKey(name.database())
        ? new SqlError(code, "Table '" + name + "' doesn't exist")
        : unrecorded(name);
  }

  static NotModelled unrecorded(TableName name) {
    return new NotModelled("the database " + name.database() + ", which was not recorded");
  }

  static SqlError taken(TableName name) {
    return new SqlError(ErrorCodes.TABLE_EXISTS, "Table '" + name.name() + "' already exists");
  }

  void drop(TableName name) {
    Table table = catalog.table(name);
    if (catalog.view(name) != null) {
      set(catalog.without(name));
    } else {
      set(
          catalog.without(name),
          new SchemaChange.Dropped(name, table != null && table.options().temporary()));
    }
  }

  void lose(TableName name, String reason) {
    set(catalog.withUnreadable(name, reason), new SchemaChange.Lost(name, reason));
  }

  /** Replaces the table by what its draft builds, which is returned. */
  Table replace(Table before, TableDraft draft) {
    Table after = draft.build();
    if (!after.name().equals(before.name()) && exists(after.name())) {
      throw taken(after.name());
    }
    List<Integer> sources = draft.columns.stream().map(column -> column.source).toList();
    set(
        catalog.without(before.name()).with(after),
        new SchemaChange.Altered(before, after, sources, draft.setsAutoIncrement));
    return after;
  }
}
