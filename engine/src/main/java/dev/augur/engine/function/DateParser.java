package dev.augur.engine.function;

import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Numbers;
import dev.augur.engine.value.Temporals;
import dev.augur.engine.value.Time;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.time.Month;

/** STR_TO_DATE, for text that fits a format with a whole date in it. */
final class DateParser {
  private final String text;
  private int at;
  private int year = -1;
  private int month;
  private int day;
  private int hour;
  private int minute;
  private int second;
  private long micros;
  private int digits = DateTime.DATE_ONLY;
  private boolean twelveHours;
  private boolean afternoon;

  private DateParser(String text) {
    this.text = text;
  }

  static Value parse(String text, String format, Dialect dialect) {
    DateParser parser = new DateParser(text.strip());
    Value date =
        parser.read(format.replace("%T", "%H:%i:%s").replace("%r", "%h:%i:%s %p"))
            ? parser.result()
            : Value.NULL;
    if (date.isNull() && dialect.isMariaDb() && parser.day > 28) {
      throw new NotModelled("STR_TO_DATE of a day that its month may not have");
    }
    if (date.isNull()) {
      dialect.warn(
          ErrorCodes.WRONG_VALUE_FOR_FUNCTION, "Incorrect datetime value for function str_to_date");
    }
    return date;
  }

  private boolean read(String format) {
    for (int next = 0; next < format.length(); next++) {
      while (at < text.length() && text.charAt(at) == ' ') {
        at++;
      }
      char wanted = format.charAt(next);
      if (wanted == ' ') {
        continue;
      }
      if (at == text.length()) {
        throw new NotModelled("STR_TO_DATE of text that ends before its format");
      }
      if (!((wanted == '%' && next + 1 < format.length())
          ? field(format.charAt(++next))
          : text.charAt(at++) == wanted)) {
        return false;
      }
    }
    if (at < text.length() || year < 0 || month == 0 || day == 0) {
      throw new NotModelled("STR_TO_DATE of text that is more or less than a date");
    }
    return true;
  }

  private boolean field(char specifier) {
    int start = at;
    switch (specifier) {
      case 'Y', 'y' -> {
        year = number(specifier == 'Y' ? 4 : 2);
        year = at - start <= 2 ? Temporals.fullYear(year) : year;
      }
      case 'm', 'c' -> month = number(2);
      case 'M', 'b' -> monthName(specifier == 'b');
      case 'd', 'e' -> day = number(2);
      case 'H', 'k', 'h', 'I', 'l' -> {
        hour = number(2);
        twelveHours = specifier != 'H' && specifier != 'k';
      }
      case 'i' -> minute = number(2);
      case 's', 'S' -> second = number(2);
      case 'f' -> {
        micros = number(6) * (long) Math.pow(10, 6 - (at - start));
        digits = 6;
      }
      case 'p' -> {
        afternoon = text.regionMatches(true, at, "PM", 0, 2);
        at += twelveHours && (afternoon || text.regionMatches(true, at, "AM", 0, 2)) ? 2 : 0;
      }
      default -> throw new NotModelled("STR_TO_DATE with the format %" + specifier);
    }
    digits = "HkhIlisS".indexOf(specifier) >= 0 ? Math.max(digits, 0) : digits;
    return at > start;
  }

  private int number(int mostDigits) {
    int start = at;
    at = Math.min(Numbers.skipDigits(text, at), at + mostDigits);
    return at == start ? 0 : Integer.parseInt(text, start, at, 10);
  }

  private void monthName(boolean abbreviated) {
    for (Month each : Month.values()) {
      int length = abbreviated ? 3 : each.name().length();
      if (text.regionMatches(true, at, each.name(), 0, length)) {
        month = each.getValue();
        at += length;
        return;
      }
    }
  }

  private Value result() {
    if (!Temporals.isDate(year, month, day)
        || hour > 23
        || minute > 59
        || second > 59
        || (twelveHours && (hour < 1 || hour > 12))) {
      return Value.NULL;
    }
    int hours = twelveHours ? hour % 12 + (afternoon ? 12 : 0) : hour;
    return DateTime.of(
        year,
        month,
        day,
        hours * Time.HOUR + minute * Time.MINUTE + second * Time.SECOND + micros,
        digits);
  }
}
