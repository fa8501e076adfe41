package dev.augur.predictor.result;

import dev.augur.trace.Cell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row as a race leaves it, beside the same row as each serial order leaves it.
 *
 * @param key such as {@code id = 1}; empty if the table has none
 * @param columns those that are worth showing
 * @param raced a cell for each of {@code columns}, or null if the race leaves no such row
 */
public record DamagedRow(
    String table,
    String key,
    List<String> columns,
    @Nullable List<Cell> raced,
    List<Serial> serial) {
  public DamagedRow {
    columns = List.copyOf(columns);
    serial = List.copyOf(serial);
  }

  /**
   * The row after one serial order.
   *
   * @param order such as "A, then B"
   * @param cells null if that order leaves no such row
   */
  public record Serial(String order, @Nullable List<Cell> cells) {
    /** Ends the name of an order in which the second unit is taken to write nothing. */
    public static final String STOPS = " stops at its check";
  }
}
