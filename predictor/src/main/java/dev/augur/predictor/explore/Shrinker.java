package dev.augur.predictor.explore;

import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Cuts violations down to the fewest units. Those of one window share its smaller windows. */
public final class Shrinker {
  private final Predicate<Execution> acceptable;
  private final Conflicts conflicts;
  private final Mode mode;
  private final Deadline deadline;
  private final IdentityHashMap<Window, Map<Removal, Optional<Explorer>>> explorers =
      new IdentityHashMap<>();
  private final Map<Attempt, Optional<Execution>> attempts = new HashMap<>();

  /** With {@code ranFirst}, the unit becomes part of the starting state. */
  private record Removal(int unit, boolean ranFirst) {}

  private record Attempt(Explorer smaller, List<Integer> schedule) {}

  public Shrinker(
      Predicate<Execution> acceptable, Conflicts conflicts, Mode mode, Deadline deadline) {
    this.acceptable = acceptable;
    this.conflicts = conflicts;
    this.mode = mode;
    this.deadline = deadline;
  }

  /** Violations that come down to the same schedule give the same object. */
  public Execution shrink(Execution violation) {
    for (int unit = 0; violation.window().size() > 2 && unit < violation.window().size(); unit++) {
      List<Integer> schedule = new ArrayList<>();
      for (Move move : violation.moves()) {
        if (move.unit() != unit) {
          schedule.add(move.unit() > unit ? move.unit() - 1 : move.unit());
        }
      }
      Optional<Execution> shrunk =
          explorerWithout(violation, unit)
              .flatMap(
                  smaller -> attempts.computeIfAbsent(new Attempt(smaller, schedule), this::run));
      if (shrunk.isPresent()) {
        return shrink(shrunk.get());
      }
    }
    return violation;
  }

  private Optional<Execution> run(Attempt attempt) {
    return attempt.smaller.violationOf(attempt.schedule).filter(acceptable);
  }

  private Optional<Explorer> explorerWithout(Execution violation, int unit) {
    List<Move> moves = violation.movesOf(unit);
    boolean ranFirst =
        violation.moves().subList(0, moves.size()).stream()
                .allMatch(move -> move.unit() == unit && !move.divergent())
            && moves.size() == violation.window().units().get(unit).steps().size();
    return explorers
        .computeIfAbsent(violation.window(), unused -> new HashMap<>())
        .computeIfAbsent(
            new Removal(unit, ranFirst),
            removal ->
                without(violation.window(), removal, moves)
                    .map(smaller -> new Explorer(smaller, conflicts, mode, deadline))
                    .filter(Explorer::keepsItsCourse));
  }

  /** A unit that does not run first is dropped, unless one that stays must follow it. */
  private static Optional<Window> without(Window window, Removal removal, List<Move> moves) {
    List<Unit> rest = new ArrayList<>(window.units());
    Unit left = rest.remove(removal.unit);
    if (removal.ranFirst) {
      return Optional.of(
          window.narrowed(new SerialRuns().of(window.start(), left, moves).end(), rest));
    }
    boolean followed =
        IntStream.range(0, window.size()).anyMatch(other -> window.waitsFor(other, removal.unit));
    return followed ? Optional.empty() : Optional.of(window.narrowed(window.start(), rest));
  }
}
