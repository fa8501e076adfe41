package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.State;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.program.NotEncodable;
import dev.augur.predictor.solve.program.Probes;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.RowId;
import dev.augur.predictor.window.Deadline;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows that a window may write. All others keep their starting version, and are constants. */
final class Slice {
  private static final int MOST_ROWS = 5000;

  private final State start;
  private final Map<RowId, SliceRow> rows = new HashMap<>();
  private final Map<TableName, List<SliceRow>> byTable = new HashMap<>();
  private final Probes probes;
  private final Map<Inputs.Cell, Map<ProgramStatement, Optional<BigDecimal>>> steps =
      new HashMap<>();
  private final Map<List<Object>, Optional<NumberRange>> ranges = new HashMap<>();
  private final Map<ProgramStatement, Map<TableAccess, KeyFilter>> filters = new HashMap<>();
  private boolean grew;

  Slice(State start, Deadline deadline) {
    this.start = start;
    probes = new Probes(deadline);
  }

  Catalog catalog() {
    return start.catalog();
  }

  List<SliceRow> rowsOf(TableName table) {
    return byTable.getOrDefault(table, List.of());
  }

  /** Those of the access's table that its conditions on the key alone do not rule out. */
  List<SliceRow> rowsWithKeyFor(ProgramStatement statement, TableAccess access) {
    return filters
        .computeIfAbsent(statement, unused -> new IdentityHashMap<>())
        .computeIfAbsent(access, unused -> new KeyFilter(statement, access))
        .passing(rowsOf(access.table().name()));
  }

  boolean contains(Table table, Row row) {
    return rows.containsKey(RowId.of(table, row));
  }

  /** The row of which this is a version. It joins the slice if it is new. */
  SliceRow include(ProgramStatement writer, Table table, Row version) {
    RowId id = RowId.of(table, version);
    SliceRow row = rows.get(id);
    if (row == null) {
      if (rows.size() == MOST_ROWS) {
        throw new NotEncodable(writer, "the window may write more than " + MOST_ROWS + " rows");
      }
      row = new SliceRow(id, table, start.row(table.name(), version.key()), version);
      rows.put(id, row);
      byTable.computeIfAbsent(table.name(), unused -> new ArrayList<>()).add(row);
      grew = true;
    }
    return row;
  }

  void allow(ProgramStatement writer, SliceRow row, int cell, SymbolicValue value, Depths depths) {
    grew |= row.allow(writer.transaction(), cell, value, depths);
  }

  /**
   * Notes the constant that the writer adds to a cell, or null for other arithmetic, and returns
   * how far all such steps can move the cell, or null if there is no telling.
   */
  @Nullable BigDecimal reach(ProgramStatement writer, Inputs.Cell cell, @Nullable BigDecimal step) {
    Map<ProgramStatement, Optional<BigDecimal>> all =
        steps.computeIfAbsent(cell, unused -> new HashMap<>());
    Optional<BigDecimal> own = Optional.ofNullable(step);
    grew |= !own.equals(all.put(writer, own));
    BigDecimal reach = BigDecimal.ZERO;
    for (Optional<BigDecimal> each : all.values()) {
      if (each.isEmpty()) {
        return null;
      }
      reach = reach.add(each.get().abs());
    }
    return reach;
  }

  @Nullable NumberRange rangeOf(SqlType type, Dialect dialect) {
    return ranges
        .computeIfAbsent(List.of(type, dialect.sqlMode()), unused -> NumberRange.of(type, dialect))
        .orElse(null);
  }

  /** The cells to which the changes give values, row by row. */
  Map<SliceRow, Map<Integer, Value>> cellsOf(ProgramStatement writer, List<Change> changes) {
    Map<SliceRow, Map<Integer, Value>> cells = new LinkedHashMap<>();
    for (Change change : changes) {
      Row before = change.before();
      Row after = change.after();
      SliceRow from = before == null ? null : include(writer, change.table(), before);
      SliceRow to = after == null ? null : include(writer, change.table(), after);
      if (from != null && !from.equals(to)) {
        cells.put(from, new TreeMap<>(Map.of(from.existence(), SliceRow.ABSENT)));
      }
      if (to != null && after != null) {
        Map<Integer, Value> own = cells.computeIfAbsent(to, unused -> new TreeMap<>());
        for (Column column : to.equals(from) ? change.assigned() : change.table().columns()) {
          own.put(column.position(), after.values()[column.position()]);
        }
        if (!to.equals(from)) {
          own.put(to.existence(), SliceRow.PRESENT);
        }
      }
    }
    return cells;
  }

  /** Whether a row or a value was added since the last time. */
  boolean takeGrowth() {
    boolean taken = grew;
    grew = false;
    return taken;
  }

  /** What the command does on the starting state with some rows changed. */
  Outcome probe(ProgramStatement statement, Command command, List<Change> changes) {
    return probes.of(statement, command, start, changes);
  }
}
