package dev.augur.engine.evaluate;

import dev.augur.engine.function.Comparer;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** The right side of an {@code IN}, hashed. Only rows with a NULL need to be searched. */
final class RowSet {
  private final List<Comparer> comparers;
  private final List<Value[]> all;
  private final List<Value[]> withNull = new ArrayList<>();
  private final Set<Object> keys = new HashSet<>();

  RowSet(List<Comparer> comparers, List<Value[]> rows) {
    this.comparers = comparers;
    all = rows;
    for (Value[] row : rows) {
      if (hasNull(row)) {
        withNull.add(row);
      } else {
        keys.add(key(row, Comparer::rightKey));
      }
    }
  }

  Truth contains(Value... operands) {
    if (hasNull(operands)) {
      return unknownIfAnyMayEqual(operands, all);
    }
    return keys.contains(key(operands, Comparer::leftKey))
        ? Truth.TRUE
        : unknownIfAnyMayEqual(operands, withNull);
  }

  private Truth unknownIfAnyMayEqual(Value[] operands, List<Value[]> rows) {
    for (int at = 0; at < rows.size(); at++) {
      if (Conditions.compare(Operator.EQUAL, comparers, operands, rows.get(at)) == Truth.UNKNOWN) {
        return Truth.UNKNOWN;
      }
    }
    return Truth.FALSE;
  }

  private Object key(Value[] row, BiFunction<Comparer, Value, Object> side) {
    if (row.length == 1) {
      return side.apply(comparers.get(0), row[0]);
    }
    List<Object> key = new ArrayList<>(row.length);
    for (int at = 0; at < row.length; at++) {
      key.add(side.apply(comparers.get(at), row[at]));
    }
    return key;
  }

  private static boolean hasNull(Value[] row) {
    for (Value value : row) {
      if (value.isNull()) {
        return true;
      }
    }
    return false;
  }
}
