package dev.augur.confirm.copy;

import dev.augur.trace.Cell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one row differs between two states.
 *
 * @param before null for a new row
 * @param after null for a deleted row
 */
public record RowChange(
    CopiedTable table, List<Cell> key, @Nullable List<Cell> before, @Nullable List<Cell> after) {
  RowChange reversed() {
    return new RowChange(table, key, /* before= */ after, /* after= */ before);
  }
}
