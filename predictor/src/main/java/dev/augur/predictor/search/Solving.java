package dev.augur.predictor.search;

import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explore.Explorer;
import dev.augur.predictor.solve.Solution;
import dev.augur.predictor.solve.Solver;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Hands windows to Z3. Nothing of it is loaded until the first one. Thread-safe. */
final class Solving {
  /**
   * A search that would only make a clean report stronger gives up after so many models that the
   * inferences reject, or so much time.
   */
  private static final int MOST_REJECTIONS = 8;

  private static final Duration LONGEST_EXTRA_SEARCH = Duration.ofSeconds(5);

  private static final int SHARES_OF_TIME = 10;

  private final Conflicts conflicts;
  private final Bounds bounds;

  Solving(Conflicts conflicts, Bounds bounds) {
    this.conflicts = conflicts;
    this.bounds = bounds;
  }

  /**
   * Takes the statements as recorded, but for guarded writes. Gives the reason if the window was
   * not decided.
   */
  Optional<String> solve(Window window, Tally tally) {
    return solve(window, bounds.deadline(), tally);
  }

  /**
   * Gives whether a whole trace was decided as one window. One hot row can make that hopeless where
   * small windows take moments, so most of the time is left for those.
   */
  boolean decides(Window whole, Tally tally) {
    Duration share = bounds.deadline().remaining().dividedBy(SHARES_OF_TIME);
    return solve(whole, Deadline.after(share), tally).isEmpty();
  }

  private Optional<String> solve(Window window, Deadline deadline, Tally tally) {
    Solution solution = run(window, deadline, this::isPlausible, tally);
    bounds.finder().racesIn(solution.violations()).forEach(tally::add);
    if (solution.status() == Solution.Status.TIMED_OUT) {
      bounds.deadline().check();
    }
    boolean decided =
        solution.status() == Solution.Status.EXHAUSTED
            || solution.status() == Solution.Status.ENOUGH;
    if (decided) {
      tally.addSearched(window);
    }
    tally.add(Gap.SAMPLED, solution.status() == Solution.Status.ENOUGH ? 1 : 0);
    return decided ? Optional.empty() : Optional.of(solution.reason());
  }

  /** For all the groups of a trace. */
  Deadline deadlineForGroups() {
    return Deadline.after(
        Collections.min(List.of(LONGEST_EXTRA_SEARCH, bounds.deadline().remaining())));
  }

  /**
   * Looks for cycles too long to explore, and keeps those that survive the inferences. Gives
   * whether the window, as recorded, has none.
   */
  boolean rulesOutTheRest(Window window, Deadline deadline, Tally tally) {
    if (conflicts.inference().isLiteral() || bounds.engine() == Bounds.Engine.SOLVE) {
      return solve(window, deadline, tally).isEmpty();
    }
    List<Execution> confirmed = new ArrayList<>();
    AtomicInteger rejected = new AtomicInteger();
    Predicate<Execution> survives =
        execution -> {
          Optional<Execution> inferred =
              new Explorer(execution.window(), conflicts, bounds.mode(), bounds.deadline())
                  .violationOf(execution.moves().stream().map(Move::unit).toList());
          inferred.ifPresent(confirmed::add);
          return inferred.isPresent() || rejected.incrementAndGet() >= MOST_REJECTIONS;
        };
    Solution solution = run(window, deadline, survives, tally);
    new WindowSearch(conflicts, bounds).addRaces(confirmed, new SerialRuns(), true, tally);
    if (solution.status() == Solution.Status.EXHAUSTED) {
      tally.addSearched(window);
    }
    return solution.status() == Solution.Status.EXHAUSTED
        && rejected.get() == 0
        && confirmed.isEmpty();
  }

  /**
   * Whether no guarded write misses, and no unit starts before it can have been told a key that it
   * uses.
   */
  private boolean isPlausible(Execution execution) {
    Window window = execution.window();
    BitSet started = new BitSet();
    for (Move move : execution.moves()) {
      started.set(move.unit());
      if (conflicts
              .inference()
              .guardMisses(window.units().get(move.unit()), move.step(), move.outcome())
          || started.stream().anyMatch(other -> window.waitsFor(other, move.unit()))) {
        return false;
      }
    }
    return true;
  }

  private Solution run(
      Window window, Deadline deadline, Predicate<Execution> accepts, Tally tally) {
    Solution solution =
        Solver.solve(
            window,
            conflicts.level(),
            bounds.mode(),
            Equivalence.under(conflicts.inference()),
            deadline,
            accepts);
    tally.assertions += solution.assertions();
    tally.iterations += solution.iterations();
    tally.generation = tally.generation.plus(solution.generation());
    tally.solving = tally.solving.plus(solution.solving());
    return solution;
  }
}
