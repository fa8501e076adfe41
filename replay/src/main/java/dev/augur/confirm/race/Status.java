package dev.augur.confirm.race;

/**
 * How an action ended.
 *
 * @param text for reports, such as {@code 200} or the name of an exception
 */
public record Status(Kind kind, String text) {
  /** Statuses of one kind count as the same. */
  public enum Kind {
    ACCEPTED,
    /** Also a success. But a form that redirects when it works is shown again when it does not. */
    REDIRECTED,
    /** The application said no, on purpose. */
    REFUSED,
    CRASHED
  }

  public boolean succeeded() {
    return kind == Kind.ACCEPTED || kind == Kind.REDIRECTED;
  }
}
