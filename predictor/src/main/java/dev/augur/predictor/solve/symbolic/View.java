package dev.augur.predictor.solve.symbolic;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.engine.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** A version of a row that depends on the model. */
public abstract class View {
  private final Map<Integer, Term> cells = new HashMap<>();

  /** Whether the write is among those that made this version. */
  public abstract Formula sees(Write write);

  abstract Term compute(int cell);

  final Term cell(int cell) {
    Term known = cells.get(cell);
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
  static View constant(IntFunction<Value> values) {
    return new View() {
      @Override
      public Formula sees(Write write) {
        return Formula.FALSE;
      }

      @Override
      Term compute(int cell) {
        return Term.of(values.apply(cell));
      }
    };
  }

  static View choose(Formula condition, View then, View otherwise) {
    return new View() {
      @Override
      public Formula sees(Write write) {
        return condition.choose(then.sees(write), otherwise.sees(write));
      }

      @Override
      Term compute(int cell) {
        return Term.choose(condition, then.cell(cell), otherwise.cell(cell));
      }
    };
  }

  /** This version after the assignments. */
  final View with(Map<Integer, Write.Assigned> assignments) {
    View before = this;
    return new View() {
      @Override
      public Formula sees(Write write) {
        return before.sees(write);
      }

      @Override
      Term compute(int cell) {
        Write.Assigned assigned = assignments.get(cell);
        if (assigned == null) {
          return before.cell(cell);
        }
        return assigned.guard().isTrue()
            ? assigned.value()
            : Term.choose(assigned.guard(), assigned.value(), before.cell(cell));
      }
    };
  }
}
