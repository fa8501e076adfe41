package dev.augur.replay;

import dev.augur.trace.text.Spelling;

/**
 * What the server made of one witness.
 *
 * @param reason a sentence or two, which may quote recorded text
 */
public record ReplayResult(Outcome outcome, String reason) {
  public boolean isConfirmed() {
    return outcome == Outcome.CONFIRMED;
  }

  /** All but the first mean that the finding was not reproduced. */
  public enum Outcome {
    /**
     * The interleaving gave the predicted responses, and no serial order gave them and left the
     * same rows.
     */
    CONFIRMED,
    /** A statement had to wait for a lock. */
    BLOCKED,
    /** The server gave an error that was not predicted. */
    ERROR,
    OTHER_RESPONSE,
    /** A serial order gave the predicted responses, and left the same rows. */
    SERIALIZABLE,
    /** It was predicted for a portable level, and the server's own level rules it out. */
    OTHER_LEVEL,
    /** Replay would not run it. */
    REFUSED;

    /** The name in reports. */
    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }
}
