package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Plan;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows of a query, kept so that they can be read again. */
final class Materialized {
  private final List<Value[]> rows;
  private final Map<Integer, Map<Object, List<Value[]>>> byColumn = new HashMap<>();

  Materialized(List<Value[]> rows) {
    this.rows = rows;
  }

  List<Value[]> rows() {
    return rows;
  }

  /** The rows that hold {@code value} in the lookup's column, in their order. */
  List<Value[]> rows(Plan.Lookup lookup, Value value) {
    return byColumn
        .computeIfAbsent(lookup.position(), position -> hash(position, lookup.type()))
        .getOrDefault(lookup.type().key(value), List.of());
  }

  private Map<Object, List<Value[]>> hash(int position, SqlType type) {
    Map<Object, List<Value[]>> hashed = new HashMap<>();
    for (Value[] row : rows) {
      hashed.computeIfAbsent(type.key(row[position]), key -> new ArrayList<>(1)).add(row);
    }
    return hashed;
  }
}
