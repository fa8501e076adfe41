package dev.augur.predictor.window;

import java.time.Duration;
import java.util.function.LongSupplier;

/** The moment at which searching must stop. */
public final class Deadline {
  private final LongSupplier nanoClock;
  private final long end;

  public Deadline(Duration allowed, LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    end = nanoClock.getAsLong() + allowed.toNanos();
  }

  public static Deadline after(Duration allowed) {
    return new Deadline(allowed, System::nanoTime);
  }

  public static Deadline never() {
    return after(Duration.ofDays(3650));
  }

  public boolean hasPassed() {
    return nanoClock.getAsLong() - end >= 0;
  }

  /** Throws {@link OutOfTime} once it has passed. */
  public void check() {
    if (hasPassed()) {
      throw new OutOfTime();
    }
  }

  public Duration remaining() {
    return Duration.ofNanos(Math.max(0, end - nanoClock.getAsLong()));
  }
}
