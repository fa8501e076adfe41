package dev.augur.engine.ddl;

import dev.augur.engine.schema.Check;
import dev.augur.engine.schema.Column;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Keeps the expressions in a table's definition true when its columns are renamed or dropped. */
final class DefinitionExpressions {
  private DefinitionExpressions() {}

  static void renameColumns(TableDraft table) {
    Map<String, String> renamed = table.renamedColumns();
    if (renamed.isEmpty()) {
      return;
    }
    table.checks.replaceAll(
        check -> {
          String name =
              table.dialect.isMariaDb()
                  ? renamed.getOrDefault(check.name().toLowerCase(Locale.ROOT), check.name())
                  : check.name();
          return new Check(name, rewrite(check.sql(), renamed), check.enforced());
        });
    for (ColumnDraft column : table.columns) {
      if (column.generated != null) {
        column.generated =
            new Column.Generated(
                rewrite(column.generated.sql(), renamed), column.generated.stored());
      }
      if (column.defaultSql != null) {
        column.defaultSql = rewrite(column.defaultSql, renamed);
      }
    }
    for (IndexDraft index : table.indexes) {
      if (index.specialSql != null) {
        index.specialSql = rewrite(index.specialSql, renamed);
      }
    }
  }

  /** Drops the checks on the column, and takes it out of FULLTEXT and SPATIAL indexes. */
  static void dropColumn(TableDraft table, String name) {
    table.checks.removeIf(check -> mentions(check.sql(), name));
    for (IndexDraft index : table.indexes) {
      if (index.specialSql != null) {
        index.specialSql =
            TokenCursor.of(index.specialSql, Dialect.MYSQL).split().stream()
                .map(TokenCursor::rest)
                .filter(part -> !mentions(part, name))
                .collect(Collectors.joining(","));
      }
    }
    table.indexes.removeIf(index -> "".equals(index.specialSql));
  }

  private static boolean mentions(String sql, String column) {
    return ColumnMentions.in(sql).stream().anyMatch(token -> token.name().equalsIgnoreCase(column));
  }

  private static String rewrite(String sql, Map<String, String> renamed) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Token token : ColumnMentions.in(sql)) {
      String name = renamed.get(token.name().toLowerCase(Locale.ROOT));
      if (name != null) {
        text.append(sql, copied, token.start()).append(Quoting.name(name));
        copied = token.end();
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }
}
