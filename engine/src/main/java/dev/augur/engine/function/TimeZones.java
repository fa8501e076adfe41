package dev.augur.engine.function;

import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Time;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Time zones by name. The JDK's rules stand in for the server's tables, which a trace lacks. */
final class TimeZones {
  private static final Pattern OFFSET =
      Pattern.compile("([+-])(0?\\d|1[0-2]|13(?=:00)):([0-5]?\\d)");

  private TimeZones() {}

  static ZoneId ofSession(Dialect dialect) {
    return named(dialect.variable(Dialect.TIME_ZONE, "SYSTEM"), dialect);
  }

  static ZoneId named(String name, Dialect dialect) {
    Matcher parts = OFFSET.matcher(name);
    if (parts.matches()) {
      int seconds = Integer.parseInt(parts.group(2)) * 3600 + Integer.parseInt(parts.group(3)) * 60;
      return ZoneOffset.ofTotalSeconds(name.startsWith("-") ? -seconds : seconds);
    }
    // The server tells only an abbreviation for its machine's zone, and most of those are
    // ambiguous.
    boolean system = name.equalsIgnoreCase("SYSTEM");
    if (system && dialect.variable("system_time_zone", "").equals("UTC")) {
      return ZoneOffset.UTC;
    }
    if (system && dialect.serverTimeZone().equals("SYSTEM")) {
      return measured(dialect);
    }
    try {
      if (name.equals("UTC") || name.equals("GMT") || name.contains("/")) {
        return ZoneId.of(name);
      }
    } catch (DateTimeException unknown) {
      throw unknown(name);
    }
    throw unknown(name);
  }

  /** The offset that the server's clock showed while recording, to a quarter of an hour. */
  static ZoneId measured(Dialect dialect) {
    long quarter = 15 * Time.MINUTE;
    long quarters = Math.round((double) dialect.server().clockOffset() / (double) quarter);
    return Math.abs(quarters) > 14 * 4
        ? ZoneOffset.UTC
        : ZoneOffset.ofTotalSeconds((int) (quarters * quarter / Time.SECOND));
  }

  private static NotModelled unknown(String name) {
    return new NotModelled("the time zone " + name + ", whose rules the trace does not hold");
  }

  /** Microseconds since 1970 of a local time. One that occurs twice is the earlier. */
  static long toUtc(DateTime local, ZoneId zone) {
    List<ZoneOffset> offsets =
        zone.getRules()
            .getValidOffsets(
                local.date().atStartOfDay().plusSeconds(local.timeOfDay() / Time.SECOND));
    if (offsets.isEmpty()) {
      throw new NotModelled("a local time that the clocks skip");
    }
    return local.epochMicros() - offsets.get(0).getTotalSeconds() * Time.SECOND;
  }

  static long toLocal(long utcMicros, ZoneId zone) {
    return utcMicros
        + zone.getRules()
                .getOffset(Instant.ofEpochSecond(utcMicros / Time.SECOND))
                .getTotalSeconds()
            * Time.SECOND;
  }
}
