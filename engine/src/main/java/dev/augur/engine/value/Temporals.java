package dev.augur.engine.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/** Reads strings and numbers as dates and times, in the many forms that the server accepts. */
public final class Temporals {
  private static final int MAX_LENGTH = 64;

  private Temporals() {}

  /** The value as a date, with or without a time, or null if it is none. */
  public static @Nullable DateTime dateTime(Value value) {
    Value current = value.current();
    if (current instanceof DateTime dateTime) {
      return dateTime;
    }
    if (current instanceof Time) {
      throw new NotModelled("a TIME used as a date, which depends on the current day");
    }
    if (current instanceof Value.Text || current instanceof Value.Bytes) {
      return parseDateTime(current.text().strip());
    }
    return current.isNull() ? null : fromNumber(current.toDecimal());
  }

  /** The value as a time, not yet kept within TIME's range, or null if it is none. */
  public static @Nullable Time time(Value value) {
    Value current = value.current();
    if (current instanceof Time time) {
      return time;
    }
    if (current instanceof DateTime dateTime) {
      return dateTime.time();
    }
    boolean approximate = current instanceof Value.Real;
    return current.isNull()
        ? null
        : parseTime(approximate ? current.toDecimal().toPlainString() : current.text().strip());
  }

  private static @Nullable DateTime fromNumber(BigDecimal number) {
    long whole = Numbers.nearestLong(number.setScale(0, RoundingMode.DOWN));
    if (number.signum() < 0 || (whole > 0 && whole < 101)) {
      return null;
    }
    if (whole == 0) {
      return new DateTime(0, 0);
    }
    int width =
        whole < 1_000_000 ? 6 : whole < 100_000_000 ? 8 : whole < 1_000_000_000_000L ? 12 : 14;
    String text = Numbers.appendPadded(new StringBuilder(), whole, width).toString();
    String fraction = number.remainder(BigDecimal.ONE).toPlainString().substring(1);
    return parseDateTime(width > 8 ? text + fraction : text);
  }

  private static @Nullable DateTime parseDateTime(String text) {
    int run = Numbers.skipDigits(text, 0);
    if (run == 0 || text.length() > MAX_LENGTH) {
      return null;
    }
    boolean compact = run == text.length() || (run > 4 && ".T".indexOf(text.charAt(run)) >= 0);
    int yearDigits = !compact ? run : run == 4 || run == 8 || run >= 14 ? 4 : 2;
    int[] fields = new int[6];
    int count = 0;
    int at = 0;
    while (count < 6 && at < text.length()) {
      int end = Numbers.skipDigits(text, at);
      end = compact ? Math.min(end, at + (count == 0 ? yearDigits : 2)) : end;
      if (end == at || end - at > 6) {
        return null;
      }
      fields[count++] = Integer.parseInt(text, at, end, 10);
      at = end;
      while (count < 6 && at < text.length() && isSeparator(text.charAt(at), count)) {
        at++;
      }
    }
    int end = text.startsWith(".", at) ? Numbers.skipDigits(text, at + 1) : at;
    if (count < 3) {
      return null;
    }
    if (end < text.length()) {
      throw new NotModelled("a date with a time zone or other text after it");
    }
    boolean zero = fields[0] == 0 && fields[1] == 0 && fields[2] == 0;
    int year = yearDigits != 2 || zero ? fields[0] : fullYear(fields[0]);
    if (!isDate(year, fields[1], fields[2]) || fields[3] > 23 || fields[4] > 59 || fields[5] > 59) {
      return null;
    }
    long time = fields[3] * Time.HOUR + fields[4] * Time.MINUTE + fields[5] * Time.SECOND;
    int digits = count == 3 ? DateTime.DATE_ONLY : fractionDigits(at, end);
    return DateTime.of(year, fields[1], fields[2], time + fraction(text, at, digits), digits);
  }

  private static boolean isSeparator(char character, int fieldsRead) {
    return (character == 'T' || character <= ' ')
        ? fieldsRead == 3
        : character < 0x7f && !Character.isLetterOrDigit(character);
  }

  /** Whether the fields make a date, in which the month and the day may be zero. */
  public static boolean isDate(int year, int month, int day) {
    return year <= 9999
        && month <= 12
        && day <= (month == 0 ? 31 : Month.of(month).length(year != 0 && Year.isLeap(year)));
  }

  /** The year that one of two digits stands for. */
  public static int fullYear(int year) {
    return year < 70 ? year + 2000 : year < 100 ? year + 1900 : year;
  }

  /** Whether text that is given for a time has a date in it. */
  public static boolean looksLikeDate(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int end = Numbers.skipDigits(text, start);
    return end - start >= 12 || text.startsWith("-", end) || text.startsWith("/", end);
  }

  private static int fractionDigits(int point, int end) {
    return Math.max(0, Math.min(6, end - point - 1));
  }

  private static long fraction(String text, int point, int digits) {
    return digits <= 0
        ? 0
        : Long.parseLong(text, point + 1, point + 1 + digits, 10) * Time.unit(digits);
  }

  private static @Nullable Time parseTime(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int at = Numbers.skipDigits(text, start);
    if (at == start || text.length() > MAX_LENGTH) {
      return null;
    }
    if (looksLikeDate(text)) {
      DateTime dateTime = parseDateTime(text);
      if (dateTime != null && dateTime.digits() == DateTime.DATE_ONLY) {
        throw new NotModelled("a date in a string used as a TIME");
      }
      return dateTime == null ? null : dateTime.time();
    }
    if (at - start > 7) {
      throw new NotModelled("a number that may be a date, used as a TIME");
    }
    long first = Long.parseLong(text, start, at, 10);
    long[] fields = {first / 10_000, first / 100 % 100, first % 100};
    long days = 0;
    if (text.startsWith(" ", at) || text.startsWith(":", at)) {
      boolean withDays = text.charAt(at) == ' ';
      days = withDays ? first : 0;
      fields = new long[] {withDays ? 0 : first, 0, 0};
      for (int field = withDays ? 0 : 1;
          field < 3 && text.startsWith(field == 0 ? " " : ":", at);
          field++) {
        int end = Numbers.skipDigits(text, at + 1);
        if (end == at + 1 || end - at > 8) {
          return null;
        }
        fields[field] = Long.parseLong(text, at + 1, end, 10);
        at = end;
      }
    }
    int end = text.startsWith(".", at) ? Numbers.skipDigits(text, at + 1) : at;
    if (end < text.length()) {
      throw new NotModelled("a time with other text after it");
    }
    if (fields[1] > 59 || fields[2] > 59) {
      return null;
    }
    int digits = fractionDigits(at, end);
    long hours = Math.min(days * 24 + fields[0], 100_000);
    long micros =
        hours * Time.HOUR
            + fields[1] * Time.MINUTE
            + fields[2] * Time.SECOND
            + fraction(text, at, digits);
    return new Time(start == 0 ? micros : -micros, digits);
  }
}
