package dev.augur.predictor.solve.symbolic;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.window.Mode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs one transaction's statements symbolically, each on top of its earlier writes. */
final class SymbolicTransaction {
  private final SymbolicRun run;
  private final List<Write> live = new ArrayList<>();
  private final Map<String, Saved> savepoints = new HashMap<>();
  private Map<SliceRow, Own> own = new LinkedHashMap<>();

  /**
   * The transaction's own version of a row.
   *
   * @param committed the same, but without the writes that strict mode leaves out
   * @param basis the choice on which all of its writes so far build, if there is just one
   */
  private record Own(Formula wrote, RowView view, RowView committed, @Nullable Choice basis) {}

  private record Saved(Map<SliceRow, Own> own, int writes) {}

  SymbolicTransaction(SymbolicRun run) {
    this.run = run;
  }

  SymbolicStatement execute(ProgramStatement statement, Formula runs) {
    if (statement.touchesNoTable()) {
      control(statement);
      Meaning asRecorded =
          Meaning.exact(statement, result -> Formula.TRUE, Formula.FALSE, Map.of(), List.of());
      return new SymbolicStatement(statement, runs, asRecorded);
    }
    Command.Data command = (Command.Data) statement.command();
    ReadPoint point = run.reading.pointOf(statement);
    Map<SliceRow, RowView> known = new HashMap<>();
    Function<SliceRow, RowView> views =
        row -> known.computeIfAbsent(row, unused -> view(point, row));
    Map<SliceRow, BitSet> cells = Relevance.of(statement, command, run.slice, views);
    Inputs inputs = new Inputs(statement, run.slice, cells, views, run.reading.writesMatches());
    SymbolicStatement symbolic =
        new SymbolicStatement(statement, runs, Meanings.of(inputs, command, run.listed));
    cells.keySet().forEach(row -> symbolic.views.put(row, views.apply(row)));
    symbolic.writes().forEach(write -> symbolic.views.put(write.row, write.before));
    for (SliceRow row : symbolic.views.keySet()) {
      Own mine = own.get(row);
      if (mine == null || !mine.wrote.isTrue()) {
        Choice choice = run.choice(point, row);
        run.use(choice, mine == null ? runs : runs.and(mine.wrote.not()));
        symbolic.choices.add(choice);
      }
    }
    symbolic.writes().forEach(write -> apply(write, runs, run.choice(point, write.row)));
    return symbolic;
  }

  private RowView view(ReadPoint point, SliceRow row) {
    Own mine = own.get(row);
    Choice choice = run.choice(point, row);
    if (mine == null) {
      return choice;
    }
    return mine.wrote.isTrue() || choice.equals(mine.basis)
        ? mine.view
        : RowView.choose(mine.wrote, mine.view, choice);
  }

  private void apply(Write write, Formula runs, Choice choice) {
    Own mine = own.getOrDefault(write.row, new Own(Formula.FALSE, choice, choice, choice));
    // At a portable level nobody may read from a transaction that was cut short.
    boolean mayBeCutShort =
        own.containsKey(write.row)
            && run.program.mode() == Mode.STRICT
            && !run.program.level().isPortable();
    RowView committed =
        mayBeCutShort ? RowView.choose(runs, write.after, mine.committed) : write.after;
    own.put(
        write.row,
        new Own(
            mine.wrote.or(write.guard),
            write.after,
            committed,
            choice.equals(mine.basis) ? choice : null));
    live.add(write);
    write.assignments.forEach(
        (cell, assigned) ->
            run.slice.allow(
                write.statement, write.row, cell, assigned.value(), run.depthsOf(write.row)));
  }

  private void control(ProgramStatement statement) {
    Saved saved = null;
    if (statement.command() instanceof Control.Savepoint savepoint) {
      savepoints.put(savepoint.name(), new Saved(new LinkedHashMap<>(own), live.size()));
    } else if (statement.command() instanceof Control.Rollback) {
      saved = new Saved(Map.of(), 0);
    } else if (statement.command() instanceof Control.RollbackTo rollback) {
      // One that the server refused is in no unit.
      saved = savepoints.get(rollback.name());
    }
    if (saved != null) {
      own = new LinkedHashMap<>(saved.own);
      while (live.size() > saved.writes) {
        live.remove(live.size() - 1).undoneBy = statement;
      }
    }
  }

  /** The versions that it commits with its last statement. */
  Map<SliceRow, RowVersion> versions(ProgramStatement last) {
    Map<SliceRow, Set<Formula>> written = new HashMap<>();
    for (Write write : live) {
      written.computeIfAbsent(write.row, unused -> new LinkedHashSet<>()).add(run.happens(write));
    }
    Map<SliceRow, RowVersion> versions = new LinkedHashMap<>();
    own.forEach(
        (row, mine) ->
            versions.put(
                row,
                new RowVersion(
                    last, Formula.any(requireNonNull(written.get(row))), mine.committed, null)));
    return versions;
  }
}
