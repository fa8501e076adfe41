package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.State;
import dev.augur.trace.Cell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row, with the columns that are worth showing. */
record ShownRow(Table table, Row row, List<Column> columns) {
  @Nullable Row in(State state) {
    return state.row(table.name(), row.key());
  }

  @Nullable List<Cell> cellsIn(State state) {
    Row there = in(state);
    return there == null
        ? null
        : columns.stream()
            .map(column -> column.type().toCell(there.values()[column.position()]))
            .toList();
  }

  /** The first column of one version of the row. */
  String valueIn(@Nullable Row version) {
    return version == null
        ? "no row"
        : Narration.value(version.values()[columns.get(0).position()]);
  }

  /** Such as "jar.coins ends as 70 where id = 1". */
  String endsAs(@Nullable Row version) {
    String key = Narration.key(table, row);
    return table.name().name()
        + "."
        + columns.get(0).name()
        + " ends as "
        + valueIn(version)
        + (key.isEmpty() ? "" : " where " + key);
  }
}
