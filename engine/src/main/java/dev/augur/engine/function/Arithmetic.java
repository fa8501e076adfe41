package dev.augur.engine.function;

import static dev.augur.engine.function.NumericTypes.finite;
import static dev.augur.engine.function.NumericTypes.inRange;
import static dev.augur.engine.function.NumericTypes.numeric;
import static dev.augur.engine.function.NumericTypes.real;
import static dev.augur.engine.function.NumericTypes.scale;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators. */
final class Arithmetic {
  /** The server computes a quotient in words of this many digits, and shows fewer. */
  private static final int WORD_DIGITS = 9;

  private Arithmetic() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "+" ->
          call.count() == 1
              ? new Scalar(call.type(0), values -> values[0])
              : operator(call, Math::addExact, BigDecimal::add, Double::sum);
      case "-", "NEGATE" ->
          call.count() == 1
              ? negate(call)
              : operator(
                  call, Math::subtractExact, BigDecimal::subtract, (left, right) -> left - right);
      case "*" ->
          operator(call, Math::multiplyExact, BigDecimal::multiply, (left, right) -> left * right);
      case "/" -> divide(call.takes(2));
      case "DIV" -> wholeQuotient(call.takes(2));
      case "%", "MOD" -> remainder(call.takes(2));

      default -> null;
    };
  }

  private static SqlType resultType(Signature call) {
    SqlType left = numeric(call.type(0), call.dialect());
    SqlType right = numeric(call.type(1), call.dialect());
    boolean real = left.family() == Family.REAL || right.family() == Family.REAL;
    int scale =
        scale(left.scale(), right.scale(), call.name().equals("*") && !real, call.dialect());
    if (real) {
      return real(scale);
    }
    if (!left.isInteger() || !right.isInteger()) {
      return SqlType.decimal(scale);
    }
    boolean unsigned =
        switch (call.name()) {
          case "%", "MOD" -> left.unsigned();
          case "-" ->
              (left.unsigned() || right.unsigned())
                  && !call.dialect().hasMode("NO_UNSIGNED_SUBTRACTION");
          default -> left.unsigned() || right.unsigned();
        };
    return unsigned ? SqlType.UNSIGNED : SqlType.BIGINT;
  }

  private static ScalarFunction operator(
      Signature call,
      LongBinaryOperator exact,
      BinaryOperator<BigDecimal> decimal,
      DoubleBinaryOperator real) {
    SqlType type = resultType(call.takes(2));
    if (type.family() == Family.REAL) {
      return call.returning(
          type, given -> finite(real.applyAsDouble(given.real(0), given.real(1))));
    }
    ScalarFunction general =
        call.returning(
            type, given -> inRange(decimal.apply(given.decimal(0), given.decimal(1)), type));
    if (!type.isInteger()) {
      return general;
    }
    return new Scalar(
        type,
        values -> {
          if (values[0] instanceof Value.Int left
              && values[1] instanceof Value.Int right
              && isSmall(left)
              && isSmall(right)) {
            long result = exact.applyAsLong(left.value(), right.value());
            if (result >= 0 || !type.unsigned()) {
              return Value.of(result);
            }
          }
          return general.apply(values);
        });
  }

  private static boolean isSmall(Value.Int number) {
    return number.value() == (int) number.value();
  }

  private static ScalarFunction negate(Signature call) {
    SqlType operand = numeric(call.type(0), call.dialect());
    if (operand.family() == Family.REAL) {
      return call.returning(real(operand.scale()), given -> new Value.Real(-given.real(0)));
    }
    SqlType type = operand.isInteger() ? SqlType.BIGINT : SqlType.decimal(operand.scale());
    return call.returning(
        type,
        given -> {
          Value negated = Value.of(given.decimal(0).negate());
          if (type.isInteger() && !(negated instanceof Value.Int)) {
            // The server refuses this for a column, and makes a DECIMAL of a constant.
            throw new NotModelled("a negation beyond the range of BIGINT");
          }
          return negated;
        });
  }

  static Value divisionByZero(Dialect dialect) {
    if (dialect.hasMode("ERROR_FOR_DIVISION_BY_ZERO")) {
      dialect.warn(ErrorCodes.DIVISION_BY_ZERO, "Division by 0");
    }
    return Value.NULL;
  }

  /** How many more fraction digits a quotient shows than its dividend. */
  static int extraDigits(Dialect dialect) {
    return (int) Value.of(dialect.variable("div_precision_increment", "4")).toLong();
  }

  /** The quotient with the digits that the server carries, unless its type has no scale to show. */
  static Value quotient(BigDecimal dividend, BigDecimal divisor, int extraDigits, SqlType type) {
    int carried =
        Math.max(
            inWords(dividend.scale()) + inWords(divisor.scale()),
            inWords(dividend.scale() + divisor.scale() + extraDigits));
    BigDecimal quotient = dividend.divide(divisor, carried, RoundingMode.DOWN);
    return inRange(
        type.scale() == SqlType.FLOATING
            ? quotient.setScale(dividend.scale() + extraDigits, RoundingMode.HALF_UP)
            : quotient,
        type);
  }

  private static int inWords(int digits) {
    return (Math.max(digits, 0) + WORD_DIGITS - 1) / WORD_DIGITS * WORD_DIGITS;
  }

  private static ScalarFunction divide(Signature call) {
    Dialect dialect = call.dialect();
    int extraDigits = extraDigits(dialect);
    SqlType operands = resultType(call);
    if (operands.family() == Family.REAL) {
      return call.returning(
          real(scale(operands.scale(), extraDigits, true, dialect)),
          given ->
              given.real(1) == 0 ? divisionByZero(dialect) : finite(given.real(0) / given.real(1)));
    }
    SqlType type =
        SqlType.decimal(
            scale(numeric(call.type(0), call.dialect()).scale(), extraDigits, true, dialect));
    if (dialect.isRecentMySql() && type.scale() != SqlType.FLOATING) {
      // It carries no hidden digits.
      return exactDivision(
          call,
          type,
          (dividend, divisor) ->
              inRange(dividend.divide(divisor, type.scale(), RoundingMode.HALF_UP), type));
    }
    return exactDivision(
        call, type, (dividend, divisor) -> quotient(dividend, divisor, extraDigits, type));
  }

  private static ScalarFunction wholeQuotient(Signature call) {
    if (call.types().stream().anyMatch(type -> type.kind() == Kind.TIMESTAMP)) {
      throw new NotModelled("DIV of a TIMESTAMP");
    }
    boolean unsigned =
        numeric(call.type(0), call.dialect()).unsigned()
            || numeric(call.type(1), call.dialect()).unsigned();
    SqlType type = unsigned ? SqlType.UNSIGNED : SqlType.BIGINT;
    return exactDivision(
        call,
        type,
        (dividend, divisor) -> inRange(dividend.divide(divisor, 0, RoundingMode.DOWN), type));
  }

  private static ScalarFunction remainder(Signature call) {
    SqlType type = resultType(call);
    if (type.family() == Family.REAL) {
      return call.returning(
          type,
          given ->
              given.real(1) == 0
                  ? divisionByZero(call.dialect())
                  : finite(given.real(0) % given.real(1)));
    }
    return exactDivision(
        call,
        type,
        (dividend, divisor) ->
            Value.of(
                dividend.subtract(
                    dividend.divide(divisor, 0, RoundingMode.DOWN).multiply(divisor))));
  }

  private static ScalarFunction exactDivision(
      Signature call, SqlType type, BiFunction<BigDecimal, BigDecimal, Value> body) {
    return call.returning(
        type,
        given -> {
          BigDecimal divisor = given.decimal(1);
          return divisor.signum() == 0
              ? divisionByZero(call.dialect())
              : body.apply(given.decimal(0), divisor);
        });
  }
}
