package dev.augur.engine.function;

import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Time;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The unit of an INTERVAL, of EXTRACT or of TIMESTAMPDIFF: one field, or a run of adjacent ones.
 */
record IntervalUnit(Field first, Field last) {
  /** A field of a date, with its length in months or in microseconds. */
  enum Field {
    QUARTER(3, 0),
    WEEK(0, 7 * Time.DAY),
    YEAR(12, 0),
    MONTH(1, 0),
    DAY(0, Time.DAY),
    HOUR(0, Time.HOUR),
    MINUTE(0, Time.MINUTE),
    SECOND(0, Time.SECOND),
    MICROSECOND(0, 1);

    final int months;
    final long micros;

    Field(int months, long micros) {
      this.months = months;
      this.micros = micros;
    }
  }

  static IntervalUnit named(String name) {
    String[] words = name.toUpperCase(Locale.ROOT).replace("SQL_TSI_", "").split("_", 2);
    try {
      return new IntervalUnit(Field.valueOf(words[0]), Field.valueOf(words[words.length - 1]));
    } catch (IllegalArgumentException unknown) {
      throw new NotModelled("the interval unit " + name);
    }
  }

  List<Field> fields() {
    return Arrays.stream(Field.values())
        .filter(field -> field.compareTo(first) >= 0 && field.compareTo(last) <= 0)
        .toList();
  }

  boolean countsMonths() {
    return first.months > 0;
  }

  boolean hasDate() {
    return first.compareTo(Field.DAY) <= 0;
  }

  boolean hasTime() {
    return last.compareTo(Field.DAY) > 0;
  }
}
