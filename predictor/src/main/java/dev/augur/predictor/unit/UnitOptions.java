package dev.augur.predictor.unit;

/**
 * How the user wants a recording cut into units.
 *
 * @param literal whether the analysis takes statements as recorded, and infers nothing from data
 */
public record UnitOptions(Grouping grouping, SessionOrder order, boolean literal) {
  /** What one unit is. */
  public enum Grouping {
    /** Tagged requests; else transactions, unless the trace calls for inferred requests. */
    AUTOMATIC,
    TRANSACTION,
    /** Tagged requests, and inferred ones wherever there are no tags. */
    REQUEST,
    CONNECTION
  }

  /** Whether transactions keep the order that they had on their connection. */
  public enum SessionOrder {
    /** Only in a literal analysis: a pool gives a serial test run one connection for all users. */
    AUTOMATIC,
    KEEP,
    IGNORE
  }

  public static UnitOptions defaults() {
    return new UnitOptions(Grouping.AUTOMATIC, SessionOrder.AUTOMATIC, false);
  }

  /** Whether transactions keep the order that they had on their connection. */
  public boolean sessionOrder() {
    return order == SessionOrder.AUTOMATIC ? literal : order == SessionOrder.KEEP;
  }

  public UnitOptions withGrouping(Grouping other) {
    return new UnitOptions(other, order, literal);
  }

  public UnitOptions withSessionOrder(boolean kept) {
    return new UnitOptions(grouping, kept ? SessionOrder.KEEP : SessionOrder.IGNORE, literal);
  }

  public UnitOptions withLiteral(boolean other) {
    return new UnitOptions(grouping, order, other);
  }
}
