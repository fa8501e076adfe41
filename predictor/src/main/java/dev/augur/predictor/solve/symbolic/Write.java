package dev.augur.predictor.solve.symbolic;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one statement may write to one row. Compared by identity. */
public final class Write {
  public final ProgramStatement statement;
  public final SliceRow row;

  /** Whether it writes the row, if the statement runs. */
  public final Formula guard;

  /** The version that it reads. */
  public final RowView before;

  public final RowView after;
  final Map<Integer, Assigned> assignments;
  @Nullable ProgramStatement undoneBy;

  /** A cell's new value, under a condition. */
  record Assigned(Formula guard, SymbolicValue value) {}

  Write(
      ProgramStatement statement,
      SliceRow row,
      Formula guard,
      RowView before,
      Map<Integer, Assigned> assignments) {
    this.statement = statement;
    this.row = row;
    this.guard = guard;
    this.before = before;
    this.assignments = assignments;
    after = before.with(assignments);
  }

  /** The rollback, whole or to a savepoint, that undoes it. */
  public @Nullable ProgramStatement undoneBy() {
    return undoneBy;
  }

  public boolean assignsAny(BitSet cells) {
    for (int cell : assignments.keySet()) {
      if (cells.get(cell)) {
        return true;
      }
    }
    return false;
  }

  public BitSet cells() {
    BitSet cells = new BitSet();
    assignments.keySet().forEach(cells::set);
    return cells;
  }
}
