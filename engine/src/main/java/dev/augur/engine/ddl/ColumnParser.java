package dev.augur.engine.ddl;

import dev.augur.engine.schema.Check;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.trace.text.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a column's definition. The keys and checks written on it go to the table's draft. */
final class ColumnParser {
  private final TokenCursor cursor;
  private final TableDraft table;
  private final Edit edit;
  private final ColumnDraft column;
  private final TypeParser type;
  private boolean saysNull;
  private boolean primary;
  private boolean unique;
  private boolean checked;

  private ColumnParser(TokenCursor cursor, TableDraft table, Edit edit) {
    this.cursor = cursor;
    this.table = table;
    this.edit = edit;
    column = new ColumnDraft(cursor.name());
    type = new TypeParser(cursor);
  }

  /** Reads up to the end, or up to the FIRST or AFTER of an ALTER TABLE. */
  static ColumnDraft read(TokenCursor cursor, TableDraft table, Edit edit) {
    return new ColumnParser(cursor, table, edit).read();
  }

  private ColumnDraft read() {
    if (type.is("SERIAL")) {
      serial();
    }
    while (!cursor.atEnd() && !cursor.isAny("FIRST", "AFTER")) {
      if (!type.readAttribute(cursor) && !readValueAttribute() && !readConstraint()) {
        skipHarmless();
      }
    }
    column.type = type.resolve(table.collation);
    if (primary || unique) {
      table.indexes.add(
          new IndexDraft(null, primary ? Index.PRIMARY : "UNIQUE", List.of(column.name)));
    }
    if (type.is("JSON") && cursor.dialect().isMariaDb() && !checked) {
      table.checks.add(Check.validJson(column.name));
    }
    String explicit = cursor.dialect().variable("explicit_defaults_for_timestamp", "ON");
    if (type.is("TIMESTAMP")
        && (explicit.equals("OFF") || explicit.equals("0"))
        && !saysNull
        && column.generated == null) {
      implyTimestampDefaults();
    }
    return column;
  }

  private void serial() {
    column.nullable = false;
    column.autoIncrement = true;
    unique = true;
  }

  private void implyTimestampDefaults() {
    column.nullable = false;
    boolean first =
        table.columns.stream()
            .takeWhile(other -> !other.name.equalsIgnoreCase(column.name))
            .noneMatch(other -> other.type.kind() == Kind.TIMESTAMP);
    if (column.defaultSql == null && first && column.onUpdateSql == null) {
      column.defaultSql = "CURRENT_TIMESTAMP(" + column.type.scale() + ")";
      column.onUpdateSql = column.defaultSql;
    } else if (column.defaultSql == null) {
      column.defaultSql = "'0000-00-00 00:00:00'";
    }
  }

  private boolean readValueAttribute() {
    if (cursor.accept("NOT", "NULL")) {
      column.nullable = false;
    } else if (cursor.accept("NULL")) {
      column.nullable = true;
      saysNull = true;
    } else if (cursor.accept("DEFAULT")) {
      column.defaultSql = defaultValue(cursor);
    } else if (cursor.accept("ON", "UPDATE")) {
      defaultValue(cursor);
      column.onUpdateSql = "CURRENT_TIMESTAMP(" + type.resolve(table.collation).scale() + ")";
    } else if (cursor.accept("AUTO_INCREMENT")) {
      column.autoIncrement = true;
      column.nullable = false;
    } else if (cursor.accept("SERIAL", "DEFAULT", "VALUE")) {
      serial();
    } else if (cursor.accept("GENERATED", "ALWAYS", "AS") || cursor.accept("AS")) {
      column.generated =
          new Column.Generated(cursor.group().rest(), cursor.acceptAny("STORED", "PERSISTENT"));
    } else if (cursor.accept("INVISIBLE")) {
      column.invisible = true;
    } else {
      return false;
    }
    return true;
  }

  private boolean readConstraint() {
    if (cursor.accept("PRIMARY", "KEY") || cursor.accept("KEY")) {
      primary = true;
    } else if (cursor.accept("UNIQUE", "KEY") || cursor.accept("UNIQUE")) {
      unique = true;
    } else if (cursor.isAny("CONSTRAINT", "CHECK", "REFERENCES")) {
      String name = KeyParser.constraintName(cursor);
      Dialect dialect = cursor.dialect();
      if (cursor.accept("CHECK")) {
        checked = true;
        KeyParser.check(dialect.isMariaDb() ? column.name : name, cursor, table);
      } else {
        ForeignKeyDraft key = KeyParser.references(name, List.of(column.name), cursor, table, edit);
        // Older servers parse a REFERENCES on a column and then ignore it.
        if (dialect.version() >= (dialect.isMariaDb() ? 100_500 : 90_000)) {
          table.add(key, name);
        }
      }
    } else {
      return false;
    }
    return true;
  }

  private void skipHarmless() {
    if (cursor.acceptAny(
        "COMMENT", "COLUMN_FORMAT", "STORAGE", "SRID", "REF_SYSTEM_ID", "ENGINE_ATTRIBUTE")) {
      cursor.accept("=");
      cursor.skip();
    } else if (!cursor.acceptAny("VIRTUAL", "VISIBLE", "COMPRESSED")) {
      throw cursor.unexpected();
    }
  }

  /** Reads a literal, a call or an expression in parentheses. Null stands for NULL. */
  static @Nullable String defaultValue(TokenCursor cursor) {
    if (cursor.accept("NULL")) {
      return null;
    }
    int start = cursor.position();
    cursor.acceptAny("-", "+", "~", "!");
    cursor.accept("NEXT", "VALUE", "FOR");
    boolean named = cursor.is(Token.Kind.WORD) || cursor.is(Token.Kind.QUOTED_NAME);
    cursor.skip();
    if (named
        && (cursor.accept(".")
            || cursor.is("(")
            || cursor.is(Token.Kind.HEX)
            || cursor.is(Token.Kind.BITS))) {
      cursor.skip();
    }
    while (cursor.is(Token.Kind.STRING)) {
      cursor.skip();
    }
    return cursor.textFrom(start);
  }
}
