package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Formula;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** A version of a row that depends on the model. */
public abstract class RowView {
  private final Map<Integer, SymbolicValue> cells = new HashMap<>();

  /** Whether the write is among those that made this version. */
  public abstract Formula sees(Write write);

  abstract SymbolicValue compute(int cell);

  final SymbolicValue cell(int cell) {
    SymbolicValue known = cells.get(cell);
    if (known == null) {
      known = compute(cell);
      cells.put(cell, known);
    }
    return known;
  }

  final Formula exists(SliceRow row) {
    return cell(row.existence()).is(SliceRow.PRESENT);
  }

  /** A version that no unit of the window wrote. */
  static RowView constant(IntFunction<Value> values) {
    return new RowView() {
      @Override
      public Formula sees(Write write) {
        return Formula.FALSE;
      }

      @Override
      SymbolicValue compute(int cell) {
        return SymbolicValue.of(values.apply(cell));
      }
    };
  }

  static RowView choose(Formula condition, RowView then, RowView otherwise) {
    return new RowView() {
      @Override
      public Formula sees(Write write) {
        return condition.choose(then.sees(write), otherwise.sees(write));
      }

      @Override
      SymbolicValue compute(int cell) {
        return SymbolicValue.choose(condition, then.cell(cell), otherwise.cell(cell));
      }
    };
  }

  /** This version after the assignments. */
  final RowView with(Map<Integer, Write.Assigned> assignments) {
    RowView before = this;
    return new RowView() {
      @Override
      public Formula sees(Write write) {
        return before.sees(write);
      }

      @Override
      SymbolicValue compute(int cell) {
        Write.Assigned assigned = assignments.get(cell);
        if (assigned == null) {
          return before.cell(cell);
        }
        return assigned.guard().isTrue()
            ? assigned.value()
            : SymbolicValue.choose(assigned.guard(), assigned.value(), before.cell(cell));
      }
    };
  }
}
