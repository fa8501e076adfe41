package dev.augur.engine.function;

import dev.augur.engine.function.IntervalUnit.Field;
import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Numbers;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Time;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Date arithmetic, and the other functions that take a unit. */
final class Intervals {
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** More microseconds or months than lie between any two dates. */
  private static final BigDecimal TOO_FAR = BigDecimal.TEN.pow(18);

  private Intervals() {}

  static ScalarFunction resolve(Signature call, IntervalUnit unit) {
    return switch (call.name()) {
      case "EXTRACT" -> extract(call.takes(1), unit);
      case "TIMESTAMPDIFF" ->
          call.takes(2)
              .returning(
                  SqlType.BIGINT,
                  given -> difference(given.completeDate(0), given.completeDate(1), unit.first()));
      case "TIMESTAMPADD" -> {
        ScalarFunction add =
            add(
                new Signature(
                    call.name(), List.of(call.takes(2).type(1), call.type(0)), call.dialect()),
                unit,
                false);
        yield new Scalar(add.type(), values -> add.apply(values[1], values[0]));
      }
      default -> throw call.unknown();
    };
  }

  static ScalarFunction add(Signature call, IntervalUnit unit, boolean subtract) {
    SqlType date = call.type(0);
    int amountScale =
        call.type(1).isNumeric() && call.type(1).scale() >= 0
            ? Math.min(6, call.type(1).scale())
            : 6;
    int unitDigits =
        unit.last() == Field.MICROSECOND ? 6 : unit.first() == Field.SECOND ? amountScale : 0;
    int digits = Math.max(date.scale() == SqlType.FLOATING ? 0 : date.scale(), unitDigits);
    // Where each value has its own digits, so has each sum.
    int scale = date.scale() == SqlType.FLOATING && digits < 6 ? SqlType.FLOATING : digits;
    if (date.kind() == Kind.TIME && unit.hasDate()) {
      throw new NotModelled("days added to a TIME");
    }
    SqlType type =
        switch (date.family()) {
          case TIME -> SqlType.time(scale);
          case DATE_TIME ->
              date.kind() == Kind.DATE && !unit.hasTime() ? SqlType.DATE : SqlType.dateTime(scale);
          default -> call.plainText();
        };
    List<Field> fields = unit.fields();
    return call.returning(
        type,
        given -> {
          BigDecimal amount = amount(given, fields);
          if (amount == null || amount.abs().compareTo(TOO_FAR) > 0) {
            return overflow(call.dialect());
          }
          long signed = subtract ? -amount.longValue() : amount.longValue();
          if (given.value(0) instanceof Time time) {
            Time sum = new Time(time.micros() + signed, Math.max(digits, time.digits()));
            return sum.equals(sum.clamped(call.dialect())) ? sum : overflow(call.dialect());
          }
          DateTime start = given.completeDate(0);
          if (start == null) {
            return Value.NULL;
          }
          boolean dateOnly = start.digits() == DateTime.DATE_ONLY && !unit.hasTime();
          if (!(moved(start, signed, unit) instanceof DateTime moved)) {
            return overflow(call.dialect());
          }
          int shown =
              (type.isString() && !call.dialect().isMariaDb())
                  ? allOrNoDigits(moved.timeOfDay())
                  : Math.max(digits, start.digits());
          DateTime result = moved.truncated(dateOnly ? DateTime.DATE_ONLY : shown);
          return type.isString() ? Value.of(result.text()) : result;
        });
  }

  /** The fraction digits of a computed time whose type is a string. */
  static int allOrNoDigits(long micros) {
    return micros % Time.SECOND == 0 ? 0 : 6;
  }

  private static Value overflow(Dialect dialect) {
    dialect.warn(ErrorCodes.DATE_OVERFLOW, "Datetime function: datetime field overflow");
    return Value.NULL;
  }

  private static Value moved(DateTime start, long amount, IntervalUnit unit) {
    if (!unit.countsMonths()) {
      return DateTime.ofEpochMicros(start.epochMicros() + amount, 6);
    }
    long months = start.year() * 12L + start.month() - 1 + amount;
    if (months < 0 || months >= 120_000) {
      return Value.NULL;
    }
    YearMonth month = YearMonth.of((int) (months / 12), (int) (months % 12) + 1);
    return DateTime.of(
        month.getYear(),
        month.getMonthValue(),
        Math.min(start.day(), month.lengthOfMonth()),
        start.timeOfDay(),
        6);
  }

  /** The interval in months or microseconds, or null if it has too many parts. */
  private static @Nullable BigDecimal amount(Arguments given, List<Field> fields) {
    if (fields.size() == 1) {
      Field field = fields.get(0);
      BigDecimal count =
          field == Field.SECOND ? given.decimal(1) : BigDecimal.valueOf(given.integer(1));
      return count.multiply(BigDecimal.valueOf(field.months + field.micros));
    }
    String text = given.text(1).strip();
    List<String> parts = DIGITS.matcher(text).results().map(part -> part.group()).toList();
    if (parts.size() > fields.size()) {
      return null;
    }
    BigDecimal total = BigDecimal.ZERO;
    for (int index = 0; index < parts.size(); index++) {
      // Missing parts are the leading ones.
      Field field = fields.get(fields.size() - parts.size() + index);
      String part = parts.get(index);
      int shift = field == Field.MICROSECOND ? Math.max(0, 6 - part.length()) : 0;
      total =
          total.add(
              Numbers.leadingInteger(part)
                  .movePointRight(shift)
                  .multiply(BigDecimal.valueOf(field.months + field.micros)));
    }
    return text.startsWith("-") ? total.negate() : total;
  }

  private static Value difference(@Nullable DateTime from, @Nullable DateTime to, Field field) {
    if (from == null || to == null) {
      return Value.NULL;
    }
    if (field.months == 0) {
      return Value.of((to.epochMicros() - from.epochMicros()) / field.micros);
    }
    // Packed dates give every month 32 days, so whole months are whole multiples of that.
    long span = to.packed() - from.packed() - (to.year() - from.year()) * 32L * Time.DAY;
    return Value.of(span / (32 * Time.DAY) / field.months);
  }

  static ScalarFunction extract(Signature call, IntervalUnit unit) {
    List<Field> fields = unit.fields();
    if (unit.hasDate() && unit.hasTime() && call.type(0).family() != Family.DATE_TIME) {
      throw new NotModelled("EXTRACT of days and time from a value that is no date");
    }
    return call.returning(
        SqlType.BIGINT,
        given -> {
          DateTime date =
              !unit.hasDate()
                  ? new DateTime(0, 0)
                  : unit.first() == Field.WEEK ? given.completeDate(0) : given.dateTime(0);
          Time time = unit.hasTime() ? given.time(0) : new Time(0, 0);
          if (date == null || time == null) {
            return Value.NULL;
          }
          long digits = 0;
          for (Field field : fields) {
            digits =
                digits * (field == Field.MICROSECOND ? Time.SECOND : 100)
                    + part(date, time, field, call.dialect());
          }
          return Value.of(time.micros() < 0 && call.name().equals("EXTRACT") ? -digits : digits);
        });
  }

  private static long part(DateTime date, Time time, Field field, Dialect dialect) {
    return switch (field) {
      case YEAR -> date.year();
      case QUARTER -> (date.month() + 2) / 3;
      case MONTH -> date.month();
      case WEEK -> Week.of(date.date(), Week.defaultMode(dialect)).number();
      case DAY -> date.day();
      case HOUR -> time.hour();
      case MINUTE -> time.minute();
      case SECOND -> time.second();
      case MICROSECOND -> time.microsecond();
    };
  }
}
