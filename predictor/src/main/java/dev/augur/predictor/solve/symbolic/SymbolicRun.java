package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.solve.logic.Constraints;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All of a window's statements, run on whichever versions the solver will choose.
 *
 * <p>What a statement may write depends on what others may write, so the run is repeated until it
 * finds no new row or value. Each round lets values pass through at least one more transaction, so
 * anything still new after one round for each writing transaction cannot be reached.
 */
public final class SymbolicRun {
  public final Program program;
  public final Deadline deadline;
  public final Constraints constraints = new Constraints();
  final Reading reading;
  final Slice slice;
  final Set<Column> listed;
  private final List<Formula> included = new ArrayList<>();
  private final List<SymbolicStatement> statements = new ArrayList<>();
  private final Map<ReadPoint, Map<SliceRow, Choice>> allChoices = new HashMap<>();
  private final List<Choice> choices = new ArrayList<>();
  private final Map<SliceRow, List<RowVersion>> versions = new LinkedHashMap<>();
  private final Map<SliceRow, List<Write>> writes = new LinkedHashMap<>();
  private final Map<SliceRow, Depths> depths = new HashMap<>();

  private SymbolicRun(
      Program program, Reading reading, Slice slice, Set<Column> listed, Deadline deadline) {
    this.deadline = deadline;
    this.program = program;
    this.reading = reading;
    this.slice = slice;
    this.listed = listed;
  }

  /**
   * Runs the program.
   *
   * @throws NotEncodable if a statement cannot be encoded without missing executions
   */
  public static SymbolicRun of(Program program, Reading reading, Deadline deadline) {
    Set<Column> listed = new HashSet<>();
    while (true) {
      try {
        return settle(program, reading, listed, deadline);
      } catch (Meanings.MustList restart) {
        // There is one more column in the set, so this ends.
      }
    }
  }

  private static SymbolicRun settle(
      Program program, Reading reading, Set<Column> listed, Deadline deadline) {
    Slice slice = new Slice(program.window().start(), deadline);
    Set<ProgramTransaction> writers = new HashSet<>();
    for (ProgramStatement statement : program.statements()) {
      if (statement.step().writes()) {
        writers.add(statement.transaction());
        // The recorded rows save a round.
        slice.cellsOf(statement, statement.step().outcome().writes());
      }
    }
    for (int round = 0; ; round++) {
      SymbolicRun run = new SymbolicRun(program, reading, slice, listed, deadline);
      run.execute();
      // A row is found in one round, and written in the next.
      if (!slice.takeGrowth() || round > 2 * writers.size()) {
        run.offerVersions();
        return run;
      }
    }
  }

  private void execute() {
    Formula reached = Formula.FALSE;
    for (ProgramTransaction transaction : program.transactions()) {
      if (transaction.unit() == included.size()) {
        reached = Formula.variable();
        included.add(reached);
      }
      Formula begun = reached;
      SymbolicTransaction running = new SymbolicTransaction(this);
      for (ProgramStatement statement : transaction.statements()) {
        deadline.check();
        SymbolicStatement symbolic =
            running.execute(statement, statement.command() instanceof Control ? begun : reached);
        statements.add(symbolic);
        constraints.forbid(symbolic.runs, symbolic.meaning.fails());
        for (Write write : symbolic.writes()) {
          writes.computeIfAbsent(write.row, unused -> new ArrayList<>()).add(write);
        }
        if (program.mode() == Mode.STRICT) {
          reached = reached.and(symbolic.meaning.divergent().not());
        }
      }
      running
          .versions(transaction.last())
          .forEach(
              (row, version) ->
                  versions.computeIfAbsent(row, unused -> new ArrayList<>()).add(version));
    }
  }

  private void offerVersions() {
    FixedSessionMemory.requireConstant(statements);
    for (Choice choice : choices) {
      deadline.check();
      List<RowVersion> offered = new ArrayList<>();
      if (choice.point.dirty()) {
        for (Write write : writes.getOrDefault(choice.row, List.of())) {
          offered.add(new RowVersion(write.statement, happens(write), write.after, write.undoneBy));
        }
      } else {
        offered.addAll(versions.getOrDefault(choice.row, List.of()));
      }
      choice.offer(offered);
    }
  }

  Choice choice(ReadPoint point, SliceRow row) {
    return allChoices
        .computeIfAbsent(point, unused -> new HashMap<>())
        .computeIfAbsent(row, unused -> new Choice(point, row, this));
  }

  Depths depthsOf(SliceRow row) {
    return depths.computeIfAbsent(row, unused -> new Depths());
  }

  void use(Choice choice, Formula condition) {
    if (choice.use(condition)) {
      choices.add(choice);
    }
  }

  /** Whether the unit takes part. One that does not is excluded, or has not begun. */
  public Formula included(int unit) {
    return included.get(unit);
  }

  public List<SymbolicStatement> statements() {
    return statements;
  }

  public SymbolicStatement get(ProgramStatement statement) {
    return statements.get(statement.number());
  }

  public List<Choice> choices() {
    return choices;
  }

  /**
   * Those on which no statement's response or writes depend, not even by way of a later version.
   */
  public Set<Choice> unobservedChoices() {
    Set<SliceRow> observed = new HashSet<>();
    statements.forEach(statement -> observed.addAll(statement.observed().keySet()));
    Set<Choice> unobserved = new LinkedHashSet<>(choices);
    for (SymbolicStatement statement : statements) {
      Set<SliceRow> rows = new HashSet<>(statement.observed().keySet());
      for (Write write : statement.writes()) {
        if (observed.contains(write.row)) {
          rows.add(write.row);
        }
      }
      for (Choice choice : statement.choices) {
        if (rows.contains(choice.row)) {
          unobserved.remove(choice);
        }
      }
    }
    return unobserved;
  }

  /** The versions that transactions may commit, row by row. */
  public Map<SliceRow, List<RowVersion>> versions() {
    return versions;
  }

  public List<Write> writesOf(SliceRow row) {
    return writes.getOrDefault(row, List.of());
  }

  public Formula happens(Write write) {
    return get(write.statement).runs.and(write.guard);
  }
}
