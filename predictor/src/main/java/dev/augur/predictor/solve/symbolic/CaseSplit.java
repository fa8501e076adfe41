package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Encodes any statement by running it on the store for each combination of its cells' values. */
final class CaseSplit {
  static final int MOST = 1024;

  private final Inputs inputs;
  private final List<Inputs.Cell> cells;
  private final List<Run> runs = new ArrayList<>();

  private record Run(
      Formula guard,
      List<Value> values,
      Result result,
      Map<SliceRow, Map<Integer, Value>> written) {}

  private CaseSplit(Inputs inputs) {
    this.inputs = inputs;
    cells = inputs.list();
    ProgramStatement statement = inputs.statement();
    for (Combinations.Combination each : Combinations.of(inputs.terms(cells))) {
      Outcome outcome = inputs.probe(statement.command(), cells, each.values());
      List<Change> changes =
          inputs.writesMatches() ? statement.rowsMatched(outcome) : outcome.writes();
      runs.add(
          new Run(
              each.guard(),
              each.values(),
              outcome.result(),
              inputs.slice().cellsOf(statement, changes)));
    }
  }

  static Meaning of(Inputs inputs) {
    CaseSplit split = new CaseSplit(inputs);
    return Meaning.exact(
        inputs.statement(),
        result -> split.when(run -> run.result.sameAs(result)),
        split.when(run -> inputs.statement().isNewError(run.result)),
        inputs.varying(split::matters),
        split.writes());
  }

  private Formula when(Predicate<Run> test) {
    List<Formula> guards = runs.stream().filter(test).map(Run::guard).toList();
    return guards.size() == runs.size() ? Formula.TRUE : Formula.any(guards);
  }

  /** Whether two runs that differ only in the cell differ in more than its own new value. */
  private boolean matters(Inputs.Cell cell) {
    if (inputs.view(cell.row()).cell(cell.position()).isConstant()) {
      return false;
    }
    int at = cells.indexOf(cell);
    Map<List<Value>, Run> alike = new HashMap<>();
    for (Run run : runs) {
      List<Value> rest = new ArrayList<>(run.values);
      rest.remove(at);
      Run other = alike.putIfAbsent(rest, run);
      if (other != null
          && !(other.result.sameAs(run.result)
              && withoutValue(other, cell).equals(withoutValue(run, cell)))) {
        return true;
      }
    }
    return false;
  }

  private static Map<SliceRow, Map<Integer, Value>> withoutValue(Run run, Inputs.Cell cell) {
    Map<SliceRow, Map<Integer, Value>> written = new HashMap<>(run.written);
    Map<Integer, Value> own = new HashMap<>(written.getOrDefault(cell.row(), Map.of()));
    if (own.replace(cell.position(), Value.NULL) != null) {
      written.put(cell.row(), own);
    }
    return written;
  }

  private List<Write> writes() {
    Map<SliceRow, Map<Integer, Map<Value, Formula>>> values = new LinkedHashMap<>();
    for (Run run : runs) {
      run.written.forEach(
          (row, written) ->
              written.forEach(
                  (cell, value) ->
                      values
                          .computeIfAbsent(row, unused -> new TreeMap<>())
                          .computeIfAbsent(cell, unused -> new LinkedHashMap<>())
                          .merge(value, run.guard, Formula::or)));
    }
    List<Write> writes = new ArrayList<>();
    values.forEach(
        (row, written) -> {
          Map<Integer, Write.Assigned> assignments = new TreeMap<>();
          written.forEach(
              (cell, guards) ->
                  assignments.put(
                      cell,
                      new Write.Assigned(
                          when(run -> run.written.getOrDefault(row, Map.of()).containsKey(cell)),
                          SymbolicValue.Cases.of(guards))));
          Formula guard = when(run -> run.written.containsKey(row));
          writes.add(new Write(inputs.statement(), row, guard, inputs.view(row), assignments));
        });
    return writes;
  }
}
