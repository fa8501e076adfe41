package dev.augur.confirm.race;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One forced order, and what came of it.
 *
 * @param harm null if the ending is a serial order's
 * @param unusualPath whether the actions made writes that they make in no serial order
 */
public record Bout(List<Stint> turns, Ending ending, @Nullable Harm harm, boolean unusualPath) {
  public boolean waited(Performance.Wait wait) {
    return ending.performances().stream().anyMatch(performance -> performance.waited() == wait);
  }

  /** Whether another action sent SQL while the first was held. */
  public boolean overlapped() {
    return firstHeld().isPresent() && !waited(Performance.Wait.AT_THE_DOOR);
  }

  /** The statement before which the first action was held. */
  public Optional<Sent> firstHeld() {
    Stint first = turns.get(0);
    return ending.performances().get(first.lane()).sent().stream()
        .filter(sent -> sent.point().equals(first.until()))
        .findFirst();
  }
}
