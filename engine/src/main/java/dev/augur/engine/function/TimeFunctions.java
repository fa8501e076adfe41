package dev.augur.engine.function;

import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Temporals;
import dev.augur.engine.value.Time;
import dev.augur.engine.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions of times, of Unix time and of time zones. */
final class TimeFunctions {

  /** From this version on FROM_UNIXTIME gives a TIMESTAMP, which cannot hold the epoch itself. */
  private static final int FIRST_MARIADB_WITHOUT_SECOND_ZERO = 110_700;

  private TimeFunctions() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "TIME" ->
          call.takes(1)
              .returning(
                  SqlType.time(digits(call, 1)),
                  given -> Objects.requireNonNullElse(given.time(0), Value.NULL));
      case "TIME_TO_SEC" -> call.takes(1).returning(SqlType.DECIMAL, TimeFunctions::toSeconds);
      case "SEC_TO_TIME" ->
          call.takes(1)
              .returning(
                  SqlType.time(digits(call, 1)),
                  given -> seconds(given, 0, 0).clamped(call.dialect()));
      case "MAKETIME" ->
          call.takes(3).returning(SqlType.time(SqlType.FLOATING), TimeFunctions::makeTime);
      case "TIMEDIFF" ->
          call.takes(2).returning(SqlType.time(digits(call, 2)), TimeFunctions::difference);
      case "TIMESTAMP" ->
          call.takes(1, 2)
              .returning(SqlType.dateTime(digits(call, call.count())), TimeFunctions::timestamp);
      case "ADDTIME", "SUBTIME" -> addTime(call.takes(2));
      case "UNIX_TIMESTAMP" ->
          call.takes(1)
              .returning(
                  digits(call, 1) == 0 ? SqlType.BIGINT : SqlType.decimal(digits(call, 1)),
                  TimeFunctions::toUnixTime);
      case "FROM_UNIXTIME" ->
          call.takes(1, 2)
              .returning(
                  call.count() == 1 ? SqlType.dateTime(digits(call, 1)) : call.plainText(),
                  TimeFunctions::fromUnixTime);
      case "CONVERT_TZ" ->
          DateFunctions.ofDate(
              call.takes(3), SqlType.dateTime(digits(call, 1)), TimeFunctions::convertZone);
      default -> null;
    };
  }

  /** The fraction digits of the first arguments. Those of a string depend on its value. */
  private static int digits(Signature call, int count) {
    int digits = 0;
    for (SqlType type : call.types().subList(0, count)) {
      digits =
          NumericTypes.scale(
              digits,
              type.isString() ? SqlType.FLOATING : Math.min(type.scale(), 6),
              false,
              call.dialect());
    }
    return digits;
  }

  private static Value inSeconds(long micros, int digits) {
    return Value.of(BigDecimal.valueOf(micros, 6).setScale(Math.max(digits, 0), RoundingMode.DOWN));
  }

  private static Value toSeconds(Arguments given) {
    Time time = given.time(0);
    return time == null
        ? Value.NULL
        : inSeconds(time.micros(), given.dialect().isMariaDb() ? time.digits() : 0);
  }

  /** A number of seconds, plus some microseconds, as a time that is not yet kept within range. */
  private static Time seconds(Arguments given, int index, long micros) {
    SqlType type = NumericTypes.numeric(given.type(index), given.dialect());
    BigDecimal seconds = given.decimal(index);
    int digits =
        type.scale() != SqlType.FLOATING
            ? type.scale()
            : type.family() == Family.REAL ? 6 : seconds.scale();
    BigDecimal bounded = seconds.min(BigDecimal.TEN.pow(12)).max(BigDecimal.TEN.pow(12).negate());
    return new Time(
        micros
            + bounded
                .setScale(6, given.dialect().isMariaDb() ? RoundingMode.DOWN : RoundingMode.HALF_UP)
                .unscaledValue()
                .longValue(),
        Math.min(digits, 6));
  }

  private static Value makeTime(Arguments given) {
    long hours = Math.max(-1000, Math.min(given.integer(0), 1000));
    long minutes = given.integer(1);
    if (minutes < 0 || minutes > 59 || given.real(2) < 0 || given.real(2) >= 60) {
      return Value.NULL;
    }
    Time time = seconds(given, 2, Math.abs(hours) * Time.HOUR + minutes * Time.MINUTE);
    return new Time(hours < 0 ? -time.micros() : time.micros(), time.digits())
        .clamped(given.dialect());
  }

  /** Whether an argument that may be a time or a date is a date. */
  private static boolean isDate(Arguments given, int index) {
    return given.value(index) instanceof DateTime
        || (!given.type(index).isTemporal() && Temporals.looksLikeDate(given.text(index).strip()));
  }

  private static Value difference(Arguments given) {
    if (given.type(0).kind() == Kind.DATE || given.type(1).kind() == Kind.DATE) {
      throw new NotModelled("TIMEDIFF of a DATE");
    }
    Time left = sinceEpoch(given, 0);
    Time right = sinceEpoch(given, 1);
    if (left == null || right == null || isDate(given, 0) != isDate(given, 1)) {
      return Value.NULL;
    }
    return new Time(left.micros() - right.micros(), Math.max(left.digits(), right.digits()))
        .clamped(given.dialect());
  }

  private static @Nullable Time sinceEpoch(Arguments given, int index) {
    // Reading it as a time first refuses a string with a date alone, which the servers read as a
    // number.
    Time time = given.time(index);
    if (time == null || !isDate(given, index)) {
      return time;
    }
    DateTime date = given.completeDate(index);
    if (date == null) {
      throw new NotModelled("time arithmetic on a date with a zero part");
    }
    return new Time(date.epochMicros(), time.digits());
  }

  private static Value timestamp(Arguments given) {
    if (given.count() == 1) {
      DateTime date = given.dateTime(0);
      return date == null ? Value.NULL : date.truncated(Math.max(date.digits(), 0));
    }
    DateTime date = given.completeDate(0);
    Time time = isDate(given, 1) ? null : given.time(1);
    return date == null || time == null
        ? Value.NULL
        : DateTime.ofEpochMicros(
            date.epochMicros() + time.micros(), Math.max(date.digits(), time.digits()));
  }

  private static ScalarFunction addTime(Signature call) {
    SqlType first = call.type(0);
    if (first.isNumeric()) {
      throw new NotModelled(call.name() + " of a number");
    }
    SqlType type =
        !first.isTemporal()
            ? call.plainText()
            : first.kind() == Kind.TIME
                ? SqlType.time(digits(call, 2))
                : SqlType.dateTime(digits(call, 2));
    return call.returning(
        type,
        given -> {
          Time start = sinceEpoch(given, 0);
          Time added = isDate(given, 1) ? null : given.time(1);
          if (start == null || added == null) {
            return Value.NULL;
          }
          long sum =
              start.micros() + (call.name().equals("ADDTIME") ? added.micros() : -added.micros());
          boolean allOrNone =
              type.isString() || (first.kind() == Kind.TIME && call.dialect().isRecentMySql());
          int digits =
              allOrNone ? Intervals.allOrNoDigits(sum) : Math.max(start.digits(), added.digits());
          Value result =
              isDate(given, 0) ? DateTime.ofEpochMicros(sum, digits) : new Time(sum, digits);
          if (result instanceof Time time && !time.equals(time.clamped(call.dialect()))) {
            throw new NotModelled("a sum beyond the range of TIME");
          }
          return type.isString() ? type.asString(result) : result;
        });
  }

  /** The first microsecond that Unix time functions no longer accept. */
  private static long endOfUnixTime(Dialect dialect) {
    boolean extended = !dialect.isMariaDb() && dialect.version() >= 80_028;
    return (extended ? 32_536_771_200L : dialect.endOfTimestamps()) * Time.SECOND;
  }

  private static Value toUnixTime(Arguments given) {
    DateTime date = given.completeDate(0);
    long micros = date == null ? -1 : TimeZones.toUtc(date, TimeZones.ofSession(given.dialect()));
    if (date == null || micros < 0 || micros >= endOfUnixTime(given.dialect())) {
      return given.dialect().isMariaDb() ? Value.NULL : Value.of(0);
    }
    return inSeconds(micros, date.digits());
  }

  private static Value fromUnixTime(Arguments given) {
    Time time = seconds(given, 0, 0);
    long first = given.dialect().isMariaDbFrom(FIRST_MARIADB_WITHOUT_SECOND_ZERO) ? 1 : 0;
    if (time.micros() < first || time.micros() >= endOfUnixTime(given.dialect())) {
      return Value.NULL;
    }
    Value date =
        DateTime.ofEpochMicros(
            TimeZones.toLocal(time.micros(), TimeZones.ofSession(given.dialect())), time.digits());
    return given.count() == 1
        ? date
        : DateFormat.format((DateTime) date, given.text(1), given.dialect());
  }

  private static Value convertZone(DateTime date, Arguments given) {
    ZoneId from = TimeZones.named(given.text(1), given.dialect());
    ZoneId to = TimeZones.named(given.text(2), given.dialect());
    if (from.equals(to) && !(from instanceof ZoneOffset)) {
      throw new NotModelled("CONVERT_TZ used to find out whether the server has time zone tables");
    }
    long utc = TimeZones.toUtc(date, from);
    boolean converts = utc >= Time.SECOND && utc < endOfUnixTime(given.dialect());
    return DateTime.ofEpochMicros(
        converts ? TimeZones.toLocal(utc, to) : date.epochMicros(), Math.max(date.digits(), 0));
  }
}
