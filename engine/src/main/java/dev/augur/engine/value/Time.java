package dev.augur.engine.value;

import java.math.BigDecimal;

/**
 * A TIME: a time of day, or a span of up to 838 hours either way.
 *
 * @param digits how many fraction digits it shows
 */
public record Time(long micros, int digits) implements Value {
  public static final long SECOND = 1_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  private static final long[] UNITS = {1_000_000, 100_000, 10_000, 1000, 100, 10, 1};

  /** The microseconds that the last of so many fraction digits stands for. */
  static long unit(int digits) {
    return UNITS[digits];
  }

  public long hour() {
    return Math.abs(micros) / HOUR;
  }

  public long minute() {
    return Math.abs(micros) / MINUTE % 60;
  }

  public long second() {
    return Math.abs(micros) / SECOND % 60;
  }

  public long microsecond() {
    return Math.abs(micros) % SECOND;
  }

  /** The nearest value within TIME's range. */
  public Time clamped(Dialect dialect) {
    long limit = 839 * HOUR - (dialect.isMariaDb() ? unit(digits) : SECOND);
    return new Time(Math.max(-limit, Math.min(limit, micros)), digits);
  }

  /** Drops fraction digits as the server does: MySQL rounds, MariaDB cuts. */
  public Time withDigits(int newDigits, Dialect dialect) {
    long unit = unit(newDigits);
    long moved = micros + (dialect.roundsFractions() ? Long.signum(micros) * unit / 2 : 0);
    return new Time(moved - moved % unit, newDigits);
  }

  StringBuilder appendTo(StringBuilder text) {
    Numbers.appendPadded(micros < 0 ? text.append('-') : text, hour(), 2).append(':');
    Numbers.appendPadded(text, minute(), 2).append(':');
    Numbers.appendPadded(text, second(), 2);
    return digits == 0
        ? text
        : Numbers.appendPadded(text.append('.'), microsecond() / unit(digits), digits);
  }

  @Override
  public String text() {
    return appendTo(new StringBuilder()).toString();
  }

  @Override
  public BigDecimal toDecimal() {
    long scaled = (hour() * 10_000 + minute() * 100 + second()) * SECOND + microsecond();
    return BigDecimal.valueOf(Long.signum(micros) * scaled / unit(digits), digits);
  }

  @Override
  public String toString() {
    return sql();
  }
}
