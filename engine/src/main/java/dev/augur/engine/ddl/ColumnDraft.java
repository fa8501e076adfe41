package dev.augur.engine.ddl;

import dev.augur.engine.schema.Column;
import dev.augur.engine.value.SqlType;
import org.jspecify.annotations.Nullable;

/** A column that is being defined or changed. Indexes hold it by identity, so it may be renamed. */
final class ColumnDraft {
  String name;
  SqlType type = SqlType.NULL;
  boolean nullable = true;
  @Nullable String defaultSql;
  @Nullable String onUpdateSql;
  Column.@Nullable Generated generated;
  boolean autoIncrement;
  boolean invisible;

  /** Its position before the statement, or -1. */
  int source = -1;

  /** Its name before the statement, or nothing. */
  String formerName = "";

  ColumnDraft(String name) {
    this.name = name;
  }

  ColumnDraft(Column column) {
    name = column.name();
    source = column.position();
    formerName = name;
    redefine(column);
  }

  void redefine(Column column) {
    name = column.name();
    type = column.type();
    nullable = column.nullable();
    defaultSql = column.defaultSql();
    onUpdateSql = column.onUpdateSql();
    generated = column.generated();
    autoIncrement = column.autoIncrement();
    invisible = column.invisible();
  }

  Column build(int position) {
    return new Column(
        name,
        position,
        type,
        nullable,
        defaultSql,
        onUpdateSql,
        generated,
        autoIncrement,
        invisible);
  }
}
