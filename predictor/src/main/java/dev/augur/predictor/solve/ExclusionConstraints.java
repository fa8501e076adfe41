package dev.augur.predictor.solve;

import dev.augur.predictor.solve.level.Isolation;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import dev.augur.predictor.window.Mode;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the solver from models that {@link dev.augur.predictor.certify.Exclusion} would certainly
 * turn down. That class stays the judge: what only a run shows to be excluded is learned from it.
 */
final class ExclusionConstraints {
  private final SymbolicRun run;

  /** For each transaction, whether a divergent unit ends with it. */
  private final List<Formula> endsDivergentUnit = new ArrayList<>();

  ExclusionConstraints(SymbolicRun run, Isolation isolation) {
    this.run = run;
    Program program = run.program;
    List<Formula> divergent = new ArrayList<>();
    for (ProgramTransaction transaction : program.transactions()) {
      transaction.statements().forEach(statement -> divergent.add(run.get(statement).divergent()));
      Formula diverged = Formula.any(divergent);
      boolean last = program.endsUnit(transaction);
      endsDivergentUnit.add(last || program.mode() == Mode.STRICT ? diverged : Formula.FALSE);
      if (last) {
        divergent.clear();
        orderSuccessors(transaction.unit(), diverged);
      }
    }
    for (Choice choice : run.choices()) {
      for (Choice.Source source :
          isolation.isIdle(choice) ? List.<Choice.Source>of() : choice.sources()) {
        Formula excludes = isDoubtful(source);
        if (!excludes.isFalse()) {
          run.constraints.forbid(excludes, isolation.follows(choice, source));
        }
      }
    }
  }

  private void orderSuccessors(int unit, Formula diverged) {
    for (int later = 0; later < run.program.window().size(); later++) {
      if (run.program.precedes(unit, later)) {
        run.constraints.require(run.included(later).implies(run.included(unit)));
      }
      if (run.program.window().precedes(unit, later)) {
        run.constraints.forbid(diverged, run.included(later));
      }
    }
  }

  private Formula isDoubtful(Choice.Source source) {
    return endsDivergentUnit.get(source.version().transaction().number());
  }

  /** Holds if the statement gets the model's versions, and those in doubt there are so again. */
  Formula sameDoubts(ProgramStatement statement, Model model) {
    List<Formula> same = new ArrayList<>();
    for (Choice choice : run.get(statement).choices) {
      if (model.holds(choice.initial())) {
        same.add(choice.initial());
      }
      for (Choice.Source source : choice.sources()) {
        if (model.holds(source.chosen())) {
          same.add(source.chosen());
          same.add(model.holds(isDoubtful(source)) ? isDoubtful(source) : Formula.TRUE);
        }
      }
    }
    return Formula.all(same);
  }
}
