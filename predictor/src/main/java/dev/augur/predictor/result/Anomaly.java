package dev.augur.predictor.result;

/** The common name of a kind of cycle. */
public enum Anomaly {
  LOST_UPDATE("lost update"),
  /**
   * Each unit reads a value before another's update in place. No write is lost, but the reads are
   * out of date.
   */
  STALE_READ("stale read"),
  WRITE_SKEW("write skew"),
  PHANTOM("phantom"),
  READ_SKEW("read skew"),
  NON_REPEATABLE_READ("non-repeatable read"),
  READ_ONLY_ANOMALY("read-only anomaly"),
  /** A unit sees what another has not finished, or will undo. */
  INTERMEDIATE_READ("intermediate read"),
  /** Writes that read nothing cross, and leave some rows of one unit and some of another. */
  WRITE_CYCLE("write cycle"),
  SERIALIZATION_CYCLE("serialization cycle");

  private final String title;

  Anomaly(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}
