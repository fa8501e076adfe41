package dev.augur.engine.function;

import dev.augur.engine.value.DateTime;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Temporals;
import dev.augur.engine.value.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Moves a local time from one zone to another. The store keeps a TIMESTAMP as the server's own zone
 * shows it, so a session in another zone shifts what it reads, and shifts back what it writes.
 */
public record ZoneShift(ZoneId from, ZoneId to, SqlType type) implements ScalarFunction {
  /** From the server's zone to the session's. Null if the two agree. */
  public static @Nullable ZoneShift toSession(SqlType type, Dialect dialect) {
    String session = dialect.variable(Dialect.TIME_ZONE, dialect.serverTimeZone());
    if (session.equals(dialect.serverTimeZone())) {
      return null;
    }
    ZoneId from = TimeZones.named(dialect.serverTimeZone(), dialect).normalized();
    ZoneId to = TimeZones.named(session, dialect).normalized();
    return from.equals(to) ? null : new ZoneShift(from, to, type);
  }

  /** From the server's zone to UTC, which is good enough for a guess at the clock. */
  public static ZoneShift toUtc(SqlType type, Dialect dialect) {
    return new ZoneShift(TimeZones.measured(dialect), ZoneOffset.UTC, type);
  }

  /** The opposite shift, which gives values of the type. */
  public ZoneShift back(SqlType result) {
    return new ZoneShift(to, from, result);
  }

  /** What is no day of the calendar, such as NULL or the zero date, stays as it is. */
  @Override
  public Value apply(Value... arguments) {
    Value value = arguments[0];
    if (value instanceof ServerMade made) {
      return made.converted(this, this::apply, back(type)::apply);
    }
    DateTime local = value.isNull() ? null : Temporals.dateTime(value);
    return local == null || !local.isComplete()
        ? value
        : DateTime.ofEpochMicros(
            TimeZones.toLocal(TimeZones.toUtc(local, from), to), Math.max(0, local.digits()));
  }
}
