package dev.augur.engine.store;

import dev.augur.engine.ddl.SchemaChange;
import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.TableRows;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Carries a table's rows over to its new definition. */
final class TableRebuild {
  private final SchemaChange.Altered altered;
  private final StoredTable before;
  private final Definition definition;
  private final Columns converted;
  private final Columns added;
  private long highestKey;

  TableRebuild(
      SchemaChange.Altered altered, StoredTable before, Evaluator evaluator, Dialect dialect) {
    this.altered = altered;
    this.before = before;
    definition = new Definition(altered.after(), dialect);
    converted = new Columns(evaluator, dialect, definition);
    added = new Columns(evaluator, dialect.lenient(), definition);
  }

  StoredTable run() {
    Table table = definition.table;
    boolean keepsRowIds = before.table().clusteredIndex() == null;
    List<Row> rows = new ArrayList<>(before.rows().size());
    for (Row row : before.rows()) {
      Value[] values = convert(row.values());
      Value[] key =
          table.clusteredIndex() != null
              ? definition.layout.clustered().columnsOf(values)
              : keepsRowIds ? row.key() : new Value[] {Value.of(rows.size() + 1L)};
      rows.add(new Row(key, values, row.writer()));
    }
    definition.layout.indexes().forEach(index -> requireUnique(index, rows));
    long nextKey =
        altered.setsAutoIncrement()
            ? table.options().autoIncrement()
            : before.autoIncrement().next();
    return new StoredTable(
        definition,
        new TableRows(definition.layout, rows.size(), () -> rows),
        new KeyCounter(Math.max(nextKey, highestKey + 1)),
        new KeyCounter(keepsRowIds ? before.rowIds().next() : rows.size() + 1L),
        before.rowsOmitted());
  }

  private Value[] convert(Value[] old) {
    Value[] values = new Value[definition.table.columns().size()];
    for (Column column : definition.table.columns()) {
      int position = altered.sourceColumns().get(column.position());
      Value value = position < 0 ? null : old[position];
      if (column.autoIncrement() && (value == null || value.isNull())) {
        value = Value.of(highestKey + 1);
      } else if (value != null) {
        SqlType type = before.table().columns().get(position).type();
        boolean fits = type.equals(column.type()) && (column.nullable() || !value.isNull());
        value = fits ? value : converted.stored(column, value, type, false);
      }
      if (value != null) {
        values[column.position()] = value;
        highestKey = column.autoIncrement() ? Math.max(highestKey, value.toLong()) : highestKey;
      }
    }
    added.fillDefaults(values);
    added.generate(values);
    return values;
  }

  private static void requireUnique(KeyOrder index, List<Row> rows) {
    if (index.isUnique()) {
      Set<Value[]> seen = new TreeSet<>(index);
      for (Row row : rows) {
        Value[] columns = index.columnsOf(row.values());
        if (index.isUniqueFor(columns) && !seen.add(columns)) {
          throw Errors.duplicate(index, row);
        }
      }
    }
  }
}
