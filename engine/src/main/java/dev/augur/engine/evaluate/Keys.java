package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Ordering;
import dev.augur.engine.sql.Output;
import dev.augur.engine.value.Value;
import java.util.Arrays;
import java.util.List;

/** Equality and order of values and rows, as grouping and sorting see them: NULL is a value. */
final class Keys {
  private Keys() {}

  static List<Object> of(List<Expression> expressions, Value[] values) {
    Object[] key = new Object[values.length];
    for (int at = 0; at < key.length; at++) {
      key[at] = expressions.get(at).type().key(values[at]);
    }
    return Arrays.asList(key);
  }

  static List<Object> ofRow(List<Output> outputs, Value[] row) {
    Object[] key = new Object[row.length];
    for (int at = 0; at < key.length; at++) {
      key[at] = outputs.get(at).type().key(row[at]);
    }
    return Arrays.asList(key);
  }

  static Value[] sortKey(Evaluation run, List<Ordering> order) {
    Value[] key = new Value[order.size()];
    for (int at = 0; at < key.length; at++) {
      key[at] = run.evaluate(order.get(at).expression());
    }
    return key;
  }

  static int compare(List<Ordering> order, Value[] left, Value[] right) {
    for (int at = 0; at < order.size(); at++) {
      Ordering ordering = order.get(at);
      int sign = ordering.expression().type().compare(left[at], right[at]);
      if (sign != 0) {
        return ordering.descending() ? -Integer.signum(sign) : sign;
      }
    }
    return 0;
  }
}
