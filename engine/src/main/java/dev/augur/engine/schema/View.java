package dev.augur.engine.schema;

import java.util.List;

/**
 * A view.
 *
 * @param columns the names in its column list, if it has one
 * @param selectSql its query, in which tables without a database belong to {@code defaultDatabase}
 * @param definition the CREATE statement
 */
public record View(
    TableName name,
    List<String> columns,
    String selectSql,
    String defaultDatabase,
    boolean checkOption,
    String definition) {
  public View {
    columns = List.copyOf(columns);
  }
}
