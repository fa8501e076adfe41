package dev.augur.engine.evaluate;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of one execution of a statement: the current row of each source, and its caches. */
final class Evaluation {
  private final Environment environment;
  private final List<Value> literals;
  private @Nullable Row[] rows = new Row[2];
  private Value[] proposed = {};
  private @Nullable IdentityHashMap<Object, Object> cache;
  private @Nullable Map<Integer, Materialized> workingTables;
  private final Evaluation outermost;
  private int randomCalls;

  Evaluation(Environment environment, List<Value> literals) {
    this.environment = environment;
    this.literals = literals;
    outermost = this;
  }

  /** A run of a trigger's statement, within the outer one. */
  Evaluation(Evaluation outer, List<Value> literals) {
    environment = outer.environment;
    this.literals = literals;
    outermost = outer.outermost;
  }

  Environment environment() {
    return environment;
  }

  Value literal(int slot) {
    return literals.get(slot);
  }

  @Nullable Row row(int source) {
    return source < rows.length ? rows[source] : null;
  }

  void setRow(int source, @Nullable Row row) {
    if (source >= rows.length) {
      rows = Arrays.copyOf(rows, source + 4);
    }
    rows[source] = row;
  }

  /** A source without a row is the missing side of an outer join. */
  Value cell(int source, int position) {
    Row row = row(source);
    return row == null ? Value.NULL : row.values()[position];
  }

  /** The current rows, to come back to after a sort or a grouping. */
  Frame frame() {
    return new Frame(rows.clone());
  }

  void restore(Frame frame) {
    System.arraycopy(frame.rows, 0, rows, 0, frame.rows.length);
    Arrays.fill(rows, frame.rows.length, rows.length, null);
  }

  void propose(Value[] row) {
    proposed = row;
  }

  Value proposed(Column column) {
    return proposed[column.position()];
  }

  Materialized workingTable(int recursion) {
    return Objects.requireNonNull(Objects.requireNonNull(workingTables).get(recursion));
  }

  void setWorkingTable(int recursion, Materialized rows) {
    if (workingTables == null) {
      workingTables = new HashMap<>();
    }
    workingTables.put(recursion, rows);
  }

  int nextRandomCall() {
    return outermost.randomCalls++;
  }

  /** What was computed for a node of the tree earlier in this run, or else is computed now. */
  <T> T once(Object node, Class<T> type, Supplier<T> compute) {
    IdentityHashMap<Object, Object> known = cache();
    Object value = known.get(node);
    if (value == null) {
      value = compute.get();
      known.put(node, value);
    }
    return type.cast(value);
  }

  private IdentityHashMap<Object, Object> cache() {
    if (cache == null) {
      cache = new IdentityHashMap<>();
    }
    return cache;
  }

  Value evaluate(Expression expression) {
    return Expressions.evaluate(this, expression);
  }

  Value[] evaluate(List<Expression> expressions) {
    Value[] values = new Value[expressions.size()];
    for (int at = 0; at < values.length; at++) {
      values[at] = evaluate(expressions.get(at));
    }
    return values;
  }

  Value[] project(List<Output> outputs) {
    Value[] values = new Value[outputs.size()];
    for (int at = 0; at < values.length; at++) {
      values[at] = evaluate(outputs.get(at).expression());
    }
    return values;
  }

  boolean holds(Expression condition) {
    return Conditions.truth(this, condition) == Truth.TRUE;
  }

  boolean holdAll(List<Expression> conditions) {
    for (int at = 0; at < conditions.size(); at++) {
      if (!holds(conditions.get(at))) {
        return false;
      }
    }
    return true;
  }

  /** The current rows at one moment. */
  static final class Frame {
    private final @Nullable Row[] rows;

    private Frame(@Nullable Row[] rows) {
      this.rows = rows;
    }
  }
}
