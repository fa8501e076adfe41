package dev.augur.predictor.result;

/**
 * An execution in which a unit meets a conflict that the recording never showed it. The application
 * may well handle it.
 *
 * @param witness ends with the statement that meets the conflict
 * @param advice how to avoid the conflict altogether
 */
public record Hazard(
    Kind kind, String summary, CodeSite site, int count, Witness witness, Advice advice) {
  /** A hazard for which no remedy was tried. */
  public Hazard(Kind kind, String summary, CodeSite site, int count, Witness witness) {
    this(kind, summary, site, count, witness, Advice.NONE);
  }

  public Hazard withAdvice(Advice other) {
    return new Hazard(kind, summary, site, count, witness, other);
  }

  public String fingerprint() {
    return site.fingerprint();
  }

  /** What the unit meets. */
  public enum Kind {
    DUPLICATE_KEY("duplicate key"),
    FOREIGN_KEY("foreign key error"),
    DEADLOCK("deadlock"),
    GUARD_MISSES("guarded write misses"),
    OTHER_ERROR("error");

    private final String title;

    Kind(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }
}
