package dev.augur.predictor.explore;

import dev.augur.predictor.conflict.Hashes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs units from one pause to the next, and remembers where that led. Each round of a window's
 * search passes through the schedules of the rounds before it.
 */
final class Advances {
  /** Each keeps a store alive. */
  private static final int MOST_REMEMBERED = 50_000;

  private final Map<Long, Advance> known = new HashMap<>();

  /**
   * Where a unit got to.
   *
   * @param run it may have come there by another schedule with the same identity, and is only ever
   *     forked
   */
  record Advance(Interleaving run, @Nullable Stop stop) {}

  Advance of(Interleaving run, long identity, int unit) {
    long key = Hashes.mix(Hashes.mix(identity, unit), run.nextPause(unit));
    Advance advance = known.get(key);
    if (advance == null) {
      Interleaving further = run.fork();
      advance = new Advance(further, further.advance(unit));
      if (known.size() == MOST_REMEMBERED) {
        known.clear();
      }
      known.put(key, advance);
    }
    return advance;
  }
}
