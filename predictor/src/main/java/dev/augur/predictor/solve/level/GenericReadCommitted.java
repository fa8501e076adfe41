package dev.augur.predictor.solve.level;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.ReadPoint;

/** A writer is visible if an earlier statement read from it, or it precedes in the session. */
final class GenericReadCommitted implements PortableLevel {
  @Override
  public boolean showsOnlyCauses() {
    return true;
  }

  @Override
  public Formula visible(CommitOrder order, Choice read, ProgramTransaction writer) {
    return order.followsBefore(writer, read.transaction(), read.point.statement().number());
  }

  @Override
  public ReadPoint pointOf(ProgramStatement statement) {
    return new ReadPoint(statement, false);
  }
}
