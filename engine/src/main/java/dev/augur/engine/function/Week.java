package dev.augur.engine.function;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Value;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.WeekFields;

/** A week's number and the year that it belongs to, in one of WEEK's eight modes. */
record Week(int year, int number) {
  /** The mode's bit for weeks that run from 1 and may belong to the year before or after. */
  static final int WHOLE_WEEKS = 2;

  static long defaultMode(Dialect dialect) {
    return Value.of(dialect.variable("default_week_format", "0")).toLong();
  }

  static Week of(LocalDate date, long mode) {
    boolean mondayFirst = (mode & 1) != 0;
    boolean fourDays = mondayFirst == ((mode & 4) == 0);
    WeekFields fields =
        WeekFields.of(mondayFirst ? DayOfWeek.MONDAY : DayOfWeek.SUNDAY, fourDays ? 4 : 7);
    return (mode & WHOLE_WEEKS) == 0
        ? new Week(date.getYear(), date.get(fields.weekOfYear()))
        : new Week(date.get(fields.weekBasedYear()), date.get(fields.weekOfWeekBasedYear()));
  }
}
