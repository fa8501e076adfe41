package dev.augur.engine.sql;

import dev.augur.engine.function.Comparer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conjunct by which a column must equal a literal or constant, or one of a list of them.
 *
 * @param isExact whether it compares as the column does, so that each candidate stands for one of
 *     the column's values. {@code name = 5} does not: it holds of '5', '05' and '5x'
 */
public record Equality(Expression.ColumnRef column, List<Expression> candidates, boolean isExact) {
  /** Null if the conjunct is of another form. */
  public static @Nullable Equality of(Expression conjunct) {
    if (conjunct instanceof Expression.InList list) {
      return of(list.operand(), list.candidates(), list.comparer());
    }
    if (conjunct instanceof Expression.Comparison comparison
        && comparison.operator() == Operator.EQUAL) {
      return comparison.left() instanceof Expression.ColumnRef
          ? of(comparison.left(), List.of(comparison.right()), comparison.comparer())
          : of(comparison.right(), List.of(comparison.left()), comparison.comparer());
    }
    return null;
  }

  private static @Nullable Equality of(
      Expression operand, List<Expression> candidates, Comparer comparer) {
    Expression first = candidates.get(0);
    return operand instanceof Expression.ColumnRef column
            && (first instanceof Expression.Literal || first instanceof Expression.Constant)
        ? new Equality(column, candidates, comparer.equatesLike(column.type()))
        : null;
  }
}
