package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.store.Result;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * One statement as formulas.
 *
 * @param answers whether it gives a result. Unless {@code isExact}, this is only enough for it, and
 *     only for the result that the store gave on the model's choices
 * @param fails whether it meets an error that was not recorded
 * @param observed the cells on which its result, the rows it writes, or another cell's value depend
 * @param heeds when a write of observed cells can make that difference
 */
record Meaning(
    BiFunction<Result, Model, Formula> answers,
    Formula divergent,
    boolean isExact,
    Formula fails,
    Map<SliceRow, BitSet> observed,
    List<Write> writes,
    Function<Write, Formula> heeds) {
  Meaning heeding(Function<Write, Formula> when) {
    return new Meaning(answers, divergent, isExact, fails, observed, writes, when);
  }

  static Meaning exact(
      ProgramStatement statement,
      Function<Result, Formula> answers,
      Formula fails,
      Map<SliceRow, BitSet> observed,
      List<Write> writes) {
    Formula divergent = answers.apply(statement.recorded()).not();
    return new Meaning(
        (result, model) ->
            result.sameAs(statement.recorded()) ? divergent.not() : answers.apply(result),
        divergent,
        true,
        fails,
        observed,
        writes,
        write -> Formula.TRUE);
  }
}
