package dev.augur.engine.function;

import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Temporals;
import dev.augur.engine.value.Time;
import dev.augur.engine.value.Value;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The functions of dates and of the calendar. */
final class DateFunctions {
  private DateFunctions() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "DATE" -> Casts.dateTime(call.takes(1), DateTime.DATE_ONLY);
      case "YEAR", "QUARTER", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND", "MICROSECOND" ->
          Intervals.extract(call.takes(1), IntervalUnit.named(call.name()));
      case "DAYOFMONTH" -> Intervals.extract(call.takes(1), IntervalUnit.named("DAY"));
      case "DAYOFWEEK" ->
          ofDay(call.takes(1), (day, given) -> day.getDayOfWeek().getValue() % 7 + 1);
      case "WEEKDAY" -> ofDay(call.takes(1), (day, given) -> day.getDayOfWeek().getValue() - 1);
      case "DAYOFYEAR" -> ofDay(call.takes(1), (day, given) -> day.getDayOfYear());
      case "TO_DAYS" ->
          ofDay(call.takes(1), (day, given) -> day.toEpochDay() + DateTime.EPOCH_DAY_NUMBER);
      case "WEEK" ->
          ofDay(
              call.takes(1, 2),
              (day, given) ->
                  Week.of(day, given.integer(1, Week.defaultMode(call.dialect()))).number());
      case "WEEKOFYEAR" -> ofDay(call.takes(1), (day, given) -> Week.of(day, 3).number());
      case "YEARWEEK" -> ofDay(call.takes(1, 2), DateFunctions::yearAndWeek);
      case "TO_SECONDS" ->
          ofDate(
              call.takes(1),
              SqlType.BIGINT,
              (date, given) ->
                  Value.of(
                      Math.floorDiv(date.epochMicros(), Time.SECOND)
                          + DateTime.EPOCH_DAY_NUMBER * 86_400));
      case "DATEDIFF" -> ofDate(call.takes(2), SqlType.BIGINT, DateFunctions::daysSince);
      case "PERIOD_DIFF" ->
          call.takes(2).integer(given -> months(given.integer(0)) - months(given.integer(1)));
      case "LAST_DAY" -> call.takes(1).returning(SqlType.DATE, DateFunctions::lastDay);
      case "FROM_DAYS" -> call.takes(1).returning(SqlType.DATE, DateFunctions::fromDays);
      case "MAKEDATE" -> call.takes(2).returning(SqlType.DATE, DateFunctions::makeDate);
      case "ADDDATE", "SUBDATE" ->
          Intervals.add(call.takes(2), IntervalUnit.named("DAY"), call.name().equals("SUBDATE"));
      case "DAYNAME" ->
          call.takes(1)
              .returning(
                  call.plainText(),
                  given -> DateFormat.format(given.dateTime(0), "%W", call.dialect()));
      case "MONTHNAME" ->
          call.takes(1)
              .returning(
                  call.plainText(),
                  given -> DateFormat.format(given.dateTime(0), "%M", call.dialect()));
      case "DATE_FORMAT" ->
          call.takes(2)
              .returning(
                  call.plainText(),
                  given ->
                      given.value(0) instanceof Time time
                              && DateFormat.needsNoDate(time, given.text(1))
                          ? DateFormat.formatTime(time, given.text(1))
                          : DateFormat.format(given.dateTime(0), given.text(1), call.dialect()));
      case "TIME_FORMAT" ->
          call.takes(2)
              .returning(
                  call.plainText(), given -> DateFormat.formatTime(given.time(0), given.text(1)));
      case "STR_TO_DATE" ->
          call.takes(2)
              .returning(
                  SqlType.dateTime(SqlType.FLOATING),
                  given -> DateParser.parse(given.text(0), given.text(1), call.dialect()));
      default -> null;
    };
  }

  static ScalarFunction ofDate(
      Signature call, SqlType type, BiFunction<DateTime, Arguments, Value> body) {
    return call.returning(
        type,
        given -> {
          DateTime date = given.completeDate(0);
          return date == null ? Value.NULL : body.apply(date, given);
        });
  }

  private static ScalarFunction ofDay(
      Signature call, BiFunction<LocalDate, Arguments, Number> body) {
    return ofDate(
        call,
        SqlType.BIGINT,
        (date, given) -> Value.of(body.apply(date.date(), given).longValue()));
  }

  private static Number yearAndWeek(LocalDate day, Arguments given) {
    Week week = Week.of(day, given.integer(1, 0) | Week.WHOLE_WEEKS);
    return week.year() * 100 + week.number();
  }

  private static Value daysSince(DateTime date, Arguments given) {
    DateTime since = given.completeDate(1);
    return since == null
        ? Value.NULL
        : Value.of(date.date().toEpochDay() - since.date().toEpochDay());
  }

  /** The months since the year 0 of a period, which is YYMM or YYYYMM. */
  private static long months(long period) {
    if (period < 0 || period > 999_912 || period % 100 < 1 || period % 100 > 12) {
      throw new NotModelled("a period that names no month");
    }
    return Temporals.fullYear((int) (period / 100)) * 12L + period % 100;
  }

  private static Value lastDay(Arguments given) {
    DateTime date = given.dateTime(0);
    return date == null || date.month() == 0
        ? Value.NULL
        : DateTime.of(
            date.year(),
            date.month(),
            YearMonth.of(date.year(), date.month()).lengthOfMonth(),
            0,
            DateTime.DATE_ONLY);
  }

  private static Value ofEpochDay(long day) {
    return Math.abs(day) > 4_000_000
        ? Value.NULL
        : DateTime.ofEpochMicros(day * Time.DAY, DateTime.DATE_ONLY);
  }

  private static Value fromDays(Arguments given) {
    Value date = ofEpochDay(given.integer(0) - DateTime.EPOCH_DAY_NUMBER);
    if (date.isNull()) {
      throw new NotModelled("FROM_DAYS of a day outside the years 1 to 9999");
    }
    return date;
  }

  private static Value makeDate(Arguments given) {
    long year = given.integer(0);
    long day = given.integer(1);
    if (year < 0 || year > 9999 || day < 1) {
      return Value.NULL;
    }
    return ofEpochDay(LocalDate.of(Temporals.fullYear((int) year), 1, 1).toEpochDay() + day - 1);
  }
}
