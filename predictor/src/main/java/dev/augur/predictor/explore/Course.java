package dev.augur.predictor.explore;

import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.window.Move;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How a window's units fare without the units that it leaves out. A response that changes for that
 * reason is no sign of a race.
 */
final class Course {
  private final Map<Step, Result> tolerated = new HashMap<>();
  private final Set<Step> derailed = new HashSet<>();

  /**
   * Runs the units in their recorded order or, failing that, each alone.
   *
   * @return whether they find rows just where they were recorded finding some
   */
  boolean learn(Interleaving start, int units) {
    return follow(start, IntStream.range(0, units).toArray())
        || IntStream.range(0, units).allMatch(unit -> follow(start, unit));
  }

  private boolean follow(Interleaving start, int... units) {
    Interleaving run = start.fork();
    for (int unit : units) {
      while (!run.hasEnded(unit)) {
        Interleaving before = run.fork();
        Stop stop = run.step(unit);
        Move move = run.lastMove();
        if (stop != null || hasFlipped(move)) {
          derailed.add(move.step());
          return false;
        }
        if (run.hasDiverged(unit)) {
          tolerated.put(move.step(), move.outcome().result());
          run = before;
        }
      }
    }
    return true;
  }

  /**
   * Whether the response differs from the recorded one only as it does without any race, and so
   * excludes nothing.
   */
  boolean tolerates(Move move) {
    Result result = tolerated.get(move.step());
    return result != null && result.sameAs(move.outcome().result());
  }

  /** Whether the unit finds rows, or none, as it would not have with the others there. */
  boolean isDerailed(Move move) {
    return derailed.contains(move.step()) && hasFlipped(move);
  }

  /** The same, but a total such as {@code COUNT(*)} finds nothing if it is of no rows. */
  static boolean findsOtherwise(Move move) {
    return hasFlipped(move)
        || move.outcome().reads().isEmpty() != move.step().outcome().reads().isEmpty();
  }

  private static boolean hasFlipped(Move move) {
    return findsNothing(move.outcome()) != findsNothing(move.step().outcome());
  }

  private static boolean findsNothing(Outcome outcome) {
    return outcome.result() instanceof Result.Rows rows
        ? rows.rows().isEmpty()
        : outcome.reads().isEmpty() && outcome.writes().isEmpty();
  }
}
