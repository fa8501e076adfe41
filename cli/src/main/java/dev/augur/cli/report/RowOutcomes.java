package dev.augur.cli.report;

import dev.augur.predictor.result.DamagedRow;
import dev.augur.trace.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A damaged row in words: as the race leaves it, and then as the serial orders do.
 *
 * @param caption such as "account where id = 1"
 */
public record RowOutcomes(String caption, List<After> outcomes) {
  /** The row after one order. */
  public record After(String order, String row) {}

  /** The rows that no serial order leaves so, if there are any: they show the damage alone. */
  public static List<DamagedRow> telling(List<DamagedRow> rows) {
    List<DamagedRow> unlike =
        rows.stream()
            .filter(
                row ->
                    row.serial().stream()
                        .noneMatch(one -> Objects.equals(one.cells(), row.raced())))
            .toList();
    return unlike.isEmpty() ? rows : unlike;
  }

  public static RowOutcomes of(DamagedRow row, boolean whole) {
    List<DamagedRow.Serial> serial = row.serial();
    if (serial.size() > 1
        && serial.stream()
            .allMatch(one -> Objects.equals(one.cells(), row.serial().get(0).cells()))) {
      String order =
          serial.get(0).order().endsWith(DamagedRow.Serial.STOPS)
              ? "one unit alone"
              : "every serial order";
      serial = List.of(new DamagedRow.Serial(order, serial.get(0).cells()));
    }
    List<After> outcomes = new ArrayList<>();
    List<Cell> first = serial.isEmpty() ? null : serial.get(0).cells();
    outcomes.add(new After("the race", words(row.columns(), row.raced(), first, whole)));
    for (DamagedRow.Serial one : serial) {
      outcomes.add(new After(one.order(), words(row.columns(), one.cells(), row.raced(), whole)));
    }
    String which = row.raced() == null ? ", a missing row" : first == null ? ", an extra row" : "";
    return new RowOutcomes(
        row.table() + (row.key().isEmpty() ? which : " where " + row.key()), outcomes);
  }

  private static String words(
      List<String> columns, @Nullable List<Cell> cells, @Nullable List<Cell> other, boolean whole) {
    if (cells == null) {
      return "no such row";
    }
    List<String> values = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      Cell cell = cells.get(index);
      values.add(
          columns.get(index)
              + " = "
              + (whole
                  ? ShortResponse.text(cell)
                  : ShortResponse.value(cell, other == null ? cell : other.get(index))));
    }
    return values.isEmpty() ? "the row is there" : String.join(", ", values);
  }
}
