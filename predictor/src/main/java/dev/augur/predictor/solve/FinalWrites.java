package dev.augur.predictor.solve;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.predictor.solve.level.Isolation;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.symbolic.SliceRow;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import dev.augur.predictor.solve.symbolic.Write;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The orders between writes on which the rows left behind depend, although nobody reads them. */
final class FinalWrites {
  /** A serial order that leaves the same row must put one write's unit before the other's. */
  record Precedence(Write earlier, Write later, Formula holds) {}

  private final SymbolicRun run;
  private final Isolation isolation;
  final List<Precedence> precedences = new ArrayList<>();

  /** Together with what each write has read, these decide which rows are left. */
  final List<Formula> facts = new ArrayList<>();

  FinalWrites(SymbolicRun run, Isolation isolation) {
    this.run = run;
    this.isolation = isolation;
    for (SliceRow row : run.versions().keySet()) {
      run.deadline.check();
      List<Write> kept =
          run.writesOf(row).stream().filter(each -> each.undoneBy() == null).toList();
      for (Write later : kept) {
        facts.add(run.happens(later));
        for (Write earlier : kept) {
          if (!earlier.statement.transaction().equals(later.statement.transaction())) {
            order(earlier, later);
          }
        }
      }
    }
  }

  private void order(Write earlier, Write later) {
    Formula both = run.happens(earlier).and(run.happens(later));
    Formula seen = later.before.sees(earlier);
    boolean matters =
        earlier.statement.unit() != later.statement.unit() && !commute(earlier, later);
    Formula holds = matters ? seen : Formula.FALSE;
    if (run.program.level().isPortable()) {
      // Without locks, two writes may build on one version. The first to commit is then lost, which
      // no serial order explains, unless the other replaces it anyway.
      Formula unaware = seen.not().and(earlier.before.sees(later).not());
      Formula first =
          isolation.endsBefore(earlier.statement.transaction(), later.statement.transaction());
      holds = holds.or(unaware.and(replaces(earlier, later) ? first : Formula.TRUE));
      facts.add(Formula.all(both, unaware, first));
    }
    if (!holds.isFalse()) {
      precedences.add(new Precedence(earlier, later, both.and(holds)));
      facts.add(both.and(holds));
    }
  }

  /** Whether one write gives every cell of the other a value that does not depend on the row. */
  private static boolean replaces(Write one, Write other) {
    BitSet rest = other.cells();
    rest.andNot(one.cells());
    return rest.isEmpty()
        && one.statement.unit() != other.statement.unit()
        && one.statement.command() instanceof Command.Update update
        && update.assignments().stream()
            .noneMatch(each -> each.value().contains(Expression.ColumnRef.class::isInstance));
  }

  /** Whether each cell that both assign is only counted up or down by both. */
  private static boolean commute(Write one, Write other) {
    BitSet shared = one.cells();
    shared.and(other.cells());
    return shared.stream().allMatch(cell -> counts(one, cell) && counts(other, cell));
  }

  private static boolean counts(Write write, int cell) {
    if (!(write.statement.command() instanceof Command.Update update)) {
      return false;
    }
    List<Assignment> own =
        update.assignments().stream()
            .filter(assignment -> assignment.target().column().position() == cell)
            .toList();
    return update.accesses().size() == 1 && own.size() == 1 && isStep(own.get(0));
  }

  private static boolean isStep(Assignment assignment) {
    Column column = assignment.target().column();
    return column.type().isInteger()
        && assignment.value() instanceof Expression.Arithmetic sum
        && List.of("+", "-").contains(sum.operator())
        && sum.left() instanceof Expression.ColumnRef counted
        && counted.column().equals(column)
        && sum.right() instanceof Expression.Literal step
        && step.type().isInteger();
  }
}
