package dev.augur.engine.function;

import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Numbers;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The operators on bits, and XOR. */
final class BitOperators {
  private BitOperators() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "&" -> bitwise(call, (left, right) -> left & right);
      case "|" -> bitwise(call, (left, right) -> left | right);
      case "^" -> bitwise(call, (left, right) -> left ^ right);
      case "<<" -> bitwise(call, (left, right) -> keepsBits(right) ? left << right : 0);
      case ">>" -> bitwise(call, (left, right) -> keepsBits(right) ? left >>> right : 0);
      case "~" ->
          numbersOnly(call.takes(1))
              .returning(SqlType.UNSIGNED, given -> Value.unsigned(~operand(given, 0)));
      case "BIT_COUNT" ->
          numbersOnly(call.takes(1)).integer(given -> Long.bitCount(operand(given, 0)));
      case "XOR" ->
          call.takes(2)
              .returning(
                  SqlType.BOOLEAN,
                  given -> Value.of(given.number(0).isTrue() != given.number(1).isTrue()));
      default -> null;
    };
  }

  /** The number as 64 bits: a negative one in two's complement. */
  static long bits(Value number) {
    if (number instanceof Value.Int whole) {
      return whole.value();
    }
    boolean string = number instanceof Value.Text || number instanceof Value.Bytes;
    BigDecimal exact = string ? Numbers.leadingInteger(number.text()) : number.toDecimal();
    BigInteger whole = exact.setScale(0, RoundingMode.HALF_UP).toBigInteger();
    if (whole.bitLength() < 64) {
      return number.toLong();
    }
    if (whole.signum() < 0 || whole.bitLength() > 64 || number instanceof Value.Real) {
      throw new NotModelled("a number beyond 64 bits used as an integer");
    }
    return whole.longValue();
  }

  /** MariaDB makes a DECIMAL of the operand of a bit operator first, and so rounds otherwise. */
  static long operand(Arguments given, int index) {
    Value number = given.number(index);
    if (given.type(index).isTemporal() && given.type(index).scale() != 0) {
      throw new NotModelled("a bit operation on a time with a fraction");
    }
    return bits(
        given.dialect().isMariaDb() && !(number instanceof Value.Int)
            ? Value.of(number.toDecimal())
            : number);
  }

  /** The server may look at only the low half of a shift's distance. */
  private static boolean keepsBits(long distance) {
    if (distance >>> 32 != 0 && (int) distance >>> 6 == 0) {
      throw new NotModelled("a shift by billions of bits");
    }
    return distance >>> 6 == 0;
  }

  private static Signature numbersOnly(Signature call) {
    if (!call.dialect().isMariaDb()
        && call.types().stream()
            .anyMatch(type -> type.isBinaryString() && type.kind() != Kind.HEX_LITERAL)) {
      throw new NotModelled("a bit operation on binary strings");
    }
    return call;
  }

  private static ScalarFunction bitwise(Signature call, LongBinaryOperator operator) {
    boolean shifts = call.name().equals("<<") || call.name().equals(">>");
    return numbersOnly(call.takes(2))
        .returning(
            SqlType.UNSIGNED,
            given ->
                Value.unsigned(
                    operator.applyAsLong(
                        operand(given, 0), shifts ? bits(given.number(1)) : operand(given, 1))));
  }
}
