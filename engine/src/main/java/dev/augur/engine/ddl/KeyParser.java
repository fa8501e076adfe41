package dev.augur.engine.ddl;

import dev.augur.engine.schema.Check;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.trace.ErrorCodes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the indexes and constraints of a table. */
final class KeyParser {
  private KeyParser() {}

  /** Adds the index or constraint to the draft, if that is what comes next. */
  static boolean read(TokenCursor cursor, TableDraft table, Edit edit) {
    if (cursor.is("PERIOD", "FOR")) {
      throw new NotModelled("a table with a PERIOD");
    }
    boolean vector = cursor.is("VECTOR", "KEY") || cursor.is("VECTOR", "INDEX");
    if (!vector
        && !cursor.isAny(
            "CONSTRAINT",
            "PRIMARY",
            "UNIQUE",
            "KEY",
            "INDEX",
            "FULLTEXT",
            "SPATIAL",
            "FOREIGN",
            "CHECK")) {
      return false;
    }
    boolean constraintIfAbsent = cursor.is("CONSTRAINT", "IF");
    String constraint = constraintName(cursor);
    if (cursor.accept("CHECK")) {
      if (constraintIfAbsent
          && table.checks.stream().anyMatch(check -> check.name().equalsIgnoreCase(constraint))) {
        cursor.skip();
      } else {
        check(constraint, cursor, table);
      }
      return true;
    }
    String kind = cursor.isAny("KEY", "INDEX") ? "" : cursor.word();
    cursor.acceptAny("KEY", "INDEX");
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    String own = cursor.isAny("(", "USING") ? null : cursor.name();
    if (kind.equals("FOREIGN")) {
      String indexName = constraint != null ? constraint : own;
      String name = cursor.dialect().isMariaDb() ? indexName : constraint;
      ForeignKeyDraft key = references(name, cursor.names(), cursor, table, edit);
      if (!ifAbsent || table.foreignKeys.stream().noneMatch(other -> other.isNamed(name))) {
        table.add(key, indexName);
      }
      return true;
    }
    skipAlgorithm(cursor);
    IndexDraft index = index(own != null ? own : constraint, kind, cursor);
    if (!ifAbsent || table.index(index.name != null ? index.name : index.suggestedName()) == null) {
      table.indexes.add(index);
    }
    return true;
  }

  static @Nullable String constraintName(TokenCursor cursor) {
    if (!cursor.accept("CONSTRAINT")) {
      return null;
    }
    cursor.accept("IF", "NOT", "EXISTS");
    return cursor.isAny("PRIMARY", "UNIQUE", "FOREIGN", "CHECK", "REFERENCES")
        ? null
        : cursor.name();
  }

  static void skipAlgorithm(TokenCursor cursor) {
    if (cursor.acceptAny("USING", "TYPE")) {
      cursor.skip();
    }
  }

  /** Reads the parts in parentheses, and the options after them, which change nothing we model. */
  static IndexDraft index(@Nullable String name, String kind, TokenCursor cursor) {
    IndexDraft index = new IndexDraft(name, kind, List.of());
    TokenCursor parts = cursor.group();
    boolean special = !kind.isEmpty() && !index.isUnique();
    for (TokenCursor part : parts.split()) {
      if (part.is("(")) {
        special = true;
      } else {
        String column = part.name();
        int prefix = part.is("(") ? part.group().size() : 0;
        boolean descending =
            !part.accept("ASC") && part.accept("DESC") && cursor.dialect().hasDescendingKeys();
        index.parts.add(new IndexDraft.Part(new ColumnReference(column), prefix, descending));
        part.expectEnd();
      }
    }
    index.specialSql = special ? parts.textFrom(0) : null;
    cursor.rest();
    return index;
  }

  static void check(@Nullable String name, TokenCursor cursor, TableDraft table) {
    String condition = cursor.group().rest();
    cursor.accept("ENFORCED");
    table.checks.add(
        new Check(
            name != null ? name : table.nextCheckName(),
            condition,
            !cursor.accept("NOT", "ENFORCED")));
  }

  static ForeignKeyDraft references(
      @Nullable String name,
      List<String> columns,
      TokenCursor cursor,
      TableDraft table,
      Edit edit) {
    cursor.expect("REFERENCES");
    TableName parent = edit.readName(cursor, table.name.database());
    List<String> parentColumns = cursor.is("(") ? cursor.names() : columns;
    if (parentColumns.size() != columns.size() || columns.isEmpty()) {
      throw new SqlError(
          ErrorCodes.WRONG_FOREIGN_KEY, "Key reference and table reference don't match");
    }
    ForeignKeyDraft key =
        new ForeignKeyDraft(
            name, columns.stream().map(ColumnReference::new).toList(), parent, parentColumns);
    while (cursor.isAny("MATCH", "ON")) {
      if (cursor.accept("ON", "DELETE")) {
        key.onDelete = action(cursor);
      } else if (cursor.accept("ON", "UPDATE")) {
        key.onUpdate = action(cursor);
      } else {
        cursor.expect("MATCH");
        cursor.skip();
      }
    }
    return key;
  }

  private static ForeignKey.Action action(TokenCursor cursor) {
    if (cursor.accept("CASCADE")) {
      return ForeignKey.Action.CASCADE;
    } else if (cursor.accept("SET", "NULL")) {
      return ForeignKey.Action.SET_NULL;
    } else if (!cursor.accept("NO", "ACTION") && !cursor.accept("SET", "DEFAULT")) {
      cursor.expect("RESTRICT");
    }
    return ForeignKey.Action.RESTRICT;
  }
}
