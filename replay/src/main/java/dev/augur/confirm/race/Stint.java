package dev.augur.confirm.race;

import org.jspecify.annotations.Nullable;

/**
 * One turn of an action, during which all others wait.
 *
 * @param lane the action's place in the race
 * @param until the statement before which it is held, or null if it runs to its end
 */
public record Stint(int lane, @Nullable Point until) {
  /**
   * A place in an action's SQL, which the statements of a pool or a worker do not shift.
   *
   * @param occurrence which statement of that shape, from 1
   */
  public record Point(String shape, int occurrence) {}
}
