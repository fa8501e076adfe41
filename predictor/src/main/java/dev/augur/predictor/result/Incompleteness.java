package dev.augur.predictor.result;

/**
 * One reason why silence is no all-clear.
 *
 * @param problem a sentence on what was not searched
 * @param advice a sentence on what to do about it
 */
public record Incompleteness(Cause cause, String problem, String advice) {
  /** {@code where} completes "Time ran out". */
  public static Incompleteness timeout(String where) {
    return new Incompleteness(
        Cause.TIMEOUT,
        "Time ran out " + where + ".",
        "Give a longer --timeout, or record a shorter run.");
  }

  /** The kinds of reason. */
  public enum Cause {
    TIMEOUT,
    /** Z3 answered "unknown", or a search was too large to finish. */
    UNDECIDED,
    /** Stands for all of {@link Prediction#unmodelled()}. */
    UNMODELLED,
    /** The trace was cut short or has gaps. */
    DAMAGED_TRACE,
    NO_TABLES,
    ROLLED_BACK,
    UNKNOWN_REQUESTS
  }
}
