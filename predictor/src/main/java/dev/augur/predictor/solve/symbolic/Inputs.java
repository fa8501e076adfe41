package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a statement is encoded from.
 *
 * @param cells those that it could depend on
 * @param views the version of any row of the slice that it gets
 * @param writesMatches whether an UPDATE writes the rows that it matches but does not change
 */
record Inputs(
    ProgramStatement statement,
    Slice slice,
    Map<SliceRow, BitSet> cells,
    Function<SliceRow, RowView> views,
    boolean writesMatches) {

  /** One cell of one row. */
  record Cell(SliceRow row, int position) {}

  RowView view(SliceRow row) {
    return views.apply(row);
  }

  List<Cell> list() {
    List<Cell> all = new ArrayList<>();
    cells.forEach((row, read) -> read.stream().forEach(cell -> all.add(new Cell(row, cell))));
    return all;
  }

  List<SymbolicValue> terms(List<Cell> some) {
    return some.stream().map(cell -> view(cell.row).cell(cell.position)).toList();
  }

  /** Those of the cells that are not constants, row by row. */
  Map<SliceRow, BitSet> varying(Predicate<Cell> wanted) {
    Map<SliceRow, BitSet> varying = new LinkedHashMap<>();
    for (Cell cell : list()) {
      if (wanted.test(cell) && !view(cell.row).cell(cell.position).isConstant()) {
        varying.computeIfAbsent(cell.row, unused -> new BitSet()).set(cell.position);
      }
    }
    return varying;
  }

  /** Runs the command with these cells at these values, and without the statement's other rows. */
  Outcome probe(Command command, List<Cell> some, List<Value> values) {
    Map<SliceRow, Value[]> present = new HashMap<>();
    for (int at = some.size() - 1; at >= 0; at--) {
      Cell cell = some.get(at);
      if (cell.position < cell.row.existence()) {
        Value[] row = present.get(cell.row);
        if (row != null) {
          row[cell.position] = values.get(at);
        }
      } else if (values.get(at).equals(SliceRow.PRESENT)) {
        present.put(cell.row, cell.row.template.values().clone());
      }
    }
    List<Change> changes = new ArrayList<>();
    cells.keySet().forEach(row -> changes.add(row.changeTo(present.get(row))));
    return slice.probe(statement, command, changes);
  }
}
