package dev.augur.predictor.infer;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.predictor.unit.Parents;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which table a column points to, by a declared foreign key or by the naming that ORMs use in its
 * place.
 */
public final class References {
  private static final Pattern HOLDER =
      Pattern.compile(
          "(?i)(locked|claimed|taken|picked|reserved|held|leased)_?by|owner|holder$|leader|worker");

  private References() {}

  /** The table whose one-column key the column holds, if there is one. */
  public static @Nullable Table parentOf(Table child, Column column, Catalog catalog) {
    return Parents.find(child, column, catalog);
  }

  static boolean isKeyOf(Table table, Column column) {
    return column.equals(table.keyColumn());
  }

  /** Whether the column tells apart the rows that agree on the rest of a unique key. */
  static boolean endsUniqueKey(Expression.ColumnRef column) {
    return column.access().table().indexes().stream()
        .anyMatch(
            index ->
                index.unique()
                    && index.columns().get(index.columns().size() - 1)
                        == column.column().position());
  }

  /** Whether the column ends a unique key, and is not named as one that holds another row's. */
  static boolean namesItsOwnRow(Expression.ColumnRef column) {
    return isKeyOf(column.access().table(), column.column())
        || (endsUniqueKey(column) && !looksLikeKey(column.column()));
  }

  /** Whether the column is its table's key, or is named as one that holds another's. */
  static boolean holdsKeys(Expression.ColumnRef column) {
    return looksLikeKey(column.column()) || isKeyOf(column.access().table(), column.column());
  }

  /** Whether the column is named as one that says which process has taken the row. */
  public static boolean namesHolder(Column column) {
    return column.type().isString() && HOLDER.matcher(column.name()).find();
  }

  public static boolean looksLikeKey(Column column) {
    String name = column.name();
    return name.toLowerCase(Locale.ROOT).endsWith("_id")
        || name.endsWith("Id")
        || name.endsWith("ID");
  }
}
