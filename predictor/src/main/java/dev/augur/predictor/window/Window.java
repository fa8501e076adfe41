package dev.augur.predictor.window;

import dev.augur.engine.store.State;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A starting state, and the units that race from it.
 *
 * @param units in recorded order
 * @param assumptions what it takes for granted about the units that it leaves out, a sentence each
 * @param needsKeyOf whether one unit uses a key that another generated, and so starts after that
 *     one ends
 */
public record Window(
    State start, List<Unit> units, List<String> assumptions, BiPredicate<Unit, Unit> needsKeyOf) {
  public Window {
    units = List.copyOf(units);
    assumptions = List.copyOf(assumptions);
  }

  public Window(State start, List<Unit> units) {
    this(start, units, List.of(), (later, earlier) -> false);
  }

  /** Some of the same units, or copies of them, from another state. */
  public Window narrowed(State otherStart, List<Unit> some) {
    return new Window(otherStart, some, assumptions, needsKeyOf);
  }

  /** Whether one of {@link #units} cannot start until another has ended. */
  public boolean waitsFor(int later, int earlier) {
    return precedes(earlier, later)
        || (earlier < later && needsKeyOf.test(units.get(later), units.get(earlier)));
  }

  public int size() {
    return units.size();
  }

  /** Whether session order puts one of {@link #units} before another. */
  public boolean precedes(int earlier, int later) {
    return earlier < later && shareSession(units.get(earlier), units.get(later));
  }

  /**
   * Whether something else, such as set-up or a unit that is not modelled, wrote while these units
   * were recorded.
   */
  public boolean hasOutsideWrites(RecordedRun recording) {
    Set<Integer> own =
        units.stream()
            .flatMap(unit -> unit.steps().stream())
            .map(Step::number)
            .collect(Collectors.toSet());
    return IntStream.rangeClosed(Collections.min(own), Collections.max(own))
        .anyMatch(
            number ->
                !own.contains(number) && !recording.step(number).outcome().writes().isEmpty());
  }

  /** Whether session order relates the two units. */
  public static boolean shareSession(Unit one, Unit other) {
    return one.session() == other.session() && one.keepsSessionOrder() && other.keepsSessionOrder();
  }
}
