package dev.augur.predictor.solve.symbolic;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import org.jspecify.annotations.Nullable;

/**
 * A version of a row that other transactions may read.
 *
 * @param published the commit or, for a dirty read, the write
 * @param written whether it comes to be
 * @param withdrawn the rollback that ends it, for a dirty read
 */
public record RowVersion(
    ProgramStatement published,
    Formula written,
    RowView view,
    @Nullable ProgramStatement withdrawn) {
  public ProgramTransaction transaction() {
    return published.transaction();
  }

  Formula sees(Write write) {
    return write.statement.transaction().equals(transaction())
        ? Formula.of(write.statement.number() <= published.number())
        : view.sees(write);
  }
}
