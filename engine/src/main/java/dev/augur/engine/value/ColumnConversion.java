package dev.augur.engine.value;

import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.trace.ErrorCodes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.UUID;

/**
 * Converts a value for a column. Strict mode refuses a value that does not fit; others adjust it.
 */
record ColumnConversion(SqlType target, Dialect dialect) {

  Value convert(Value value, SqlType source) {
    if (target.isTemporal() && target.scale() == SqlType.FLOATING) {
      return value;
    }
    return switch (target.kind()) {
      case NULL, HEX_LITERAL -> value;
      case TINYINT -> integer(source.asNumber(value), 8);
      case SMALLINT -> integer(source.asNumber(value), 16);
      case MEDIUMINT -> integer(source.asNumber(value), 24);
      case INT -> integer(source.asNumber(value), 32);
      case BIGINT -> integer(source.asNumber(value), 64);
      case BIT -> bits(value);
      case YEAR -> year(source.asNumber(value));
      case DECIMAL -> decimal(source.asNumber(value));
      case FLOAT, DOUBLE -> real(source.asNumber(value));
      case DATE, DATETIME, TIMESTAMP -> dateTime(value);
      case TIME -> time(value);
      case CHAR, VARCHAR, TEXT ->
          target.collation().isBinary()
              ? bytes(source.asString(value), source)
              : text(source.asString(value));
      case ENUM -> enumeration(value);
      case SET -> set(value);
      case JSON -> source.kind() == Kind.JSON ? value : json(value);
      case UUID, INET -> packed(value);
      case OPAQUE -> {
        if (source.kind() != Kind.OPAQUE && !(value instanceof Value.Bytes)) {
          throw new NotModelled("a value of the type " + target.sql());
        }
        yield value;
      }
    };
  }

  private void refuseIfStrict(int code) {
    if (dialect.isStrict()) {
      String problem =
          switch (code) {
            case ErrorCodes.OUT_OF_RANGE -> "Out of range value";
            case ErrorCodes.TRUNCATED -> "Data truncated";
            case ErrorCodes.TOO_LONG -> "Data too long";
            default -> "Incorrect value";
          };
      throw new SqlError(code, problem + " for a column of type " + target.sql());
    }
  }

  private static boolean isString(Value value) {
    return value instanceof Value.Text || value instanceof Value.Bytes;
  }

  /** Which of two errors the server gives for text that is not wholly a number. */
  private boolean isCalledTruncated(boolean startsWithNumber) {
    if (dialect.isMariaDb()) {
      return startsWithNumber;
    }
    return target.family() == Family.REAL
        ? !dialect.isRecentMySql()
        : startsWithNumber && target.kind() != Kind.DECIMAL;
  }

  private BigDecimal number(Value value) {
    if (isString(value)) {
      String text = value.text().strip();
      int end = Numbers.endOfNumber(text);
      if (end == 0 || end < text.length()) {
        refuseIfStrict(
            isCalledTruncated(end > 0) ? ErrorCodes.TRUNCATED : ErrorCodes.WRONG_VALUE_FOR_COLUMN);
      }
    }
    return value.toDecimal();
  }

  private BigDecimal within(BigDecimal number, BigDecimal least, BigDecimal most) {
    BigDecimal kept = number.max(least).min(most);
    if (kept.compareTo(number) != 0) {
      refuseIfStrict(ErrorCodes.OUT_OF_RANGE);
    }
    return kept;
  }

  private BigDecimal whole(Value value) {
    return value instanceof Value.Real real
        ? new BigDecimal(Math.rint(real.value()))
        : number(value).setScale(0, RoundingMode.HALF_UP);
  }

  private Value integer(Value value, int bits) {
    int magnitude = target.unsigned() ? bits : bits - 1;
    if (value instanceof Value.Int number) {
      long excess = number.value() >> Math.min(magnitude, 63);
      if (excess == 0 || (excess == -1 && !target.unsigned())) {
        return value;
      }
    }
    if (target.unsigned()
        && value instanceof Value.Decimal negative
        && negative.value().signum() < 0) {
      refuseIfStrict(ErrorCodes.OUT_OF_RANGE);
    }
    BigDecimal limit = new BigDecimal(BigInteger.ONE.shiftLeft(magnitude));
    return Value.of(
        within(
            whole(value),
            target.unsigned() ? BigDecimal.ZERO : limit.negate(),
            limit.subtract(BigDecimal.ONE)));
  }

  private Value bits(Value value) {
    if (value instanceof Value.Decimal negative && negative.value().signum() < 0) {
      throw new NotModelled("a negative fraction stored in a BIT column");
    }
    BigInteger number =
        isString(value) ? new BigInteger(1, value.toBytes()) : whole(value).toBigInteger();
    if (number.bitLength() > target.length() || (number.signum() < 0 && target.length() < 64)) {
      refuseIfStrict(ErrorCodes.TOO_LONG);
      return Value.unsigned(-1L >>> (64 - target.length()));
    }
    return Value.unsigned(number.longValue());
  }

  private Value year(Value value) {
    long year = value instanceof DateTime date ? date.year() : Numbers.nearestLong(whole(value));
    boolean zero =
        year == 0
            && (!isString(value)
                || value.text().length() == 4
                || Numbers.endOfNumber(value.text().strip()) == 0);
    if (year >= 0 && year < 100) {
      return Value.of(zero ? 0 : Temporals.fullYear((int) year));
    }
    if (year < 1901 || year > 2155) {
      refuseIfStrict(ErrorCodes.OUT_OF_RANGE);
      return Value.of(0);
    }
    return Value.of(year);
  }

  private BigDecimal withinDigits(BigDecimal number) {
    if (number.precision() <= target.length() && (number.signum() >= 0 || !target.unsigned())) {
      return number;
    }
    BigDecimal most =
        new BigDecimal(
            BigInteger.TEN.pow(target.length()).subtract(BigInteger.ONE), target.scale());
    return within(
        number, target.unsigned() ? BigDecimal.valueOf(0, target.scale()) : most.negate(), most);
  }

  private Value decimal(Value value) {
    BigDecimal number = number(value);
    if (target.scale() == SqlType.FLOATING) {
      return Value.of(number);
    }
    if (target.unsigned() && number.signum() < 0) {
      refuseIfStrict(ErrorCodes.OUT_OF_RANGE);
    }
    return Value.of(withinDigits(number.setScale(target.scale(), RoundingMode.HALF_UP)));
  }

  private Value real(Value value) {
    double number = value instanceof Value.Real real ? real.value() : number(value).doubleValue();
    double most = target.kind() == Kind.FLOAT ? Float.MAX_VALUE : Double.MAX_VALUE;
    double kept = Math.max(target.unsigned() ? 0 : -most, Math.min(most, number));
    if (kept != number) {
      refuseIfStrict(ErrorCodes.OUT_OF_RANGE);
    }
    if (target.scale() != SqlType.FLOATING) {
      double unit = Math.pow(10, target.scale());
      double rounded = Math.rint((kept - Math.floor(kept)) * unit) / unit + Math.floor(kept);
      kept =
          withinDigits(new BigDecimal(rounded).setScale(target.scale(), RoundingMode.HALF_EVEN))
              .doubleValue();
    }
    return new Value.Real(target.kind() == Kind.FLOAT ? (float) kept : kept);
  }

  private Value dateTime(Value value) {
    int digits = target.kind() == Kind.DATE ? DateTime.DATE_ONLY : target.scale();
    DateTime read = Temporals.dateTime(value);
    if (read != null
        && read.withDigits(target.scale(), dialect) instanceof DateTime rounded
        && isAllowed(rounded.truncated(digits))) {
      return rounded.truncated(digits);
    }
    refuseIfStrict(ErrorCodes.WRONG_VALUE);
    return new DateTime(0, digits);
  }

  private boolean isAllowed(DateTime value) {
    if (value.packed() == 0) {
      return !dialect.hasMode("NO_ZERO_DATE");
    }
    if (target.kind() != Kind.TIMESTAMP) {
      return value.isComplete() || !dialect.hasMode("NO_ZERO_IN_DATE");
    }
    long seconds = value.isComplete() ? value.epochMicros() / Time.SECOND : 0;
    return seconds > 0 && seconds < dialect.endOfTimestamps();
  }

  private Value time(Value value) {
    Time read = Temporals.time(value);
    Time rounded =
        read == null ? new Time(0, target.scale()) : read.withDigits(target.scale(), dialect);
    Time stored = rounded.clamped(dialect);
    if (read == null || !stored.equals(rounded)) {
      refuseIfStrict(ErrorCodes.WRONG_VALUE);
    }
    return stored;
  }

  private Value bytes(Value value, SqlType source) {
    byte[] bytes =
        value instanceof Value.Text text
            ? source.collation().characterSet().encode(text.text())
            : value.toBytes();
    if (bytes.length > target.length()) {
      refuseIfStrict(ErrorCodes.TOO_LONG);
    }
    boolean resized = bytes.length > target.length() || target.kind() == Kind.CHAR;
    return new Value.Bytes(resized ? Arrays.copyOf(bytes, target.length()) : bytes);
  }

  @SuppressWarnings("ReferenceEquality") // Only saves an allocation.
  private Value text(Value value) {
    CharacterSet characterSet = target.collation().characterSet();
    String given = value instanceof Value.Bytes bytes ? decoded(bytes.bytes()) : value.text();
    String text = characterSet.restrict(given);
    if (!text.equals(given)) {
      refuseIfStrict(ErrorCodes.WRONG_VALUE_FOR_COLUMN);
    }
    int end = endOfWhatFits(text);
    if (end < text.length()) {
      if (Collation.withoutPadding(text).length() > end) {
        boolean cutsCharacter =
            target.kind() == Kind.TEXT
                && characterSet.encode(text.substring(0, end)).length < target.length();
        refuseIfStrict(
            cutsCharacter && dialect.isMariaDb()
                ? ErrorCodes.WRONG_VALUE_FOR_COLUMN
                : ErrorCodes.TOO_LONG);
      }
      text = text.substring(0, end);
    }
    text = target.kind() == Kind.CHAR ? Collation.withoutPadding(text) : text;
    return value instanceof Value.Text && text == given ? value : Value.of(text);
  }

  private String decoded(byte[] bytes) {
    CharacterSet characterSet = target.collation().characterSet();
    String text = characterSet.decode(bytes);
    if (!Arrays.equals(characterSet.encode(text), bytes)) {
      refuseIfStrict(ErrorCodes.WRONG_VALUE_FOR_COLUMN);
      throw new NotModelled("bytes that are no text, stored in a text column");
    }
    return text;
  }

  private int endOfWhatFits(String text) {
    if (target.kind() != Kind.TEXT) {
      boolean fits =
          text.length() <= target.length()
              || text.codePointCount(0, text.length()) <= target.length();
      return fits ? text.length() : text.offsetByCodePoints(0, target.length());
    }
    CharacterSet characterSet = target.collation().characterSet();
    byte[] bytes = text.length() <= target.length() / 4 ? new byte[0] : characterSet.encode(text);
    if (bytes.length <= target.length()) {
      return text.length();
    }
    String head = characterSet.decode(Arrays.copyOf(bytes, target.length()));
    return text.startsWith(head) ? head.length() : head.length() - 1;
  }

  private Value enumeration(Value value) {
    int index = isString(value) ? Labels.find(target, value.text()) : -1;
    long position = index >= 0 ? index + 1 : labelNumber(value);
    if (position < 1 || position > target.labels().size()) {
      if (position != 0 || !isString(value) || dialect.isMariaDb()) {
        refuseIfStrict(ErrorCodes.TRUNCATED);
      }
      return Value.of("");
    }
    return Value.of(target.labels().get((int) position - 1));
  }

  /** The number that stands for labels, or -1 for a string that is none. */
  private static long labelNumber(Value value) {
    if (!isString(value)) {
      return Numbers.nearestLong(value.toDecimal().setScale(0, RoundingMode.DOWN));
    }
    String text = value.text().strip();
    return !text.isEmpty() && Numbers.skipDigits(text, 0) == text.length() ? value.toLong() : -1;
  }

  private Value set(Value value) {
    long bits = 0;
    boolean unknown = false;
    if (isString(value) && !Collation.withoutPadding(value.text()).isEmpty()) {
      for (String label : value.text().split(",", -1)) {
        int index = Labels.find(target, label);
        unknown |= index < 0;
        bits |= index < 0 ? 0 : 1L << index;
      }
    }
    if (bits == 0 && (!isString(value) || labelNumber(value) >= 0)) {
      bits = labelNumber(value);
      unknown = target.labels().size() < 64 && bits >>> target.labels().size() != 0;
      bits = unknown && isString(value) ? 0 : bits;
    }
    if (unknown) {
      refuseIfStrict(ErrorCodes.TRUNCATED);
    }
    return Value.of(Labels.ofBits(target, bits));
  }

  private Value json(Value value) {
    if (value instanceof Value.Bytes) {
      throw new SqlError(
          ErrorCodes.BINARY_JSON,
          "Cannot create a JSON value from a string with CHARACTER SET 'binary'.");
    }
    Json document = value instanceof Value.Text ? Json.parse(value.text(), dialect) : null;
    if (document == null) {
      throw new SqlError(ErrorCodes.INVALID_JSON, "Invalid JSON text");
    }
    return Value.of(document.write());
  }

  private Value packed(Value value) {
    boolean uuid = target.kind() == Kind.UUID;
    byte[] bytes =
        value instanceof Value.Bytes
            ? value.toBytes()
            : uuid ? Uuids.parse(value.text()) : Addresses.parse(value.text());
    if (bytes == null || bytes.length != target.length()) {
      refuseIfStrict(ErrorCodes.WRONG_VALUE);
      bytes = new byte[target.length()];
    }
    return Value.of(uuid ? Uuids.spell(bytes) : Addresses.spell(bytes));
  }
}
