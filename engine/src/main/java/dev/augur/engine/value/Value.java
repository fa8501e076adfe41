package dev.augur.engine.value;

import dev.augur.trace.Cell;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Reals;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One SQL value. {@code equals} means identical: whether SQL takes two values as equal is for their
 * {@link SqlType} to say. The conversions are the server's implicit ones; test for NULL first.
 */
// The trace is bound on one thread, which initialises these classes before any other starts.
@SuppressWarnings("ClassInitializationDeadlock")
public sealed interface Value
    permits Value.Null,
        Value.Int,
        Value.Decimal,
        Value.Real,
        Value.Text,
        Value.Bytes,
        DateTime,
        Time,
        ServerMade {
  Value NULL = new Null();
  Value FALSE = new Int(0);
  Value TRUE = new Int(1);

  static Value of(long number) {
    return Numbers.shared(number);
  }

  static Value of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  static Value of(String text) {
    return new Text(text);
  }

  /** An {@link Int} if the number has no fraction digits and fits one, else a {@link Decimal}. */
  static Value of(BigDecimal number) {
    BigDecimal plain = number.scale() < 0 ? number.setScale(0) : number;
    boolean fits =
        plain.scale() == 0 && (plain.precision() < 19 || plain.unscaledValue().bitLength() < 64);
    return fits ? of(plain.longValue()) : new Decimal(plain);
  }

  /** A prepared statement's parameter, or a cell whose type is not known. */
  static Value of(Cell cell) {
    if (cell instanceof Cell.Text text) {
      return new Text(text.text());
    }
    if (cell instanceof Cell.Numeric number) {
      return number(number.text());
    }
    return cell instanceof Cell.Bytes bytes ? new Bytes(bytes.bytes()) : NULL;
  }

  /** Sixty-four bits, read as an unsigned number. */
  static Value unsigned(long bits) {
    return bits >= 0 ? of(bits) : new Decimal(new BigDecimal(Long.toUnsignedString(bits)));
  }

  /** A numeric literal, with or without a sign. */
  static Value number(String literal) {
    return Numbers.literal(literal);
  }

  default boolean isNull() {
    return false;
  }

  /** This value, or what a {@link ServerMade} one is now believed to be. */
  default Value current() {
    return this;
  }

  /** Whether a WHERE clause accepts it. NULL is neither true nor false. */
  default boolean isTrue() {
    return !isNull() && toDouble() != 0;
  }

  default boolean isFalse() {
    return !isNull() && !isTrue();
  }

  /** The value as a string. {@link SqlType#text} also knows FLOAT, ZEROFILL and the like. */
  String text();

  BigDecimal toDecimal();

  default double toDouble() {
    return toDecimal().doubleValue();
  }

  /** The nearest integer, kept within the range of a {@code long}. */
  default long toLong() {
    return Numbers.nearestLong(toDecimal());
  }

  default byte[] toBytes() {
    return text().getBytes(StandardCharsets.UTF_8);
  }

  /** The value as a literal, for a session in which backslash escapes are on. */
  default String sql() {
    return Quoting.string(text());
  }

  /** SQL's NULL. */
  record Null() implements Value {
    @Override
    public boolean isNull() {
      return true;
    }

    @Override
    public String text() {
      return "NULL";
    }

    @Override
    public BigDecimal toDecimal() {
      return BigDecimal.ZERO;
    }

    @Override
    public String sql() {
      return text();
    }

    @Override
    public String toString() {
      return sql();
    }
  }

  /** A whole number of any exact type, BIT and YEAR included, that fits a signed {@code long}. */
  record Int(long value) implements Value {
    // Written out, as is that of Text: the generated ones are slow without the optimizing compiler.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && value == that.value;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(value);
    }

    @Override
    public boolean isTrue() {
      return value != 0;
    }

    @Override
    public String text() {
      return Long.toString(value);
    }

    @Override
    public BigDecimal toDecimal() {
      return BigDecimal.valueOf(value);
    }

    @Override
    public double toDouble() {
      return (double) value;
    }

    @Override
    public long toLong() {
      return value;
    }

    @Override
    public String sql() {
      return text();
    }

    @Override
    public String toString() {
      return sql();
    }
  }

  /**
   * An exact number that is no {@link Int}: it has fraction digits, or it is as large as the upper
   * half of BIGINT UNSIGNED. Make one with {@link Value#of(BigDecimal)}.
   */
  record Decimal(BigDecimal value) implements Value {
    @Override
    public String text() {
      return value.toPlainString();
    }

    @Override
    public BigDecimal toDecimal() {
      return value;
    }

    @Override
    public String sql() {
      return text();
    }

    @Override
    public String toString() {
      return sql();
    }
  }

  /** A FLOAT or a DOUBLE. It is finite. */
  record Real(double value) implements Value {
    @Override
    public String text() {
      return Reals.ofDouble(value);
    }

    @Override
    public BigDecimal toDecimal() {
      return Reals.shortest(value);
    }

    @Override
    public double toDouble() {
      return value;
    }

    @Override
    public long toLong() {
      return (long) Math.rint(value);
    }

    @Override
    public String sql() {
      String text = text();
      return text.contains("e") ? text : text + "e0";
    }

    @Override
    public String toString() {
      return sql();
    }
  }

  /** A character string, an ENUM's label, a SET's labels or a JSON document. */
  record Text(String text) implements Value {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Text that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
      return text.hashCode();
    }

    @Override
    public BigDecimal toDecimal() {
      return Numbers.leading(text);
    }

    /** Unlike a number, a string loses its fraction. */
    @Override
    public long toLong() {
      return Numbers.nearestLong(Numbers.leadingInteger(text));
    }

    @Override
    public String toString() {
      return sql();
    }
  }

  /** A binary string. The array is shared, and nobody changes it. */
  @SuppressWarnings("ArrayRecordComponent")
  record Bytes(byte[] bytes) implements Value {
    @Override
    public String text() {
      return new String(bytes, StandardCharsets.UTF_8);
    }

    @Override
    public BigDecimal toDecimal() {
      return Numbers.leading(text());
    }

    @Override
    public long toLong() {
      return new Text(text()).toLong();
    }

    @Override
    public byte[] toBytes() {
      return bytes;
    }

    @Override
    public String sql() {
      return Quoting.literal(new Cell.Bytes(bytes));
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Bytes that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
      return sql();
    }
  }
}
