package dev.augur.engine.function;

import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rounding and the mathematical functions. */
final class NumericFunctions {
  private NumericFunctions() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "ABS" -> absolute(call.takes(1));
      case "SIGN" -> call.takes(1).integer(given -> given.decimal(0).signum());
      case "FLOOR" -> whole(call.takes(1), RoundingMode.FLOOR, Math::floor);
      case "CEIL", "CEILING" -> whole(call.takes(1), RoundingMode.CEILING, Math::ceil);
      case "ROUND" -> round(call.takes(1, 2), RoundingMode.HALF_UP, Math::rint);
      case "TRUNCATE" ->
          round(
              call.takes(2),
              RoundingMode.DOWN,
              number -> number < 0 ? Math.ceil(number) : Math.floor(number));
      case "FORMAT" -> call.takes(2).returning(call.plainText(), NumericFunctions::format);
      case "PI" -> call.takes(0).returning(NumericTypes.real(6), given -> new Value.Real(Math.PI));
      case "POW", "POWER" ->
          call.takes(2)
              .returning(
                  SqlType.DOUBLE,
                  given -> NumericTypes.finite(power(given.real(0), given.real(1))));
      case "EXP" -> real(call, StrictMath::exp);
      case "SQRT" -> real(call, Math::sqrt);
      case "LN" -> logarithm(call.takes(1), StrictMath::log);
      case "LOG" -> logarithm(call.takes(1, 2), StrictMath::log);
      case "LOG2" -> logarithm(call.takes(1), NumericFunctions::log2);
      case "LOG10" -> logarithm(call.takes(1), StrictMath::log10);
      case "SIN" -> real(call, StrictMath::sin);
      case "COS" -> real(call, StrictMath::cos);
      case "TAN" -> real(call, StrictMath::tan);
      case "COT" -> real(call, angle -> 1 / StrictMath.tan(angle));
      case "ASIN" -> real(call, StrictMath::asin);
      case "ACOS" -> real(call, StrictMath::acos);
      case "ATAN", "ATAN2" ->
          call.count() == 1
              ? real(call, StrictMath::atan)
              : call.takes(2)
                  .returning(
                      SqlType.DOUBLE,
                      given -> NumericTypes.finite(StrictMath.atan2(given.real(0), given.real(1))));
      case "DEGREES" -> real(call, radians -> radians * (180 / Math.PI) + 0.0);
      case "RADIANS" -> real(call, degrees -> degrees * (Math.PI / 180) + 0.0);
      default -> null;
    };
  }

  /** A function that gives NULL outside its domain. */
  private static ScalarFunction real(Signature call, DoubleUnaryOperator function) {
    return call.takes(1)
        .returning(
            SqlType.DOUBLE,
            given -> {
              double result = function.applyAsDouble(given.real(0));
              return Double.isNaN(result) ? Value.NULL : NumericTypes.finite(result);
            });
  }

  /** The server's library rounds correctly, and Java's may miss the last bit. */
  private static double power(double base, double exponent) {
    boolean whole = base != 0 && exponent == Math.rint(exponent) && Math.abs(exponent) <= 1000;
    return whole
        ? new BigDecimal(base).pow((int) exponent, MathContext.DECIMAL128).doubleValue()
        : StrictMath.pow(base, exponent);
  }

  private static double log2(double number) {
    int exponent = Math.getExponent(number);
    return exponent + StrictMath.log(Math.scalb(number, -exponent)) / StrictMath.log(2);
  }

  private static ScalarFunction logarithm(Signature call, DoubleUnaryOperator logarithm) {
    return call.returning(
        SqlType.DOUBLE,
        given -> {
          double number = given.real(given.count() - 1);
          if (number <= 0 || given.real(0) <= 0 || (given.count() == 2 && given.real(0) == 1)) {
            if (!call.dialect().isMariaDb()) {
              call.dialect().warn(ErrorCodes.WRONG_LOGARITHM, "Invalid argument for logarithm");
            }
            return Arithmetic.divisionByZero(call.dialect());
          }
          return NumericTypes.finite(
              logarithm.applyAsDouble(number)
                  / (given.count() == 2 ? logarithm.applyAsDouble(given.real(0)) : 1));
        });
  }

  private static SqlType widened(SqlType type, int scale) {
    if (type.isInteger()) {
      return type.unsigned() ? SqlType.UNSIGNED : SqlType.BIGINT;
    }
    return type.family() == Family.REAL ? NumericTypes.real(scale) : SqlType.decimal(scale);
  }

  private static ScalarFunction absolute(Signature call) {
    SqlType operand = NumericTypes.numeric(call.type(0), call.dialect());
    SqlType type = widened(operand, operand.scale());
    return call.returning(
        type,
        given ->
            type.family() == Family.REAL
                ? new Value.Real(Math.abs(given.real(0)))
                : NumericTypes.inRange(given.decimal(0).abs(), type));
  }

  private static SqlType roundable(Signature call) {
    if (call.type(0).isTemporal()) {
      throw new NotModelled(call.name() + " of a date or time");
    }
    return NumericTypes.numeric(call.type(0), call.dialect());
  }

  private static ScalarFunction whole(Signature call, RoundingMode mode, DoubleUnaryOperator real) {
    SqlType type =
        widened(
            roundable(call),
            call.dialect().isMariaDb() || call.type(0).family() == Family.DECIMAL
                ? 0
                : SqlType.FLOATING);
    return call.returning(
        type,
        given ->
            type.family() == Family.REAL
                ? new Value.Real(real.applyAsDouble(given.real(0)))
                : Value.of(given.decimal(0).setScale(0, mode)));
  }

  /**
   * The digits are taken to be a constant, as they nearly always are. Its value is not known here,
   * so each result carries its own scale.
   */
  private static ScalarFunction round(Signature call, RoundingMode mode, DoubleUnaryOperator real) {
    SqlType operand = roundable(call);
    boolean mariaDb = call.dialect().isMariaDb();
    // MariaDB shows a rounded DOUBLE with exactly the digits asked for, as a DECIMAL shows them.
    boolean approximate = operand.family() == Family.REAL;
    SqlType type =
        widened(operand, call.count() == 1 && (mariaDb || !approximate) ? 0 : SqlType.FLOATING);
    return call.returning(
        type,
        given -> {
          int digits =
              (int)
                  Math.max(
                      -400, Math.min(given.integer(1, 0), approximate ? 400 : mariaDb ? 38 : 30));
          if (approximate) {
            double rounded = round(given.real(0), digits, real);
            return mariaDb && digits <= 30 && given.count() == 2
                ? Value.of(
                    new Value.Real(rounded)
                        .toDecimal()
                        .setScale(Math.max(digits, 0), RoundingMode.HALF_EVEN))
                : NumericTypes.finite(rounded);
          }
          BigDecimal number = given.decimal(0);
          int most =
              operand.isInteger()
                  ? 0
                  : mariaDb
                      ? digits
                      : operand.scale() == SqlType.FLOATING ? number.scale() : operand.scale();
          BigDecimal rounded = number.setScale(Math.min(digits, most), mode);
          return mariaDb ? Value.of(rounded) : NumericTypes.inRange(rounded, type);
        });
  }

  private static double round(double number, int digits, DoubleUnaryOperator whole) {
    double unit = Math.pow(10, Math.abs(digits));
    if (digits < 0) {
      return Double.isInfinite(unit) ? 0 : whole.applyAsDouble(number / unit) * unit;
    }
    return Double.isFinite(number * unit) ? whole.applyAsDouble(number * unit) / unit : number;
  }

  private static Value format(Arguments given) {
    int digits =
        (int) Math.max(0, Math.min(given.integer(1), given.dialect().isMariaDb() ? 38 : 30));
    boolean approximate =
        NumericTypes.numeric(given.type(0), given.dialect()).family() == Family.REAL;
    BigDecimal number =
        approximate
            ? new Value.Real(round(given.real(0), digits, Math::rint)).toDecimal()
            : given.decimal(0);
    BigDecimal rounded = number.setScale(digits, RoundingMode.HALF_UP);
    StringBuilder text = new StringBuilder(rounded.abs().toPlainString());
    for (int at = text.length() - (digits == 0 ? 0 : digits + 1) - 3; at > 0; at -= 3) {
      text.insert(at, ',');
    }
    return Value.of((rounded.signum() < 0 ? "-" : "") + text);
  }
}
