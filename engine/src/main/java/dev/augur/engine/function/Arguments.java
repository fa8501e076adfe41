package dev.augur.engine.function;

import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Numbers;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Temporals;
import dev.augur.engine.value.Time;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The values of one call, converted as their types and the function require. */
final class Arguments {
  private final Signature signature;
  private final Value[] values;

  Arguments(Signature signature, Value[] values) {
    this.signature = signature;
    this.values = values;
  }

  int count() {
    return values.length;
  }

  String function() {
    return signature.name();
  }

  Dialect dialect() {
    return signature.dialect();
  }

  SqlType type(int index) {
    return signature.type(index);
  }

  Value value(int index) {
    return values[index].current();
  }

  boolean isNull(int index) {
    return values[index].isNull();
  }

  Value number(int index) {
    Value number = type(index).asNumber(values[index]);
    if ((number instanceof Value.Text || number instanceof Value.Bytes)
        && !Numbers.isNumber(number.text())) {
      dialect().warn(ErrorCodes.WRONG_VALUE, "Truncated incorrect number");
    }
    return number;
  }

  long integer(int index) {
    return number(index).toLong();
  }

  /** An argument that may be left out. */
  long integer(int index, long absent) {
    return index < count() ? integer(index) : absent;
  }

  double real(int index) {
    return number(index).toDouble();
  }

  BigDecimal decimal(int index) {
    return number(index).toDecimal();
  }

  String text(int index) {
    return type(index).text(values[index]);
  }

  /** The argument's bytes in its own character set. */
  byte[] bytes(int index) {
    if (type(index).isPacked()) {
      return type(index).packed(values[index]);
    }
    Value string = type(index).asString(values[index]);
    return string instanceof Value.Text text
        ? type(index).collation().characterSet().encode(text.text())
        : string.toBytes();
  }

  /** The argument as the units that a string of the type consists of: characters, or bytes. */
  String units(int index, SqlType string) {
    if (string.collation().isBinary()) {
      return new String(bytes(index), StandardCharsets.ISO_8859_1);
    }
    String text = text(index);
    if (!string.collation().characterSet().restrict(text).equals(text)) {
      throw new NotModelled(
          "text that the character set "
              + string.collation().characterSet().name()
              + " cannot hold");
    }
    return text;
  }

  /** The string of the type that consists of the {@link #units}. */
  static Value ofUnits(String units, SqlType string) {
    return string.collation().isBinary()
        ? new Value.Bytes(units.getBytes(StandardCharsets.ISO_8859_1))
        : Value.of(units);
  }

  /** The argument as a date, or null if it is none. */
  @Nullable DateTime dateTime(int index) {
    DateTime date = Temporals.dateTime(values[index]);
    boolean zeroInText = date != null && !date.isComplete() && !type(index).isTemporal();
    if (date != null && zeroInText && !date.isZeroDate() && dialect().hasMode("NO_ZERO_IN_DATE")) {
      throw new NotModelled("a function of a date with a zero part, under NO_ZERO_IN_DATE");
    }
    boolean refused =
        date == null || (zeroInText && date.isZeroDate() && dialect().hasMode("NO_ZERO_DATE"));
    if (refused) {
      dialect().warn(ErrorCodes.WRONG_VALUE, "Incorrect datetime value");
    }
    return refused ? null : date;
  }

  /** The argument as a day of the calendar, or null if it is none or has a zero part. */
  @Nullable DateTime completeDate(int index) {
    DateTime date = dateTime(index);
    if (date != null && !date.isComplete()) {
      dialect().warn(ErrorCodes.WRONG_VALUE, "Incorrect datetime value");
      return null;
    }
    return date;
  }

  /** The argument as a time, or null if it is none. */
  @Nullable Time time(int index) {
    Time time = Temporals.time(values[index]);
    Time kept = time == null ? null : time.clamped(dialect());
    if (kept == null || !kept.equals(time)) {
      dialect().warn(ErrorCodes.WRONG_VALUE, "Truncated incorrect time value");
    }
    return kept;
  }
}
