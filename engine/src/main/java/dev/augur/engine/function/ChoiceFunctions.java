package dev.augur.engine.function;

import dev.augur.engine.value.Coercibility;
import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Temporals;
import dev.augur.engine.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions that choose among their arguments. All the arguments are evaluated first. */
final class ChoiceFunctions {
  private ChoiceFunctions() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "IFNULL", "NVL" -> choice(call.takes(2), 0, ChoiceFunctions::firstPresent);
      case "COALESCE" -> choice(call.takes(1, Signature.MANY), 0, ChoiceFunctions::firstPresent);
      case "IF" ->
          choice(call.takes(3), 1, values -> call.type(0).asNumber(values[0]).isTrue() ? 1 : 2);
      case "NVL2" -> choice(call.takes(3), 1, values -> values[0].isNull() ? 2 : 1);
      case "ISNULL" ->
          call.takes(1).acceptingNull(SqlType.BOOLEAN, given -> Value.of(given.isNull(0)));
      case "ANY_VALUE" -> new Scalar(call.takes(1).type(0), values -> values[0]);
      case "NULLIF" -> nullIf(call.takes(2));
      case "GREATEST" -> extreme(call.takes(2, Signature.MANY), 1);
      case "LEAST" -> extreme(call.takes(2, Signature.MANY), -1);
      case "FIELD" -> field(call.takes(2, Signature.MANY));
      case "ELT" -> element(call.takes(2, Signature.MANY));
      case "INTERVAL" ->
          call.takes(2, Signature.MANY).acceptingNull(SqlType.BIGINT, ChoiceFunctions::interval);
      default -> null;
    };
  }

  private static int firstPresent(Value[] values) {
    int index = 0;
    while (index < values.length - 1 && values[index].isNull()) {
      index++;
    }
    return index;
  }

  private static List<ScalarFunction> conversions(Signature call, int first, SqlType type) {
    return call.types().subList(first, call.count()).stream()
        .map(from -> Casts.implicit(from, type, call.dialect()))
        .toList();
  }

  private static ScalarFunction choice(
      Signature call, int first, Function<Value[], Integer> chooser) {
    SqlType type = CommonType.of(call.types().subList(first, call.count()), call.dialect());
    List<ScalarFunction> conversions = conversions(call, first, type);
    return new Scalar(
        type,
        values -> {
          int chosen = chooser.apply(values);
          return conversions.get(chosen - first).apply(values[chosen]);
        });
  }

  private static ScalarFunction nullIf(Signature call) {
    Comparer comparer = Comparisons.between(call.type(0), call.type(1), call.dialect());
    return new Scalar(
        (call.type(0).isString() || call.dialect().isMariaDb())
            ? CommonType.of(List.of(call.type(0)), call.dialect())
            : call.type(0),
        values ->
            values[0].isNull()
                    || (!values[1].isNull() && comparer.compare(values[0], values[1]) == 0)
                ? Value.NULL
                : values[0]);
  }

  private static ScalarFunction extreme(Signature call, int sign) {
    SqlType type = CommonType.of(call.types(), call.dialect());
    if (type.isString()
        && call.types().stream()
            .anyMatch(argument -> argument.isNumeric() || argument.isTemporal())) {
      return mixedExtreme(call, sign);
    }
    return extreme(call, sign, type, conversions(call, 0, type));
  }

  /** MariaDB takes strings as the dates or numbers beside them. MySQL returns a string. */
  private static ScalarFunction mixedExtreme(Signature call, int sign) {
    List<SqlType> others = call.types().stream().filter(type -> !type.isString()).toList();
    SqlType other = CommonType.of(others, call.dialect());
    if (other.isNumeric()
        && call.types().stream()
            .noneMatch(type -> type.kind() == Kind.ENUM || type.kind() == Kind.SET)) {
      SqlType type = call.dialect().isMariaDb() ? SqlType.DOUBLE : call.textOf(0, call.count());
      return extreme(call, sign, type, conversions(call, 0, type));
    }
    if (other.family() != Family.DATE_TIME) {
      throw new NotModelled(call.name() + " of these types");
    }
    ScalarFunction read =
        new Scalar(
            other,
            values -> {
              DateTime date = Temporals.dateTime(values[0]);
              int digits = other.kind() == Kind.DATE ? DateTime.DATE_ONLY : other.scale();
              if (date == null || date.truncated(digits).packed() != date.packed()) {
                throw new NotModelled(
                    call.name() + " of a date and a string that does not fit its type");
              }
              return date.truncated(digits);
            });
    return extreme(call, sign, other, Collections.nCopies(call.count(), read));
  }

  private static ScalarFunction extreme(
      Signature call, int sign, SqlType type, List<ScalarFunction> conversions) {
    if (type.kind() == Kind.JSON
        || (type.kind() == Kind.FLOAT && call.types().stream().distinct().count() > 1)) {
      throw new NotModelled(call.name() + " of JSON, or of a FLOAT and another type");
    }
    return call.returning(
        type,
        given -> {
          Value best = conversions.get(0).apply(given.value(0));
          for (int index = 1; index < given.count(); index++) {
            Value next = conversions.get(index).apply(given.value(index));
            best = sign * type.compare(next, best) > 0 ? next : best;
          }
          return best;
        });
  }

  private static ScalarFunction field(Signature call) {
    List<SqlType> present = call.types().stream().filter(type -> type.kind() != Kind.NULL).toList();
    boolean strings = present.stream().noneMatch(SqlType::isNumeric);
    if (strings
        && !call.dialect().isMariaDb()
        && present.stream()
                .filter(type -> type.coercibility() == Coercibility.IMPLICIT)
                .map(SqlType::collation)
                .distinct()
                .count()
            > 1) {
      throw new NotModelled("FIELD of columns with different collations");
    }
    boolean exact =
        present.stream().allMatch(type -> type.isInteger() || type.family() == Family.DECIMAL);
    SqlType type =
        strings
            ? CommonType.forComparison(present, call.dialect())
            : exact ? SqlType.DECIMAL : SqlType.DOUBLE;
    List<ScalarFunction> conversions = conversions(call, 0, type);
    return new Scalar(
        SqlType.BIGINT,
        values -> {
          Value wanted = conversions.get(0).apply(values[0]);
          for (int index = 1; index < values.length && !wanted.isNull(); index++) {
            if (type.compare(wanted, conversions.get(index).apply(values[index])) == 0) {
              return Value.of(index);
            }
          }
          return Value.of(0);
        });
  }

  private static ScalarFunction element(Signature call) {
    SqlType type = call.textOf(1, call.count());
    List<ScalarFunction> conversions = conversions(call, 1, type);
    return call.acceptingNull(
        type,
        given -> {
          long index = given.integer(0);
          return index < 1 || index >= given.count()
              ? Value.NULL
              : conversions.get((int) index - 1).apply(given.value((int) index));
        });
  }

  private static Value interval(Arguments given) {
    int index = 1;
    while (index < given.count()
        && (given.isNull(index) || given.decimal(index).compareTo(given.decimal(0)) <= 0)) {
      index++;
    }
    return Value.of(given.isNull(0) ? -1 : index - 1);
  }
}
