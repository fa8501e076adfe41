package dev.augur.engine.ddl;

import dev.augur.engine.schema.Check;
import dev.augur.engine.schema.Index;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.trace.ErrorCodes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The clauses of one ALTER TABLE. As on the server, what they drop, change or rename is looked up
 * in the table as it was, whatever their order.
 */
final class Alteration {
  private final TableDraft table;
  private final Edit edit;

  Alteration(TableDraft table, Edit edit) {
    this.table = table;
    this.edit = edit;
  }

  void apply(List<TokenCursor> clauses) {
    List<TokenCursor> later = new ArrayList<>();
    for (TokenCursor clause : clauses) {
      if (clause.accept("DROP")) {
        drop(clause);
      } else if (clause.isAny("ADD", "CHANGE", "MODIFY", "ALTER", "RENAME", "CONVERT")) {
        later.add(clause);
      } else if (clause.accept("REMOVE", "PARTITIONING")) {
        table.partitionSql = "";
      } else if (!clause.isAny("FORCE", "ENABLE", "DISABLE")) {
        TableOptions.read(clause, table);
      }
    }
    // A new default is set on the column's new definition.
    later.sort(Comparator.comparing(clause -> clause.is("ALTER")));
    for (TokenCursor clause : later) {
      switch (clause.word()) {
        case "ADD" -> add(clause);
        case "CHANGE" -> change(clause, true);
        case "MODIFY" -> change(clause, false);
        case "ALTER" -> alter(clause);
        case "RENAME" -> rename(clause);
        default -> convert(clause);
      }
      if (clause.is("PARTITION")) {
        TableOptions.read(clause, table);
      }
      clause.expectEnd();
    }
    DefinitionExpressions.renameColumns(table);
  }

  private @Nullable ColumnDraft former(String name) {
    return table.columns.stream()
        .filter(column -> column.formerName.equalsIgnoreCase(name))
        .findFirst()
        .orElse(null);
  }

  private ColumnDraft existing(String name) {
    ColumnDraft column = former(name);
    int position = table.position(name);
    if (column == null && position < 0) {
      throw new SqlError(
          ErrorCodes.UNKNOWN_COLUMN,
          "Unknown column '" + name + "' in '" + table.name.name() + "'");
    }
    return column != null ? column : table.columns.get(position);
  }

  private void drop(TokenCursor clause) {
    if (clause.accept("PRIMARY", "KEY")) {
      table.dropIndex(Index.PRIMARY, false);
      return;
    }
    if (clause.is("PARTITION") || clause.is("SYSTEM", "VERSIONING") || clause.is("PERIOD", "FOR")) {
      throw clause.unexpected();
    }
    String kind =
        clause.accept("FOREIGN", "KEY")
            ? "FOREIGN"
            : clause.isAny("INDEX", "KEY", "CHECK", "CONSTRAINT", "COLUMN")
                ? clause.word()
                : "COLUMN";
    boolean ifPresent = clause.accept("IF", "EXISTS");
    String name = clause.name();
    boolean dropped =
        switch (kind) {
          case "COLUMN" -> dropColumn(name);
          case "INDEX", "KEY" -> table.indexes.remove(table.index(name));
          case "FOREIGN" -> table.foreignKeys.removeIf(key -> key.isNamed(name));
          default ->
              table.checks.removeIf(check -> check.name().equalsIgnoreCase(name))
                  || table.foreignKeys.removeIf(key -> key.isNamed(name))
                  || table.indexes.remove(table.index(name));
        };
    if (!dropped && !ifPresent) {
      throw TableDraft.cannotDrop(name);
    }
  }

  private boolean dropColumn(String name) {
    DefinitionExpressions.dropColumn(table, name);
    return table.columns.remove(former(name));
  }

  private void add(TokenCursor clause) {
    if (clause.is("PARTITION") || clause.is("SYSTEM", "VERSIONING")) {
      throw clause.unexpected();
    }
    if (KeyParser.read(clause, table, edit)) {
      return;
    }
    clause.accept("COLUMN");
    boolean ifAbsent = clause.accept("IF", "NOT", "EXISTS");
    for (TokenCursor element : clause.is("(") ? clause.group().split() : List.of(clause)) {
      if (ifAbsent && table.position(element.peekName()) >= 0) {
        element.rest();
      } else if (!KeyParser.read(element, table, edit)) {
        ColumnDraft column = ColumnParser.read(element, table, edit);
        table.columns.add(column);
        place(column, element);
      }
    }
  }

  private void change(TokenCursor clause, boolean renames) {
    clause.accept("COLUMN");
    boolean ifPresent = clause.accept("IF", "EXISTS");
    String name = renames ? clause.name() : clause.peekName();
    if (ifPresent && former(name) == null) {
      clause.rest();
      return;
    }
    ColumnDraft column = existing(name);
    if (table.dialect.isMariaDb()) {
      // A check written on a column bears its name, and goes with its definition.
      table.checks.removeIf(check -> check.name().equalsIgnoreCase(name));
    }
    column.redefine(ColumnParser.read(clause, table, edit).build(0));
    place(column, clause);
  }

  private void place(ColumnDraft column, TokenCursor clause) {
    if (clause.isAny("FIRST", "AFTER")) {
      table.columns.remove(column);
      if (clause.accept("FIRST")) {
        table.columns.add(0, column);
      } else {
        clause.skip();
        String name = clause.name();
        int position = table.position(name);
        table.columns.add(
            1 + (position >= 0 ? position : table.columns.indexOf(existing(name))), column);
      }
    }
  }

  private void alter(TokenCursor clause) {
    if (clause.acceptAny("INDEX", "KEY")) {
      clause.rest();
    } else if (clause.acceptAny("CHECK", "CONSTRAINT")) {
      String name = clause.name();
      boolean enforced = !clause.accept("NOT");
      clause.expect("ENFORCED");
      table.checks.replaceAll(
          check ->
              check.name().equalsIgnoreCase(name)
                  ? new Check(check.name(), check.sql(), enforced)
                  : check);
    } else {
      clause.accept("COLUMN");
      String name = clause.name();
      ColumnDraft column =
          table.position(name) < 0 ? existing(name) : table.columns.get(table.position(name));
      if (clause.accept("SET", "DEFAULT")) {
        column.defaultSql = ColumnParser.defaultValue(clause);
      } else if (clause.accept("DROP", "DEFAULT")) {
        column.defaultSql = null;
      } else {
        clause.expect("SET");
        column.invisible = clause.word().equals("INVISIBLE");
      }
    }
  }

  private void rename(TokenCursor clause) {
    if (clause.accept("COLUMN")) {
      ColumnDraft column = existing(clause.name());
      clause.expect("TO");
      column.name = clause.name();
    } else if (clause.acceptAny("INDEX", "KEY")) {
      String name = clause.name();
      IndexDraft index = table.index(name);
      if (index == null) {
        throw new SqlError(
            ErrorCodes.UNKNOWN_KEY,
            "Key '" + name + "' doesn't exist in table '" + table.name.name() + "'");
      }
      clause.expect("TO");
      index.name = clause.name();
      index.implicit = false;
    } else {
      clause.acceptAny("TO", "AS");
      table.rename(edit.readName(clause));
    }
  }

  private void convert(TokenCursor clause) {
    clause.expect("TO");
    TableOptions.read(clause, table);
    Collation collation = table.collation;
    for (ColumnDraft column : table.columns) {
      SqlType type = column.type;
      if (!type.collation().isBinary() && type.kind() == Kind.TEXT) {
        column.type =
            TypeParser.textFor(
                type.length() / type.collation().characterSet().maxBytes(), collation);
      } else if (!type.collation().isBinary()
          && Set.of(Kind.CHAR, Kind.VARCHAR, Kind.ENUM, Kind.SET).contains(type.kind())) {
        column.type = type.withCollation(collation, type.coercibility());
      }
    }
  }
}
