package dev.augur.confirm.race;

import dev.augur.confirm.compare.Wound;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What no serial order does.
 *
 * @param culprit the action that crashed, or else the one that was held first
 * @param cause the first of its statements that went wrong, as far as can be told
 * @param wounds the table that {@code cause} wrote comes first; empty if only the statuses are
 *     wrong
 */
public record Harm(Kind kind, Performance culprit, @Nullable Sent cause, List<Wound> wounds) {
  /** What is wrong. */
  public enum Kind {
    ROWS,
    /** The rows are a serial order's, but that order turns one of the actions away. */
    STATUSES,
    CRASH
  }
}
