package dev.augur.predictor.solve.level;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.logic.TotalOrder;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import dev.augur.predictor.solve.symbolic.SymbolicStatement;
import dev.augur.predictor.solve.symbolic.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * InnoDB's levels: statements get times, each read takes the latest version before its read point,
 * and {@link CertainLocks} keep statements apart.
 */
public final class Schedule implements Isolation {
  private final SymbolicRun run;
  private final Program program;
  private final TotalOrder times;
  private final Map<Choice.Source, Formula> followed = new HashMap<>();

  Schedule(SymbolicRun run) {
    this.run = run;
    program = run.program;
    List<ProgramStatement> statements = program.statements();
    times = new TotalOrder(statements.size());
    for (ProgramStatement statement : statements) {
      int number = statement.number();
      if (number > 0 && statements.get(number - 1).unit() == statement.unit()) {
        run.constraints.require(times.before(number - 1, number));
        continue;
      }
      for (ProgramTransaction earlier : program.transactions()) {
        if (program.directlyPrecedes(earlier, statement.transaction())) {
          run.constraints.require(times.before(earlier.last().number(), number));
        }
      }
    }
    run.choices().forEach(this::readLatest);
    new CertainLocks(run, this).keepApart();
  }

  Formula before(ProgramStatement one, ProgramStatement other) {
    if (one.unit() == other.unit()
        || program.precedes(one.transaction(), other.transaction())
        || program.precedes(other.transaction(), one.transaction())) {
      return Formula.of(one.number() < other.number());
    }
    return times.before(one.number(), other.number());
  }

  private void readLatest(Choice read) {
    run.deadline.check();
    ProgramStatement point = read.point.statement();
    read.takeLatest(
        version -> {
          ProgramStatement withdrawn = version.withdrawn();
          return before(version.published(), point)
              .and(withdrawn == null ? Formula.TRUE : before(point, withdrawn));
        },
        (one, other) -> before(one.published(), other.published()));
    if (!read.point.dirty()) {
      // Locks put a row's committed versions in one line.
      read.seeBy(
          write ->
              write.undoneBy() == null
                  ? before(write.statement.transaction().last(), point)
                  : Formula.FALSE);
    }
  }

  /**
   * InnoDB gives a statement the latest row whether or not it has any use for it. This holds only
   * where the statement certainly uses what the source's transaction changed.
   */
  @Override
  public Formula follows(Choice choice, Choice.Source source) {
    return followed.computeIfAbsent(
        source,
        unused -> {
          ProgramTransaction writer = source.version().transaction();
          List<Write> writes =
              run.writesOf(choice.row).stream()
                  .filter(write -> write.statement.transaction().equals(writer))
                  .toList();
          if (writes.stream().anyMatch(write -> write.undoneBy() != null)) {
            return Formula.FALSE;
          }
          List<Formula> uses = new ArrayList<>();
          for (ProgramStatement statement : choice.transaction().statements()) {
            SymbolicStatement reader = run.get(statement);
            if (choice.equals(reader.views().get(choice.row))) {
              uses.add(reader.runs.and(reader.certainlyUses(writes, source.version().view())));
            }
          }
          return Formula.all(
              source.chosen(), before(writer.last(), choice.point.statement()), Formula.any(uses));
        });
  }

  @Override
  public Formula endsBefore(ProgramTransaction one, ProgramTransaction other) {
    return before(one.last(), other.last());
  }

  @Override
  public List<ProgramStatement> orderIn(Model model) {
    return times.in(model).stream().map(program.statements()::get).toList();
  }
}
