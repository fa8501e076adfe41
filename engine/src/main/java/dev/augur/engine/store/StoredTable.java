package dev.augur.engine.store;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.rows.Layout;
import dev.augur.engine.store.rows.TableRows;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A table in one state.
 *
 * @param rowsOmitted whether the trace left its initial rows out
 */
record StoredTable(
    Definition definition,
    TableRows rows,
    KeyCounter autoIncrement,
    KeyCounter rowIds,
    boolean rowsOmitted) {
  static StoredTable empty(Definition definition, long nextKey) {
    TableRows rows = new TableRows(definition.layout, 0, List::of);
    return new StoredTable(definition, rows, new KeyCounter(nextKey), new KeyCounter(1), false);
  }

  /** Each element of the source is a row's values. A hidden row id is its place in the list. */
  static TableRows rows(Layout layout, int size, Supplier<List<Value[]>> source) {
    return new TableRows(
        layout,
        size,
        () -> {
          List<Row> rows = new ArrayList<>(size);
          for (Value[] values : source.get()) {
            Value[] key =
                layout.table().clusteredIndex() == null
                    ? new Value[] {Value.of(rows.size() + 1L)}
                    : layout.clustered().columnsOf(values);
            rows.add(new Row(key, values, 0));
          }
          return rows;
        });
  }

  Table table() {
    return definition.table;
  }

  Layout layout() {
    return definition.layout;
  }

  StoredTable with(TableRows other) {
    return new StoredTable(definition, other, autoIncrement, rowIds, rowsOmitted);
  }

  void requireRows() {
    if (rowsOmitted) {
      throw new NotModelled("the rows of " + table() + ", which the trace leaves out");
    }
  }
}
