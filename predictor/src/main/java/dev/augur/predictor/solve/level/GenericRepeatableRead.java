package dev.augur.predictor.solve.level;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;

/**
 * A writer is visible if any read of the transaction reads from it, or it precedes in the session.
 */
final class GenericRepeatableRead implements PortableLevel {
  @Override
  public boolean showsOnlyCauses() {
    return true;
  }

  @Override
  public Formula visible(CommitOrder order, Choice read, ProgramTransaction writer) {
    return order.follows(writer, read.transaction());
  }
}
