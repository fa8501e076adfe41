package dev.augur.engine.function;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.UUID;

/** The types of numeric results, and their ranges. */
final class NumericTypes {
  private NumericTypes() {}

  /** The type that a value has where a number is wanted. */
  static SqlType numeric(SqlType type, Dialect dialect) {
    if (type.isTemporal()) {
      return type.scale() == 0 ? SqlType.BIGINT : SqlType.decimal(type.scale());
    }
    return switch (type.kind()) {
      case HEX_LITERAL -> SqlType.UNSIGNED;

      case ENUM, SET -> dialect.isMariaDb() ? SqlType.BIGINT : SqlType.DOUBLE;
      case UUID, INET, OPAQUE -> throw new NotModelled("arithmetic on the type " + type.sql());

      default -> type.isNumeric() ? type : SqlType.DOUBLE;
    };
  }

  static int scale(int left, int right, boolean added, Dialect dialect) {
    if (left == SqlType.FLOATING || right == SqlType.FLOATING) {
      return SqlType.FLOATING;
    }
    return Math.min(added ? left + right : Math.max(left, right), dialect.isMariaDb() ? 38 : 30);
  }

  static SqlType real(int scale) {
    return SqlType.of(Kind.DOUBLE, 0, scale > 30 ? SqlType.FLOATING : scale);
  }

  static Value finite(double number) {
    if (Double.isInfinite(number) || Double.isNaN(number)) {
      throw new SqlError(ErrorCodes.RESULT_OUT_OF_RANGE, "DOUBLE value is out of range");
    }
    return new Value.Real(number);
  }

  static Value inRange(BigDecimal number, SqlType type) {
    if (!type.isInteger()) {
      if (number.precision() > 65) {
        throw new NotModelled("a DECIMAL result of more than 65 digits");
      }
      return Value.of(number);
    }
    BigInteger whole = number.toBigInteger();
    if (type.unsigned() ? (whole.signum() < 0 || whole.bitLength() > 64) : whole.bitLength() > 63) {
      throw new SqlError(
          ErrorCodes.RESULT_OUT_OF_RANGE,
          (type.unsigned() ? "BIGINT UNSIGNED" : "BIGINT") + " value is out of range");
    }
    return Value.of(new BigDecimal(whole));
  }
}
