package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.function.ZoneShift;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Applies the rules of one table's columns to a row's values. */
final class Columns {
  private final Evaluator evaluator;
  private final Dialect dialect;
  private final Definition definition;
  private final List<Column> columns;

  /** The dialect is the lenient one for a statement with IGNORE. */
  Columns(Evaluator evaluator, Dialect dialect, Definition definition) {
    this.evaluator = evaluator;
    this.dialect = dialect;
    this.definition = definition;
    columns = definition.table.columns();
  }

  /** As {@link #stored}, for a value that the session gives, in its own time zone. */
  Value given(Column column, Value value, SqlType source, boolean refusesNull) {
    return stored(column, inServerZone(column, value, dialect), source, refusesNull);
  }

  static Value inServerZone(Column column, Value value, Dialect dialect) {
    ZoneShift shift =
        column.type().kind() == SqlType.Kind.TIMESTAMP
            ? ZoneShift.toSession(column.type(), dialect)
            : null;
    return shift == null ? value : shift.back(column.type()).apply(value);
  }

  /**
   * What the column stores for the value.
   *
   * @param refusesNull whether NULL for a NOT NULL column is an error even outside strict mode
   */
  Value stored(Column column, Value value, SqlType source, boolean refusesNull) {
    Value stored = column.type().assign(value, source, dialect);
    if (!stored.isNull() || column.nullable() || column.generated() != null) {
      return stored;
    }
    if (column.type().kind() == SqlType.Kind.TIMESTAMP && dialect.isMariaDb()) {
      return nowFor(column);
    }
    if (refusesNull || dialect.isStrict()) {
      throw Errors.cannotBeNull(column);
    }
    return column.type().implicitDefault();
  }

  private Value nowFor(Column column) {
    Expression rule = definition.rules().onUpdate(column);
    rule = rule == null ? definition.rules().defaultOf(column) : rule;
    if (!(rule instanceof Expression.ServerCall)) {
      throw new NotModelled("NULL for the TIMESTAMP column " + column.name());
    }
    return compute(column, rule, new Value[0]);
  }

  Value defaultOf(Column column, Value[] values) {
    Expression rule = column.defaultSql() == null ? null : definition.rules().defaultOf(column);
    if (rule != null) {
      return compute(column, rule, values);
    }
    if (column.nullable() || column.generated() != null) {
      return Value.NULL;
    }
    boolean needsNone = column.autoIncrement() || column.type().kind() == SqlType.Kind.ENUM;
    if (dialect.isStrict() && !needsNone) {
      throw Errors.noDefault(column);
    }
    return column.type().implicitDefault();
  }

  /** Replaces each Java null by its column's default. */
  void fillDefaults(Value[] values) {
    for (int at = 0; at < values.length; at++) {
      if (values[at] == null) {
        values[at] = defaultOf(columns.get(at), values);
      }
    }
  }

  /** Applies ON UPDATE to the columns that are not assigned, and returns all that now are. */
  List<Column> touch(Value[] values, List<Column> assigned) {
    List<Column> all = assigned;
    for (Column column : columns) {
      if (column.onUpdateSql() != null && !assigned.contains(column)) {
        Expression rule = requireNonNull(definition.rules().onUpdate(column));
        values[column.position()] = compute(column, rule, values);
        all = plus(all, column);
      }
    }
    return all;
  }

  void generate(Value[] values) {
    for (Column column : columns) {
      if (column.generated() != null) {
        Expression rule = requireNonNull(definition.rules().generated(column));
        Value value = compute(column, rule, values);
        values[column.position()] = stored(column, value, column.type(), false);
      }
    }
  }

  /** Recomputes the generated columns, and returns the assigned ones with those that changed. */
  List<Column> regenerate(Value[] before, Value[] values, List<Column> assigned) {
    generate(values);
    List<Column> all = assigned;
    for (Column column : columns) {
      int at = column.position();
      if (column.generated() != null && !before[at].equals(values[at])) {
        all = plus(all, column);
      }
    }
    return all;
  }

  void check(Value[] values) {
    if (!definition.table.checks().isEmpty()) {
      for (Expression check : definition.rules().checks()) {
        if (evaluator.evaluate(check, values).isFalse()) {
          throw Errors.checkFailed(dialect, definition.table);
        }
      }
    }
  }

  private Value compute(Column column, Expression rule, Value[] values) {
    Value value = evaluator.evaluate(rule, values);
    // A table's rules are bound in the server's zone, but any other column takes the session's
    // clock.
    if (rule instanceof Expression.ServerCall clock
        && clock.name().startsWith("NOW")
        && column.type().kind() != SqlType.Kind.TIMESTAMP) {
      ZoneShift shift = ZoneShift.toSession(rule.type(), dialect);
      value = shift == null ? value : shift.apply(value);
    }
    return column.type().assign(value, rule.type(), dialect.lenient());
  }

  private static List<Column> plus(List<Column> some, Column another) {
    List<Column> all = new ArrayList<>(some);
    all.add(another);
    return all;
  }
}
