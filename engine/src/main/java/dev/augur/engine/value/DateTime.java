package dev.augur.engine.value;

import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A DATE, DATETIME or TIMESTAMP. Its year, month or day may be zero, as on the server.
 *
 * @param packed the fields in one number that sorts as they do
 * @param digits how many fraction digits it shows, or {@link #DATE_ONLY}
 */
public record DateTime(long packed, int digits) implements Value {
  public static final int DATE_ONLY = -1;

  /** The number of 1970-01-01, as TO_DAYS counts. */
  public static final long EPOCH_DAY_NUMBER = 719_528;

  private static final long LAST_DAY_NUMBER = 3_652_424;

  /** A date and the microseconds since its midnight. */
  public static DateTime of(int year, int month, int day, long timeOfDay, int digits) {
    return new DateTime(((year * 13L + month) * 32 + day) * Time.DAY + timeOfDay, digits);
  }

  /** The moment, cut to the digits, or NULL if it lies outside the years 1 to 9999. */
  public static Value ofEpochMicros(long micros, int digits) {
    long epochDay = Math.floorDiv(micros, Time.DAY);
    if (epochDay + EPOCH_DAY_NUMBER < 366 || epochDay + EPOCH_DAY_NUMBER > LAST_DAY_NUMBER) {
      return NULL;
    }
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    return of(
            date.getYear(),
            date.getMonthValue(),
            date.getDayOfMonth(),
            Math.floorMod(micros, Time.DAY),
            6)
        .truncated(digits);
  }

  public int year() {
    return (int) (packed / Time.DAY / 32 / 13);
  }

  public int month() {
    return (int) (packed / Time.DAY / 32 % 13);
  }

  public int day() {
    return (int) (packed / Time.DAY % 32);
  }

  /** Microseconds since midnight. */
  public long timeOfDay() {
    return packed % Time.DAY;
  }

  public Time time() {
    return new Time(timeOfDay(), Math.max(digits, 0));
  }

  public boolean isZeroDate() {
    return packed < Time.DAY;
  }

  /** Whether it names a day of the calendar. */
  public boolean isComplete() {
    return month() != 0 && day() != 0;
  }

  /** The day of a {@linkplain #isComplete complete} date. */
  public LocalDate date() {
    return LocalDate.of(year(), month(), 1).plusDays(day() - 1);
  }

  /** Microseconds since 1970 of a {@linkplain #isComplete complete} date, read as UTC. */
  public long epochMicros() {
    return date().toEpochDay() * Time.DAY + timeOfDay();
  }

  public DateTime truncated(int newDigits) {
    long unit = newDigits == DATE_ONLY ? Time.DAY : Time.unit(newDigits);
    return new DateTime(packed - packed % unit, newDigits);
  }

  /** Drops fraction digits as the server does: MySQL rounds, MariaDB cuts. NULL on overflow. */
  public Value withDigits(int newDigits, Dialect dialect) {
    long half = newDigits != DATE_ONLY && dialect.roundsFractions() ? Time.unit(newDigits) / 2 : 0;
    if (timeOfDay() + half < Time.DAY) {
      return new DateTime(packed + half, digits).truncated(newDigits);
    }
    return isComplete() ? ofEpochMicros(epochMicros() + half, newDigits) : NULL;
  }

  // Written out, as the generated ones are slow without the optimizing compiler.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DateTime that && packed == that.packed && digits == that.digits;
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(packed) + digits;
  }

  @Override
  public String text() {
    StringBuilder text = new StringBuilder(26);
    Numbers.appendPadded(text, year(), 4).append('-');
    Numbers.appendPadded(text, month(), 2).append('-');
    Numbers.appendPadded(text, day(), 2);
    return (digits == DATE_ONLY ? text : time().appendTo(text.append(' '))).toString();
  }

  @Override
  public BigDecimal toDecimal() {
    BigDecimal date = BigDecimal.valueOf(year() * 10_000L + month() * 100L + day());
    return digits == DATE_ONLY ? date : date.movePointRight(6).add(time().toDecimal());
  }

  @Override
  public String toString() {
    return sql();
  }
}
