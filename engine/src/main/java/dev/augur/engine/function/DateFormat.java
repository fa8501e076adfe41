package dev.augur.engine.function;

import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Numbers;
import dev.augur.engine.value.Time;
import dev.augur.engine.value.Value;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DATE_FORMAT and TIME_FORMAT, with English names. */
final class DateFormat {
  private static final String NEED_A_DAY = "aWwjUuVvXx";
  private static final Pattern CLOCK_ONLY = Pattern.compile("(?:[^%]|%[HhIiklprSsTf])*+");

  private DateFormat() {}

  static Value format(@Nullable DateTime date, String format, Dialect dialect) {
    if (!dialect.variable("lc_time_names", "en_US").equals("en_US")
        && Stream.of("%M", "%b", "%W", "%a").anyMatch(format::contains)) {
      throw new NotModelled("names of days and months that are not in English");
    }
    return date == null ? Value.NULL : format(date, date.time(), format, "");
  }

  /**
   * The server puts a TIME on the current day, which does not show if only the clock is asked for.
   */
  static boolean needsNoDate(Time time, String format) {
    return time.micros() >= 0 && time.micros() < Time.DAY && CLOCK_ONLY.matcher(format).matches();
  }

  static Value formatTime(@Nullable Time time, String format) {
    if (time == null) {
      return Value.NULL;
    }
    Value text = format(new DateTime(0, 0), time, format, NEED_A_DAY + "DYymcde");
    return time.micros() < 0 && !text.isNull() ? Value.of("-" + text.text()) : text;
  }

  private static Value format(DateTime date, Time time, String format, String refused) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < format.length(); at++) {
      char next = format.charAt(at);
      if (next != '%' || at + 1 == format.length()) {
        text.append(next);
        continue;
      }
      char specifier = format.charAt(++at);
      if (refused.indexOf(specifier) >= 0
          || (!date.isComplete() && NEED_A_DAY.indexOf(specifier) >= 0)) {
        throw new NotModelled("the format %" + specifier + " of a value that names no day");
      }
      if (date.month() == 0 && (specifier == 'M' || specifier == 'b')) {
        return Value.NULL;
      }
      text.append(field(date, time, specifier));
    }
    return format.isEmpty() ? Value.NULL : Value.of(text.toString());
  }

  private static String field(DateTime date, Time time, char specifier) {
    long clockHour = (time.hour() + 11) % 12 + 1;
    return switch (specifier) {
      case 'Y' -> padded(date.year(), 4);
      case 'y' -> padded(date.year() % 100, 2);
      case 'M' -> name(Month.of(date.month()));
      case 'b' -> name(Month.of(date.month())).substring(0, 3);
      case 'm' -> padded(date.month(), 2);
      case 'c' -> padded(date.month(), 1);
      case 'D' -> date.day() + suffix(date.day());
      case 'd' -> padded(date.day(), 2);
      case 'e' -> padded(date.day(), 1);
      case 'j' -> padded(date.date().getDayOfYear(), 3);
      case 'W' -> name(date.date().getDayOfWeek());
      case 'a' -> name(date.date().getDayOfWeek()).substring(0, 3);
      case 'w' -> padded(date.date().getDayOfWeek().getValue() % 7, 1);
      case 'U', 'u', 'V', 'v' ->
          padded(Week.of(date.date(), "UuVv".indexOf(specifier)).number(), 2);
      case 'X', 'x' -> padded(Week.of(date.date(), specifier == 'X' ? 2 : 3).year(), 4);
      case 'H' -> padded(time.hour(), 2);
      case 'k' -> padded(time.hour(), 1);
      case 'h', 'I' -> padded(clockHour, 2);
      case 'l' -> padded(clockHour, 1);
      case 'i' -> padded(time.minute(), 2);
      case 'S', 's' -> padded(time.second(), 2);
      case 'f' -> padded(time.microsecond(), 6);
      case 'p' -> time.hour() % 24 < 12 ? "AM" : "PM";
      case 'r' -> format(date, time, "%h:%i:%s %p", "").text();
      case 'T' -> format(date, time, "%H:%i:%s", "").text();
      default -> String.valueOf(specifier);
    };
  }

  private static String padded(long number, int width) {
    return Numbers.appendPadded(new StringBuilder(), number, width).toString();
  }

  private static String name(Enum<?> constant) {
    return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
  }

  private static String suffix(int day) {
    return day / 10 == 1 || day % 10 > 3 ? "th" : List.of("th", "st", "nd", "rd").get(day % 10);
  }
}
