package dev.augur.engine.schema;

import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a table's definition. */
final class TableSql {
  private TableSql() {}

  static String create(Table table, long nextAutoIncrement) {
    StringJoiner parts = new StringJoiner(",\n  ", " (\n  ", "\n)");
    List<Check> checks = new ArrayList<>(table.checks());
    for (Column column : table.columns()) {
      // MariaDB takes a column for JSON only if the check is written on it.
      Check json = Check.validJson(column.name());
      parts.add(column(column) + (checks.remove(json) ? " CHECK (" + json.sql() + ")" : ""));
    }
    table.indexes().forEach(index -> parts.add(index(table, index)));
    for (SpecialIndex index : table.specialIndexes()) {
      parts.add(
          (index.kind() + " KEY ").stripLeading()
              + Quoting.name(index.name())
              + " ("
              + index.partsSql()
              + ")");
    }
    table.foreignKeys().forEach(key -> parts.add(foreignKey(table, key)));
    for (Check check : checks) {
      parts.add(
          "CONSTRAINT "
              + Quoting.name(check.name())
              + " CHECK ("
              + check.sql()
              + ")"
              + (check.enforced() ? "" : " NOT ENFORCED"));
    }
    Table.Options options = table.options();
    return (options.temporary() ? "CREATE TEMPORARY TABLE " : "CREATE TABLE ")
        + Quoting.name(table.name().name())
        + parts
        + " ENGINE="
        + options.engine()
        + (nextAutoIncrement > 1 ? " AUTO_INCREMENT=" + nextAutoIncrement : "")
        + " DEFAULT CHARSET="
        + options.collation().characterSet().name()
        + " COLLATE="
        + options.collation()
        + (options.partitionSql().isEmpty() ? "" : "\n" + options.partitionSql());
  }

  private static String column(Column column) {
    StringJoiner words =
        new StringJoiner(" ").add(Quoting.name(column.name())).add(column.type().sql());
    Column.Generated generated = column.generated();
    if (generated != null) {
      words
          .add("GENERATED ALWAYS AS (" + generated.sql() + ")")
          .add(generated.stored() ? "STORED" : "VIRTUAL");
    }
    if (!column.nullable()) {
      words.add("NOT NULL");
    } else if (generated == null) {
      words.add("NULL");
    }
    if (column.defaultSql() != null) {
      words.add("DEFAULT " + column.defaultSql());
    }
    if (column.onUpdateSql() != null) {
      words.add("ON UPDATE " + column.onUpdateSql());
    }
    return words
        + (column.autoIncrement() ? " AUTO_INCREMENT" : "")
        + (column.invisible() ? " INVISIBLE" : "");
  }

  private static String index(Table table, Index index) {
    StringJoiner parts = new StringJoiner(",", " (", ")");
    for (int part = 0; part < index.columns().size(); part++) {
      int prefix = index.prefixLengths().get(part);
      parts.add(
          Quoting.name(table.columns().get(index.columns().get(part)).name())
              + (prefix == 0 ? "" : "(" + prefix + ")")
              + (index.descending().get(part) ? " DESC" : ""));
    }
    return (index.isPrimary()
            ? "PRIMARY KEY"
            : (index.unique() ? "UNIQUE KEY " : "KEY ") + Quoting.name(index.name()))
        + parts;
  }

  private static String foreignKey(Table table, ForeignKey key) {
    boolean local = key.parent().database().equals(table.name().database());
    return "CONSTRAINT "
        + Quoting.name(key.name())
        + " FOREIGN KEY "
        + names(key.columns().stream().map(position -> table.columns().get(position).name()))
        + " REFERENCES "
        + (local ? Quoting.name(key.parent().name()) : key.parent().sql())
        + " "
        + names(key.parentColumns().stream())
        + action(" ON DELETE ", key.onDelete())
        + action(" ON UPDATE ", key.onUpdate());
  }

  private static String names(Stream<String> names) {
    return names.map(Quoting::name).collect(Collectors.joining(",", "(", ")"));
  }

  private static String action(String event, ForeignKey.Action action) {
    return action == ForeignKey.Action.RESTRICT ? "" : event + action.name().replace('_', ' ');
  }
}
