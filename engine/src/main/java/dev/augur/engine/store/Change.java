package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row's insertion, update or deletion. An update that leaves a row as it was is no change.
 *
 * @param before null for an insertion
 * @param after null for a deletion. Its key differs if the update assigned another
 * @param assigned by an update, those that follow by themselves included; otherwise all columns
 */
public record Change(
    Table table, @Nullable Row before, @Nullable Row after, List<Column> assigned) {
  /** A change of the whole row. */
  public Change(Table table, @Nullable Row before, @Nullable Row after) {
    this(table, before, after, table.columns());
  }

  /** The row afterwards or, if there is none, before. */
  public Row row() {
    return requireNonNull(after == null ? before : after);
  }
}
