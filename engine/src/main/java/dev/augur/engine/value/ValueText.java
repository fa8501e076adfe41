package dev.augur.engine.value;

import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.trace.Cell;
import dev.augur.trace.text.Reals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Values as the text protocol spells them. */
final class ValueText {
  private ValueText() {}

  static Value read(SqlType type, Cell cell) {
    if (cell instanceof Cell.Text text && !type.isString() && type.kind() != Kind.BIT) {
      return parse(type, text.text());
    }
    Value value = Value.of(cell);
    if (value.isNull()) {
      return value;
    }
    if (type.kind() == Kind.BIT) {
      return number(value.toBytes());
    }
    if (!type.isString()) {
      return parse(type, value.text());
    }
    if (type.collation().isBinary()) {
      return value instanceof Value.Bytes ? value : new Value.Bytes(value.toBytes());
    }
    return value instanceof Value.Text ? value : Value.of(value.text());
  }

  private static Value parse(SqlType type, String text) {
    Value value =
        switch (type.family()) {
          case DATE_TIME -> Temporals.dateTime(Value.of(text));
          case TIME -> Temporals.time(Value.of(text));
          case NULL, STRING -> Value.of(text);
          case INTEGER, DECIMAL, REAL ->
              !text.isEmpty() && Numbers.endOfNumber(text) == text.length()
                  ? Numbers.literal(text)
                  : null;
        };
    if (value == null) {
      throw new NotModelled("a value that is no valid " + type.sql());
    }
    if (type.family() != Family.REAL) {
      return value;
    }
    return new Value.Real(type.kind() == Kind.FLOAT ? (float) value.toDouble() : value.toDouble());
  }

  /** The number that the last eight bytes spell, highest first. */
  static Value number(byte[] bytes) {
    long bits = 0;
    for (byte next : bytes) {
      bits = bits << 8 | (next & 0xff);
    }
    return Value.unsigned(bits);
  }

  static Value write(SqlType type, Value value) {
    if (value.isNull() || value instanceof Value.Bytes) {
      return value;
    }
    if (type.isBinaryString()) {
      return new Value.Bytes(value.toBytes());
    }
    if (value instanceof Value.Text) {
      return value;
    }
    if (type.kind() == Kind.BIT) {
      byte[] all = ByteBuffer.allocate(8).putLong(value.toDecimal().longValue()).array();
      return new Value.Bytes(Arrays.copyOfRange(all, 8 - (type.length() + 7) / 8, 8));
    }
    String text = type.isNumeric() ? digits(type, value) : value.text();
    int width = type.kind() == Kind.YEAR ? 4 : type.zerofill() ? type.length() : 0;
    int missing =
        width
            + (type.zerofill() && type.kind() == Kind.DECIMAL && type.scale() > 0 ? 1 : 0)
            - text.length();
    return Value.of(missing > 0 ? "0".repeat(missing) + text : text);
  }

  private static String digits(SqlType type, Value value) {
    if (type.isInteger() || type.scale() == SqlType.FLOATING) {
      return type.kind() == Kind.FLOAT ? Reals.ofFloat(value.toDouble()) : value.text();
    }
    BigDecimal number = value.toDecimal();
    if (value instanceof Value.Real real && number.scale() > type.scale()) {
      return new BigDecimal(real.value())
          .setScale(type.scale(), RoundingMode.HALF_EVEN)
          .toPlainString();
    }
    return number.setScale(type.scale(), RoundingMode.HALF_UP).toPlainString();
  }
}
