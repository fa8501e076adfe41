package dev.augur.predictor.solve;

import dev.augur.predictor.solve.level.Isolation;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import dev.augur.predictor.window.Mode;
import java.util.ArrayList;
import java.util.List;

/** Nothing is known after a divergent unit's end, so whatever would follow that is excluded. */
final class Exclusion {
  private Exclusion() {}

  static void constrain(SymbolicRun run, Isolation isolation) {
    Program program = run.program;
    List<Formula> endsDivergentUnit = new ArrayList<>();
    List<Formula> divergent = new ArrayList<>();
    for (ProgramTransaction transaction : program.transactions()) {
      transaction.statements().forEach(statement -> divergent.add(run.get(statement).divergent()));
      Formula diverged = Formula.any(divergent);
      boolean last = program.endsUnit(transaction);
      endsDivergentUnit.add(last || program.mode() == Mode.STRICT ? diverged : Formula.FALSE);
      if (last) {
        divergent.clear();
        for (int later = 0; later < program.window().size(); later++) {
          if (program.precedes(transaction.unit(), later)) {
            run.constraints.require(run.included(later).implies(run.included(transaction.unit())));
            run.constraints.forbid(diverged, run.included(later));
          }
        }
      }
    }
    for (Choice choice : run.choices()) {
      for (Choice.Source source :
          isolation.isIdle(choice) ? List.<Choice.Source>of() : choice.sources()) {
        Formula excludes = endsDivergentUnit.get(source.version().transaction().number());
        if (!excludes.isFalse()) {
          run.constraints.forbid(excludes, isolation.follows(choice, source));
        }
      }
    }
  }
}
