package dev.augur.predictor.infer;

import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Temporals;
import dev.augur.engine.value.Value;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Knows a reading of the clock by its value, whatever the type of its column. */
public final class ClockStamps {
  private static final long MINUTE = 60_000_000;

  /** The application's time zone may be any. */
  private static final long DAY = 24 * 60 * MINUTE;

  private static final long YEAR = 366 * DAY;

  /** The years 2001 to 2096, in seconds since 1970. */
  private static final double EARLIEST = 1e9;

  private static final double LATEST = 4e9;

  private static final Pattern WRITTEN_TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-][\\d:]+)?");
  private static final Pattern WRITTEN_NUMBER = Pattern.compile("\\d{10,19}(\\.\\d+)?");
  private static final int LENGTH_TO_SECONDS = "2000-01-01 00:00:00".length();

  private ClockStamps() {}

  /**
   * Whether the value is the time {@code now} (microseconds since 1970) in some time zone, or a
   * reading of the past year. A whole minute other than now is an appointment, not a reading.
   */
  public static boolean isStamp(Value value, long now) {
    OptionalLong time = timeOf(value);
    if (time.isEmpty()) {
      return false;
    }
    long ahead = time.getAsLong() - now;
    return Math.abs(ahead) < MINUTE
        || (ahead > -YEAR && ahead < DAY && time.getAsLong() % MINUTE != 0);
  }

  /** Whether the value names a moment, as NULL, 0 and the zero date do not. */
  public static boolean isTime(Value value) {
    return timeOf(value).isPresent();
  }

  private static OptionalLong timeOf(Value made) {
    Value value = made.current();
    if (value instanceof DateTime time) {
      return time.isComplete() && time.epochMicros() > DAY
          ? OptionalLong.of(time.epochMicros())
          : OptionalLong.empty();
    }
    if (value.isNull()) {
      return OptionalLong.empty();
    }
    if (value instanceof Value.Text || value instanceof Value.Bytes) {
      String text = value.text();
      if (WRITTEN_TIME.matcher(text).matches()) {
        DateTime time = Temporals.dateTime(Value.of(text.substring(0, LENGTH_TO_SECONDS)));
        return time == null ? OptionalLong.empty() : timeOf(time);
      }
      return WRITTEN_NUMBER.matcher(text).matches()
          ? sinceEpoch(Double.parseDouble(text))
          : OptionalLong.empty();
    }
    return sinceEpoch(value.toDouble());
  }

  /** The count may be of seconds, or of their thousandths, millionths or billionths. */
  private static OptionalLong sinceEpoch(double count) {
    for (double perSecond = 1; perSecond <= 1e9; perSecond *= 1000) {
      if (count >= EARLIEST * perSecond && count < LATEST * perSecond) {
        return OptionalLong.of(Math.round(count * (1e6 / perSecond)));
      }
    }
    return OptionalLong.empty();
  }
}
