package dev.augur.engine.evaluate;

import dev.augur.engine.function.Comparer;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Three-valued logic. */
final class Conditions {
  private Conditions() {}

  static Truth truth(Evaluation run, Expression condition) {
    if (condition instanceof Expression.Comparison comparison) {
      Value left = run.evaluate(comparison.left());
      Value right = run.evaluate(comparison.right());
      return compare(comparison.operator(), comparison.comparer(), left, right);
    }
    if (condition instanceof Expression.And and) {
      Truth all = Truth.TRUE;
      for (int at = 0; at < and.children().size() && all != Truth.FALSE; at++) {
        all = all.and(truth(run, and.children().get(at)));
      }
      return all;
    }
    if (condition instanceof Expression.Or or) {
      int first = Alternatives.firstTrue(run, or.children());
      if (first != Alternatives.UNKNOWN) {
        return Truth.of(first < or.children().size());
      }
      Truth any = Truth.FALSE;
      for (int at = 0; at < or.children().size() && any != Truth.TRUE; at++) {
        any = any.or(truth(run, or.children().get(at)));
      }
      return any;
    }
    if (condition instanceof Expression.Not not) {
      return truth(run, not.operand()).not();
    }
    if (condition instanceof Expression.IsNull test) {
      return Truth.of(run.evaluate(test.operand()).isNull());
    }
    if (condition instanceof Expression.InList list) {
      return in(run, list);
    }
    if (condition instanceof Expression.Exists exists) {
      return Subqueries.exists(run, exists);
    }
    if (condition instanceof Expression.Any any) {
      return Subqueries.any(run, any);
    }
    Value value = run.evaluate(condition);
    return value.isNull() ? Truth.UNKNOWN : Truth.of(value.isTrue());
  }

  static Truth compare(Operator operator, Comparer comparer, Value left, Value right) {
    if (left.isNull() || right.isNull()) {
      return operator == Operator.NULL_SAFE_EQUAL
          ? Truth.of(left.isNull() && right.isNull())
          : Truth.UNKNOWN;
    }
    return Truth.of(operator.holds(comparer.compare(left, right)));
  }

  /** Whether the operator holds of each pair of the rows' values. */
  static Truth compare(Operator operator, List<Comparer> comparers, Value[] left, Value[] right) {
    Truth all = Truth.TRUE;
    for (int at = 0; at < left.length; at++) {
      all = all.and(compare(operator, comparers.get(at), left[at], right[at]));
    }
    return all;
  }

  private static Truth in(Evaluation run, Expression.InList list) {
    Value operand = run.evaluate(list.operand());
    List<Expression> candidates = list.candidates();
    if (candidates.size() >= Alternatives.MANY) {
      return run.once(list, RowSet.class, () -> hashed(run, list)).contains(operand);
    }
    Truth any = Truth.FALSE;
    for (int at = 0; at < candidates.size() && any != Truth.TRUE; at++) {
      Value candidate = run.evaluate(candidates.get(at));
      any = any.or(compare(Operator.EQUAL, list.comparer(), operand, candidate));
    }
    return any;
  }

  private static RowSet hashed(Evaluation run, Expression.InList list) {
    List<Value[]> rows = new ArrayList<>(list.candidates().size());
    for (Expression candidate : list.candidates()) {
      rows.add(new Value[] {run.evaluate(candidate)});
    }
    return new RowSet(List.of(list.comparer()), rows);
  }
}
