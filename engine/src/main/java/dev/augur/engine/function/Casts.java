package dev.augur.engine.function;

import dev.augur.engine.value.CharacterSet;
import dev.augur.engine.value.Coercibility;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Numbers;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Time;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Conversions between types. Each is a function of one argument. */
public final class Casts {
  private static final Pattern TARGET =
      Pattern.compile(
          "(\\w+)(?: (?:INTEGER|INT|PRECISION))?(?: ?\\( ?(\\d{1,9}) ?(?:, ?(\\d{1,2}) ?)?\\))?"
              + "(?: ?(?:CHARACTER SET|CHARSET) (\\w+))?(?: COLLATE (\\w+))?");

  /** From this version on, a cast's collation yields to a column's. */
  static final int FIRST_MARIADB_WITH_WEAK_CASTS = 110_600;

  private Casts() {}

  /** Converts a branch to the {@link CommonType}. A value that needs no change passes as it is. */
  public static ScalarFunction implicit(SqlType from, SqlType to, Dialect dialect) {
    Signature call = call(from, dialect);
    boolean sameStrings =
        from.isString()
            && to.isString()
            && !to.isPacked()
            && from.collation().isBinary() == to.collation().isBinary();
    if (from.equals(to) || sameStrings || (from.isInteger() && to.isInteger())) {
      return new Scalar(to, values -> values[0]);
    }
    return switch (to.family()) {
      case STRING ->
          to.isPacked() ? packed(call, to) : call.returning(to, given -> string(given, to));
      case REAL -> call.returning(to, given -> new Value.Real(given.real(0)));
      case DECIMAL ->
          call.returning(
              to,
              given -> {
                BigDecimal number = given.decimal(0);
                return Value.of(number.setScale(Math.max(number.scale(), to.scale())));
              });
      default -> new Scalar(to, values -> to.assign(values[0], from, Dialect.MARIADB.lenient()));
    };
  }

  /** CAST or CONVERT to the type that the text names, such as {@code DECIMAL(10, 2)}. */
  public static ScalarFunction to(String typeText, SqlType from, Dialect dialect) {
    Matcher target =
        TARGET.matcher(typeText.strip().replaceAll("\\s+", " ").toUpperCase(Locale.ROOT));
    if (!target.matches() || from.kind() == Kind.OPAQUE) {
      throw new NotModelled("a cast to " + typeText);
    }
    Signature call = call(from, dialect);
    int length = target.group(2) == null ? -1 : Integer.parseInt(target.group(2));
    int scale = target.group(3) == null ? 0 : Integer.parseInt(target.group(3));
    String name = target.group(1);
    if (from.kind() == Kind.JSON && (name.startsWith("DATE") || name.equals("TIME"))) {
      throw new NotModelled("a cast of JSON to " + typeText);
    }
    return switch (name) {
      case "SIGNED", "INTEGER", "INT" ->
          call.returning(SqlType.BIGINT, given -> Value.of(integer(given, false)));
      case "UNSIGNED" ->
          call.returning(SqlType.UNSIGNED, given -> Value.unsigned(integer(given, true)));
      case "DECIMAL", "DEC" ->
          number(call, SqlType.of(Kind.DECIMAL, length <= 0 ? 10 : length, scale));
      case "DOUBLE", "REAL" ->
          number(call, length < 0 ? SqlType.DOUBLE : SqlType.of(Kind.DOUBLE, length, scale));
      case "FLOAT" ->
          number(call, SqlType.of(length > 24 ? Kind.DOUBLE : Kind.FLOAT, 0, SqlType.FLOATING));
      case "DATE" -> dateTime(call, DateTime.DATE_ONLY);
      case "DATETIME" -> dateTime(call, Math.max(0, Math.min(length, 6)));
      case "TIME" -> time(call, Math.max(0, Math.min(length, 6)));
      case "BINARY" -> characters(call, Collation.BINARY, length);
      case "NCHAR" -> characters(call, dialect.defaultCollation("utf8mb3"), length);
      case "CHAR", "VARCHAR" -> {
        Collation collation =
            target.group(4) == null
                ? dialect.connectionCollation()
                : dialect.defaultCollation(target.group(4));
        ScalarFunction cast = characters(call, collation, length);
        yield target.group(5) == null
            ? cast
            : new Scalar(collate(target.group(5), cast.type(), dialect).type(), cast::apply);
      }
      case "UUID", "INET4", "INET6" -> packed(call, SqlType.packedNamed(name));
      case "JSON" -> JsonFunctions.cast(call);
      default -> throw new NotModelled("a cast to " + typeText);
    };
  }

  /** {@code value COLLATE name}. */
  public static ScalarFunction collate(String collation, SqlType from, Dialect dialect) {
    return implicit(
        from,
        SqlType.BINARY.withCollation(Collation.named(collation), Coercibility.EXPLICIT),
        dialect);
  }

  /** {@code CONVERT(value USING characterSet)}. */
  public static ScalarFunction using(String characterSet, SqlType from, Dialect dialect) {
    return characters(call(from, dialect), dialect.defaultCollation(characterSet), -1);
  }

  /** A literal after {@code _characterSet}, which says how to read the literal's bytes. */
  public static ScalarFunction introducer(String characterSet, SqlType from, Dialect dialect) {
    SqlType type = SqlType.text(dialect.defaultCollation(characterSet));
    ScalarFunction read = implicit(SqlType.BINARY, type, dialect);
    return call(from, dialect)
        .returning(type, given -> read.apply(new Value.Bytes(given.bytes(0))));
  }

  private static Signature call(SqlType from, Dialect dialect) {
    return new Signature("CAST", List.of(from), dialect);
  }

  private static Value string(Arguments given, SqlType to) {
    if (to.collation().isBinary()) {
      return new Value.Bytes(given.bytes(0));
    }
    Value value = given.type(0).asString(given.value(0));
    return value instanceof Value.Bytes
        ? to.assign(value, SqlType.BINARY, given.dialect().lenient())
        : value;
  }

  private static ScalarFunction characters(Signature call, Collation collation, int length) {
    boolean yields =
        !collation.isBinary() && call.dialect().isMariaDbFrom(FIRST_MARIADB_WITH_WEAK_CASTS);
    SqlType type =
        SqlType.BINARY.withCollation(collation, yields ? Coercibility.CAST : Coercibility.IMPLICIT);
    if (length > StringLimit.MAX_LENGTH) {
      throw StringLimit.exceeded();
    }
    SqlType limited =
        length < 0
            ? type
            : SqlType.string(collation.isBinary() ? Kind.CHAR : Kind.VARCHAR, length, collation);
    return call.returning(
        type,
        given -> {
          Value string = string(given, type);
          if (length >= 0
              && collation.isBinary()
              && call.dialect().isMariaDb()
              && !CharacterSet.isAscii(string.text())) {
            throw new NotModelled("a cast of text beyond ASCII to BINARY with a length");
          }
          return limited.assign(string, type, call.dialect().lenient());
        });
  }

  private static long integer(Arguments given, boolean unsigned) {
    Value number = given.number(0);
    if (given.type(0).isTemporal() && (given.type(0).scale() != 0 || number.toLong() < 0)) {
      throw new NotModelled("a cast to an integer of a negative time or one with a fraction");
    }
    if (number instanceof Value.Text
        && number.toDecimal().compareTo(Numbers.leadingInteger(number.text())) != 0) {
      given.dialect().warn(ErrorCodes.WRONG_VALUE, "Truncated incorrect INTEGER value");
    }
    boolean fraction = given.type(0).family() == Family.DECIMAL || number instanceof Value.Real;
    if (fraction && unsigned && number.toLong() < 0 && given.dialect().isMariaDb()) {
      return 0;
    }
    return fraction && !unsigned ? number.toLong() : BitOperators.bits(number);
  }

  private static ScalarFunction packed(Signature call, SqlType type) {
    return call.returning(
        type,
        given -> {
          try {
            return type.assign(given.value(0), given.type(0), Dialect.MARIADB);
          } catch (SqlError invalid) {
            call.dialect().warn(invalid.code(), invalid.getMessage());
            return Value.NULL;
          }
        });
  }

  private static ScalarFunction number(Signature call, SqlType type) {
    return call.returning(type, given -> type.assign(given.number(0), call.dialect().lenient()));
  }

  static ScalarFunction dateTime(Signature call, int digits) {
    return call.returning(
        digits == DateTime.DATE_ONLY ? SqlType.DATE : SqlType.dateTime(digits),
        given -> {
          DateTime date = given.dateTime(0);
          return date == null ? Value.NULL : date.withDigits(digits, call.dialect());
        });
  }

  private static ScalarFunction time(Signature call, int digits) {
    return call.returning(
        SqlType.time(digits),
        given -> {
          Time time = given.time(0);
          return time == null ? Value.NULL : time.withDigits(digits, call.dialect());
        });
  }
}
