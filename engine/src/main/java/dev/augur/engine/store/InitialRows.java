package dev.augur.engine.store;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Routine;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.View;
import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Converts between a trace's snapshot and a state. */
final class InitialRows {
  private InitialRows() {}

  static StoredTable load(Table table, Dialect dialect, Database.Table recorded) {
    Definition definition = new Definition(table, dialect);
    int size = recorded.rows().size();
    return new StoredTable(
        definition,
        StoredTable.rows(definition.layout, size, () -> decode(definition, dialect, recorded)),
        new KeyCounter(Math.max(table.options().autoIncrement(), highestKey(table, recorded) + 1)),
        new KeyCounter(size + 1L),
        recorded.rowsOmitted());
  }

  private static long highestKey(Table table, Database.Table recorded) {
    Column column = table.autoIncrementColumn();
    int cell = column == null ? -1 : cellOf(column, recorded);
    long highest = 0;
    // The definition has the counter unless it was written by hand.
    if (cell >= 0 && table.options().autoIncrement() <= 1) {
      for (List<Cell> row : recorded.rows()) {
        highest = Math.max(highest, Value.of(row.get(cell)).toLong());
      }
    }
    return highest;
  }

  private static int cellOf(Column column, Database.Table recorded) {
    for (int cell = 0; cell < recorded.columns().size(); cell++) {
      if (recorded.columns().get(cell).equalsIgnoreCase(column.name())) {
        return cell;
      }
    }
    return -1;
  }

  private static List<Value[]> decode(
      Definition definition, Dialect dialect, Database.Table recorded) {
    List<Column> columns = definition.table.columns();
    int[] cells = columns.stream().mapToInt(column -> cellOf(column, recorded)).toArray();
    Columns missing = new Columns(Evaluator.withoutStore(List.of()), dialect.lenient(), definition);
    List<Value[]> rows = new ArrayList<>(recorded.rows().size());
    for (List<Cell> row : recorded.rows()) {
      Value[] values = new Value[cells.length];
      boolean complete = true;
      for (int at = 0; at < cells.length; at++) {
        if (cells[at] >= 0) {
          values[at] = columns.get(at).type().fromCell(row.get(cells[at]));
        } else {
          complete = false;
        }
      }
      if (!complete) {
        missing.fillDefaults(values);
        missing.generate(values);
      }
      rows.add(values);
    }
    return rows;
  }

  static List<Database> save(State state, Function<Table, Iterable<Row>> keep) {
    Catalog catalog = state.catalog();
    List<Database> databases = new ArrayList<>();
    catalog
        .databases()
        .forEach(
            (name, collation) -> {
              List<Database.Table> tables =
                  catalog.tables().stream()
                      .filter(table -> table.name().database().equals(name))
                      .map(table -> save(state.stored(table.name()), keep))
                      .toList();
              databases.add(new Database(name, collation.name(), tables, objects(catalog, name)));
            });
    return databases;
  }

  private static Database.Table save(StoredTable stored, Function<Table, Iterable<Row>> keep) {
    Table table = stored.table();
    List<Row> kept = new ArrayList<>();
    keep.apply(table).forEach(kept::add);
    kept.sort(Comparator.comparing(Row::key, stored.layout().clustered()));
    List<List<Cell>> rows = new ArrayList<>();
    for (Row row : kept) {
      rows.add(
          table.columns().stream()
              .map(column -> column.type().toCell(row.values()[column.position()]))
              .toList());
    }
    List<String> names = table.columns().stream().map(Column::name).toList();
    return new Database.Table(
        table.name().name(), table.createSql(nextKey(stored)), names, rows, stored.rowsOmitted());
  }

  private static long nextKey(StoredTable stored) {
    Column counted = stored.table().autoIncrementColumn();
    long next = stored.table().options().autoIncrement();
    if (counted == null) {
      return next;
    }
    KeyOrder order = stored.layout().startingWith(List.of(counted.position()));
    // The largest is at one end of its index. Only MyISAM allows a counter that begins none.
    Iterable<Row> candidates =
        order == null
            ? stored.rows()
            : Stream.of(
                    stored.rows().rowBeside(order, Cut.START, false),
                    stored.rows().rowBeside(order, Cut.END, true))
                .filter(Objects::nonNull)
                .toList();
    for (Row row : candidates) {
      next = Math.max(next, row.values()[counted.position()].toLong() + 1);
    }
    return next;
  }

  private static List<Database.StoredObject> objects(Catalog catalog, String database) {
    List<Database.StoredObject> objects = new ArrayList<>();
    for (Routine routine : catalog.routines()) {
      if (routine.name().database().equals(database) && routine.kind() != Routine.Kind.SEQUENCE) {
        objects.add(object(routine.kind().name(), routine.name().name(), routine.definition()));
      }
    }
    for (View view : catalog.views()) {
      if (view.name().database().equals(database)) {
        objects.add(object("VIEW", view.name().name(), view.definition()));
      }
    }
    for (Table table : catalog.tables()) {
      if (table.name().database().equals(database)) {
        table.triggers().forEach(on -> objects.add(object("TRIGGER", on.name(), on.definition())));
      }
    }
    return objects;
  }

  private static Database.StoredObject object(String kind, String name, String definition) {
    return new Database.StoredObject(Database.StoredObject.Kind.valueOf(kind), name, definition);
  }
}
