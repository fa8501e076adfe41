package dev.augur.predictor.conflict;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.FreshValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * In a table of names and values, such as {@code option_name} and {@code option_value}, the name is
 * part of the code, as a column's name is elsewhere.
 */
public final class KindOfRow {
  private static final java.util.regex.Pattern VARYING =
      java.util.regex.Pattern.compile("\\p{XDigit}*\\d\\p{XDigit}*");

  private KindOfRow() {}

  /** The positions of the columns whose values name a kind of row. */
  public static List<Integer> columnsOf(Table table) {
    if (table.columns().stream()
        .noneMatch(
            column ->
                column.name().regionMatches(true, column.name().length() - 5, "value", 0, 5))) {
      return List.of();
    }
    List<Integer> positions = new ArrayList<>();
    for (Column column : table.columns()) {
      String name = column.name().toLowerCase(Locale.ROOT);
      for (String suffix : List.of("key", "name")) {
        if (name.endsWith(suffix)
            && column.type().isString()
            && table.column(name.substring(0, name.length() - suffix.length()) + "value") != null) {
          positions.add(column.position());
        }
      }
    }
    return List.copyOf(positions);
  }

  /** The name without the ids and hashes that applications build into it. */
  public static String of(Value name) {
    return name.isNull() || FreshValues.looksRandom(name)
        ? "#"
        : VARYING.matcher(name.text()).replaceAll("#");
  }
}
