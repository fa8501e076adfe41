package dev.augur.proxy.owner;

import dev.augur.proxy.http.Turn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A statement that comes at a steady pace whether or not a request is running belongs to a timer: a
 * health check or a poll, which may share the requests' pool. If a long poll keeps that pace, the
 * statement is the long poll's. A use of the same statement off the beat stays with its request.
 */
final class Heartbeats {
  /** Anything faster is a loop, not a timer. */
  private static final long SHORTEST_PERIOD_MICROS = 4000;

  private static final int FEWEST_IDLE_GAPS = 2;
  private static final double STEADY_SHARE = 0.8;

  private Heartbeats() {}

  static void apply(List<SeenStatement> statements) {
    Map<Long, List<SeenStatement>> byShape = new LinkedHashMap<>();
    for (SeenStatement seen : statements) {
      if (seen.touchesTables()) {
        byShape.computeIfAbsent(seen.shape, shape -> new ArrayList<>()).add(seen);
      }
    }
    for (List<SeenStatement> repeats : byShape.values()) {
      long period = idlePeriod(repeats);
      if (period >= SHORTEST_PERIOD_MICROS && isSteady(repeats, period)) {
        follow(repeats, period);
      }
    }
  }

  /** The median pause between repeats while no ordinary request ran, or 0 if there are too few. */
  private static long idlePeriod(List<SeenStatement> repeats) {
    List<Long> gaps = new ArrayList<>();
    int run = 0;
    int longestRun = 0;
    for (int index = 1; index < repeats.size(); index++) {
      SeenStatement before = repeats.get(index - 1);
      SeenStatement after = repeats.get(index);
      run = isIdle(after) && before.owner == after.owner ? run + 1 : 0;
      longestRun = Math.max(longestRun, run);
      if (run > 0) {
        gaps.add(after.sent - before.sent);
      }
    }
    gaps.sort(null);
    return longestRun < FEWEST_IDLE_GAPS ? 0 : gaps.get(gaps.size() / 2);
  }

  private static boolean isSteady(List<SeenStatement> repeats, long period) {
    int steady = 0;
    for (int index = 1; index < repeats.size(); index++) {
      long gap = repeats.get(index).sent - repeats.get(index - 1).sent;
      steady += gap > period / 2 && gap < period * 2 ? 1 : 0;
    }
    return steady >= STEADY_SHARE * (repeats.size() - 1);
  }

  private static void follow(List<SeenStatement> repeats, long period) {
    SeenStatement beat = null;
    for (SeenStatement repeat : repeats) {
      if (isIdle(repeat)) {
        beat = repeat;
      } else if (beat != null && isOnBeat(repeat, beat, period)) {
        Turn owner = beat.owner;
        repeat.transaction.forEach(statement -> statement.owner = owner);
        beat = repeat;
      }
    }
  }

  private static boolean isOnBeat(SeenStatement repeat, SeenStatement beat, long period) {
    long gap = repeat.sent - beat.sent;
    return gap >= period * 9 / 10
        && (beat.owner == null || (beat.owner.isOpenAt(repeat.sent) && gap < period * 3))
        && repeat.transaction.stream().filter(SeenStatement::touchesTables).findFirst().orElse(null)
            == repeat
        // Without autocommit, the next borrower of the connection carries on in the same
        // transaction.
        && (repeat.autocommit
            || repeat.transaction.stream()
                .filter(SeenStatement::touchesTables)
                .allMatch(other -> other.shape == repeat.shape));
  }

  private static boolean isIdle(SeenStatement seen) {
    return seen.owner == null || seen.owner.wasOvertaken();
  }
}
