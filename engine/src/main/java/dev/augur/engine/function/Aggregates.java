package dev.augur.engine.function;

import dev.augur.engine.function.Aggregate.Accumulator;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Json;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds aggregate functions. All but those of JSON skip a row that holds a NULL. */
public final class Aggregates {
  private Aggregates() {}

  public static Aggregate resolve(
      String name, boolean distinct, List<SqlType> argumentTypes, Dialect dialect) {
    Signature call =
        new Signature(name.toUpperCase(Locale.ROOT), List.copyOf(argumentTypes), dialect);
    if (call.name().equals("JSON_ARRAYAGG") && !distinct) {
      return jsonArray(call.takes(1));
    }
    if (call.name().equals("JSON_OBJECTAGG")) {
      return JsonSurveys.objectAggregate(call.takes(2));
    }
    Aggregate aggregate =
        switch (call.name()) {
          case "COUNT" -> new Aggregate(SqlType.BIGINT, Count::new);
          case "SUM" -> sum(call.takes(1), false);
          case "AVG" -> sum(call.takes(1), true);
          case "MIN" -> extreme(call.takes(1), -1);
          case "MAX" -> extreme(call.takes(1), 1);
          case "BIT_AND" -> bitwise(call, "&", Value.unsigned(-1));
          case "BIT_OR" -> bitwise(call, "|", Value.of(0));
          case "BIT_XOR" -> bitwise(call, "^", Value.of(0));
          case "VAR_POP", "VARIANCE" -> spread(call, 0, false);
          case "VAR_SAMP" -> spread(call, 1, false);
          case "STD", "STDDEV", "STDDEV_POP" -> spread(call, 0, true);
          case "STDDEV_SAMP" -> spread(call, 1, true);
          case "GROUP_CONCAT" -> groupConcat(false, argumentTypes, ",", dialect);
          default -> throw call.unknown();
        };
    return filtered(aggregate, distinct, call.types());
  }

  /** GROUP_CONCAT, which joins the rows in the order in which they are added. */
  public static Aggregate groupConcat(
      boolean distinct, List<SqlType> argumentTypes, String separator, Dialect dialect) {
    Signature call = new Signature("GROUP_CONCAT", List.copyOf(argumentTypes), dialect);
    SqlType type = call.textOf(0, call.count());
    long limit =
        Value.of(dialect.variable("group_concat_max_len", dialect.isMariaDb() ? "1048576" : "1024"))
            .toLong();
    return filtered(
        new Aggregate(type, () -> new Concatenation(call, type, separator, limit)),
        distinct,
        call.types());
  }

  /** MariaDB writes no space between the elements here. */
  private static Aggregate jsonArray(Signature call) {
    return new Aggregate(
        JsonFunctions.type(call),
        () ->
            new Accumulator() {
              private final List<String> elements = new ArrayList<>();

              @Override
              public void add(Value... arguments) {
                elements.add(Json.of(arguments[0], call.type(0), call.dialect()).write());
              }

              @Override
              public Value result() {
                return elements.isEmpty()
                    ? Value.NULL
                    : Value.of(
                        "[" + String.join(call.dialect().isMariaDb() ? "," : ", ", elements) + "]");
              }
            });
  }

  private static Aggregate filtered(Aggregate aggregate, boolean distinct, List<SqlType> types) {
    return new Aggregate(
        aggregate.type(),
        () -> new Filter(aggregate.start(), types, distinct ? new HashSet<>() : null));
  }

  private static Aggregate sum(Signature call, boolean average) {
    Dialect dialect = call.dialect();
    SqlType source = call.type(0);
    SqlType number = NumericTypes.numeric(source, call.dialect());
    int extraDigits = average ? Arithmetic.extraDigits(dialect) : 0;
    int scale = NumericTypes.scale(number.scale(), extraDigits, true, dialect);
    boolean real = number.family() == Family.REAL;
    SqlType type = real ? NumericTypes.real(scale) : SqlType.decimal(scale);
    return new Aggregate(
        type,
        () ->
            new Accumulator() {
              private BigDecimal exact = BigDecimal.ZERO;
              private double approximate;
              private long count;

              @Override
              public void add(Value... arguments) {
                count++;
                if (real) {
                  approximate += source.asNumber(arguments[0]).toDouble();
                } else {
                  exact = exact.add(source.asNumber(arguments[0]).toDecimal());
                }
              }

              @Override
              public Value result() {
                if (count == 0) {
                  return Value.NULL;
                }
                if (real) {
                  return NumericTypes.finite(average ? approximate / (double) count : approximate);
                }
                return average
                    ? Arithmetic.quotient(exact, BigDecimal.valueOf(count), extraDigits, type)
                    : Value.of(exact);
              }
            });
  }

  private static Aggregate extreme(Signature call, int sign) {
    SqlType type = CommonType.of(call.types(), call.dialect());
    if (type.kind() == Kind.JSON || type.kind() == Kind.OPAQUE) {
      throw new NotModelled(call.name() + " of the type " + type.sql());
    }
    return new Aggregate(
        type,
        () ->
            new Fold(
                Value.NULL,
                (best, next) ->
                    best.isNull() || sign * type.compare(next, best) > 0 ? next : best));
  }

  private static Aggregate bitwise(Signature call, String operator, Value start) {
    ScalarFunction step =
        Functions.resolve(
            operator, List.of(SqlType.UNSIGNED, call.takes(1).type(0)), call.dialect());
    return new Aggregate(SqlType.UNSIGNED, () -> new Fold(start, step::apply));
  }

  private static Aggregate spread(Signature call, int lostDegrees, boolean root) {
    SqlType source = call.takes(1).type(0);
    SqlType number = NumericTypes.numeric(source, call.dialect());
    int scale =
        NumericTypes.scale(
            number.scale(), Arithmetic.extraDigits(call.dialect()), true, call.dialect());
    return new Aggregate(
        call.dialect().isMariaDb() ? NumericTypes.real(scale) : SqlType.DOUBLE,
        () ->
            new Accumulator() {
              private double count;
              private double mean;
              private double squares;

              @Override
              public void add(Value... arguments) {
                double next = source.asNumber(arguments[0]).toDouble();
                double distance = next - mean;
                mean += distance / ++count;
                squares += distance * (next - mean);
              }

              @Override
              public Value result() {
                double variance = squares / (count - lostDegrees);
                return count <= lostDegrees
                    ? Value.NULL
                    : NumericTypes.finite(root ? Math.sqrt(variance) : variance);
              }
            });
  }

  /** Drops the rows that hold a NULL and, if it has a set, those that it has seen. */
  private record Filter(Accumulator inner, List<SqlType> types, @Nullable Set<Object> seen)
      implements Accumulator {
    @Override
    public void add(Value... arguments) {
      for (Value argument : arguments) {
        if (argument.isNull()) {
          return;
        }
      }
      if (seen == null || seen.add(key(arguments))) {
        inner.add(arguments);
      }
    }

    private Object key(Value[] arguments) {
      Object[] keys = new Object[arguments.length];
      Arrays.setAll(keys, index -> types.get(index).key(arguments[index]));
      return Arrays.asList(keys);
    }

    @Override
    public Value result() {
      return inner.result();
    }
  }

  private static final class Count implements Accumulator {
    private long count;

    @Override
    public void add(Value... arguments) {
      count++;
    }

    @Override
    public Value result() {
      return Value.of(count);
    }
  }

  private static final class Fold implements Accumulator {
    private final BinaryOperator<Value> step;
    private Value result;

    Fold(Value start, BinaryOperator<Value> step) {
      this.result = start;
      this.step = step;
    }

    @Override
    public void add(Value... arguments) {
      result = step.apply(result, arguments[0]);
    }

    @Override
    public Value result() {
      return result;
    }
  }

  private static final class Concatenation implements Accumulator {
    private final Signature call;
    private final SqlType type;
    private final StringJoiner rows;
    private final long limit;
    private boolean empty = true;

    Concatenation(Signature call, SqlType type, String separator, long limit) {
      this.call = call;
      this.type = type;
      this.rows = new StringJoiner(separator);
      this.limit = limit;
    }

    @Override
    public void add(Value... arguments) {
      Arguments given = new Arguments(call, arguments);
      StringBuilder row = new StringBuilder();
      for (int index = 0; index < arguments.length; index++) {
        row.append(given.units(index, type));
      }
      rows.add(row);
      empty = false;
    }

    @Override
    public Value result() {
      SqlType limited =
          SqlType.string(Kind.TEXT, (int) Math.min(limit, Integer.MAX_VALUE), type.collation());
      return empty
          ? Value.NULL
          : limited.assign(
              Arguments.ofUnits(rows.toString(), type), type, call.dialect().lenient());
    }
  }
}
