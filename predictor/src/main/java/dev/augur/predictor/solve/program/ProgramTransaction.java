package dev.augur.predictor.solve.program;

import dev.augur.engine.sql.Control;
import java.util.ArrayList;
import java.util.List;

/** One transaction of a unit: explicit, or a statement under autocommit. */
public final class ProgramTransaction {
  private final int number;
  private final int unit;
  final List<ProgramStatement> statements = new ArrayList<>();

  ProgramTransaction(int number, int unit) {
    this.number = number;
    this.unit = unit;
  }

  /** Its place in {@link Program#transactions}. */
  public int number() {
    return number;
  }

  /** An index into the window's units. */
  public int unit() {
    return unit;
  }

  public List<ProgramStatement> statements() {
    return statements;
  }

  public ProgramStatement first() {
    return statements.get(0);
  }

  public ProgramStatement last() {
    return statements.get(statements.size() - 1);
  }

  public boolean commits() {
    return !(last().command() instanceof Control.Rollback);
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return number;
  }
}
