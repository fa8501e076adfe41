package dev.augur.predictor.solve.level;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import java.util.ArrayList;
import java.util.List;

/** A writer is visible if it happens before the transaction. */
final class Causal implements PortableLevel {
  @Override
  public boolean showsOnlyCauses() {
    return true;
  }

  @Override
  public Formula visible(CommitOrder order, Choice read, ProgramTransaction writer) {
    return happensBefore(order, writer, read.transaction());
  }

  @Override
  public Formula mustBeVisible(CommitOrder order, Choice read, ProgramTransaction writer) {
    return causes(order, writer, read.transaction());
  }

  private static Formula causes(
      CommitOrder order, ProgramTransaction first, ProgramTransaction last) {
    return order.once(
        "causes",
        first,
        last,
        () ->
            Formula.defined(
                () -> {
                  List<Formula> ways = new ArrayList<>();
                  for (ProgramTransaction middle : order.transactions) {
                    Formula step = order.step(middle, last);
                    ways.add(
                        step.isFalse() || middle.equals(first)
                            ? step
                            : step.and(causes(order, first, middle)));
                  }
                  return Formula.any(ways);
                }));
  }

  /** More happens-before only forbids more, so it need not be the least transitive relation. */
  @Override
  public void constrain(CommitOrder order) {
    for (ProgramTransaction writer : order.writers.keySet()) {
      for (ProgramTransaction middle : order.transactions) {
        Formula reached =
            writer.equals(middle) ? Formula.TRUE : happensBefore(order, writer, middle);
        for (ProgramTransaction last : order.transactions) {
          Formula step = order.step(middle, last);
          if (!step.isFalse()) {
            order.run.constraints.forbid(reached, step, happensBefore(order, writer, last).not());
          }
        }
      }
    }
  }

  private static Formula happensBefore(
      CommitOrder order, ProgramTransaction one, ProgramTransaction other) {
    Formula before = order.before(one, other);
    return before.isTrue() || before.isFalse()
        ? before
        : order.once("happensBefore", one, other, Formula::variable);
  }
}
