package dev.augur.engine.sql;

import dev.augur.engine.function.Aggregate;
import dev.augur.engine.function.Comparer;
import dev.augur.engine.function.Comparisons;
import dev.augur.engine.function.ScalarFunction;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A typed scalar expression. {@code BETWEEN}, {@code NOT IN}, {@code IS NOT NULL} and comparisons
 * of rows are spelled out with the other nodes.
 */
public sealed interface Expression {
  SqlType type();

  /** The operands. Those of a subquery are all the expressions of its query. */
  default List<Expression> children() {
    return List.of();
  }

  /** Whether this expression, or any inside it, passes the test. */
  default boolean contains(Predicate<Expression> test) {
    if (test.test(this)) {
      return true;
    }
    for (Expression child : children()) {
      if (child.contains(test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether evaluating it twice could differ from evaluating it once. */
  default boolean hasSideEffects() {
    return contains(
        part ->
            part instanceof SetVariable
                || (part instanceof SessionCall call && call.changesState()));
  }

  /** Whether it holds a call such as {@code RAND()}. */
  default boolean isRandom() {
    return contains(
        part ->
            part instanceof Draw
                || (part instanceof ServerCall call && call.kind == ServerCall.Kind.RANDOM));
  }

  /** Whether it holds a subquery, or asks the server or the session for a value. */
  default boolean needsStore() {
    return contains(
        part ->
            part instanceof Nested
                || part instanceof Draw
                || part instanceof ServerCall
                || part instanceof SessionCall
                || part instanceof Variable
                || part instanceof SetVariable);
  }

  /** Visits this expression and all inside it, parents first. */
  default void walk(Consumer<Expression> visitor) {
    visitor.accept(this);
    children().forEach(child -> child.walk(visitor));
  }

  /** An expression whose value is 1, 0 or NULL. */
  sealed interface Condition extends Expression {
    @Override
    default SqlType type() {
      return SqlType.BOOLEAN;
    }
  }

  /** An expression that runs a query. */
  sealed interface Nested extends Expression {
    Query query();

    @Override
    default List<Expression> children() {
      return query().expressions();
    }
  }

  /** A column of a base table. */
  record ColumnRef(TableAccess access, Column column) implements Expression {
    @Override
    public SqlType type() {
      return column.type();
    }
  }

  /** A column of a derived or working table, which {@code origin} computes. */
  record DerivedRef(int source, int position, Expression origin) implements Expression {
    @Override
    public SqlType type() {
      return origin.type();
    }
  }

  /** A column of a set operation, which holds the converted values of each of {@code origins}. */
  record Combined(List<Expression> origins, List<ScalarFunction> conversions, SqlType type)
      implements Expression {}

  /** A literal or parameter, whose value each statement of the shape supplies. */
  record Literal(int slot, SqlType type) implements Expression {}

  /** A value that is part of the shape, such as NULL or TRUE. */
  record Constant(Value value, SqlType type) implements Expression {}

  /** The keyword {@code DEFAULT}, as the value to insert or assign. */
  record Default(SqlType type) implements Expression {}

  /** {@code VALUES(column)}: the value that an {@code INSERT} would have stored. */
  record Proposed(Column column) implements Expression {
    @Override
    public SqlType type() {
      return column.type();
    }
  }

  /** A comparison, under the implicit conversion that {@code comparer} makes. */
  record Comparison(Operator operator, Expression left, Expression right, Comparer comparer)
      implements Condition {
    public static Comparison of(
        Operator operator, Expression left, Expression right, Dialect dialect) {
      return new Comparison(
          operator, left, right, Comparisons.between(left.type(), right.type(), dialect));
    }

    @Override
    public List<Expression> children() {
      return List.of(left, right);
    }
  }

  /** {@code operand IN (candidates)}. The candidates are literals or constants of one type. */
  record InList(Expression operand, List<Expression> candidates, Comparer comparer)
      implements Condition {
    @Override
    public List<Expression> children() {
      return concat(List.of(operand), candidates);
    }
  }

  record And(List<Expression> children) implements Condition {}

  record Or(List<Expression> children) implements Condition {}

  record Not(Expression operand) implements Condition {
    @Override
    public List<Expression> children() {
      return List.of(operand);
    }
  }

  record IsNull(Expression operand) implements Condition {
    @Override
    public List<Expression> children() {
      return List.of(operand);
    }
  }

  /** An operator on two numbers: one of {@code + - * / DIV %}. */
  record Arithmetic(String operator, Expression left, Expression right, ScalarFunction function)
      implements Expression {
    @Override
    public SqlType type() {
      return function.type();
    }

    @Override
    public List<Expression> children() {
      return List.of(left, right);
    }
  }

  /** Any other function or operator of its arguments alone, by its upper-case name. */
  record Call(String name, List<Expression> children, ScalarFunction function)
      implements Expression {
    @Override
    public SqlType type() {
      return function.type();
    }
  }

  /**
   * The result at the first condition that holds. The last result is that of {@code ELSE}.
   *
   * @param conversions bring each result to {@code type}
   */
  record Case(
      List<Expression> conditions,
      List<Expression> results,
      List<ScalarFunction> conversions,
      SqlType type)
      implements Expression {
    @Override
    public List<Expression> children() {
      return concat(conditions, results);
    }
  }

  /**
   * An aggregate of a group, by its upper-case name. {@code COUNT(*)} has no arguments.
   *
   * @param slot where a running statement keeps its value; no source has this id
   */
  record AggregateCall(
      int slot,
      String name,
      boolean distinct,
      List<Expression> arguments,
      List<Ordering> orderBy,
      String separator,
      Aggregate function)
      implements Expression {
    @Override
    public SqlType type() {
      return function.type();
    }

    @Override
    public List<Expression> children() {
      return concat(arguments, orderBy.stream().map(Ordering::expression).toList());
    }
  }

  /**
   * A window function, by its upper-case name.
   *
   * @param slot as for an {@link AggregateCall}
   * @param aggregate null for a function such as {@code RANK}, which exists only over windows
   */
  record Window(
      int slot,
      String name,
      List<Expression> arguments,
      @Nullable Aggregate aggregate,
      List<Expression> partitionBy,
      List<Ordering> orderBy,
      WindowFrame frame,
      SqlType type)
      implements Expression {
    @Override
    public List<Expression> children() {
      return concat(
          concat(arguments, partitionBy), orderBy.stream().map(Ordering::expression).toList());
    }
  }

  /** The one value that a query yields, or NULL if it yields no row. */
  record Subquery(Query query) implements Nested {
    @Override
    public SqlType type() {
      return query.outputs().get(0).type();
    }
  }

  record Exists(Query query) implements Condition, Nested {}

  /** {@code (operands) operator ANY (query)}. {@code IN} is one; {@code ALL} is a negated one. */
  record Any(Operator operator, List<Expression> operands, Query query, List<Comparer> comparers)
      implements Condition, Nested {
    @Override
    public List<Expression> children() {
      return concat(operands, query.expressions());
    }
  }

  /** A value that the server makes up, such as that of {@code NOW()}. */
  record ServerCall(String name, Kind kind, ScalarFunction fromBasis) implements Expression {
    /** What {@code fromBasis} is applied to. */
    public enum Kind {
      /** The time at which the statement began. */
      CLOCK,
      /** Nothing: it is the id of the connection, for which 1 stands until a response shows it. */
      CONNECTION,
      /** A random integer, which differs from call to call. */
      RANDOM
    }

    @Override
    public SqlType type() {
      return fromBasis.type();
    }
  }

  /** The next value of one of MariaDB's sequences. */
  record Draw(TableName sequence) implements Expression {
    @Override
    public SqlType type() {
      return SqlType.BIGINT;
    }
  }

  record SessionCall(SessionFunction function, List<Expression> children, SqlType type)
      implements Expression {
    boolean changesState() {
      return (!children.isEmpty() && function != SessionFunction.LASTVAL)
          || function == SessionFunction.RELEASE_ALL_LOCKS;
    }
  }

  /** {@code @name}, in lower case and without its sign. */
  record Variable(String name, SqlType type) implements Expression {}

  /** {@code @name := value}. */
  record SetVariable(String name, Expression value) implements Expression {
    @Override
    public SqlType type() {
      return value.type();
    }

    @Override
    public List<Expression> children() {
      return List.of(value);
    }
  }

  private static List<Expression> concat(List<Expression> first, List<Expression> second) {
    List<Expression> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
