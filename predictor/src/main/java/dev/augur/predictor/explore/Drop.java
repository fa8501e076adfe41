package dev.augur.predictor.explore;

/** Why the explorer gave a schedule up, or did not try it. */
public enum Drop {
  FOLLOWS_DIVERGENT_UNIT("a unit would follow one whose response had changed, on its connection"),
  USES_DOUBTFUL_WRITE("a unit would use what another wrote after a changed response"),
  STALE_PICK("a unit would pick another value for a unique key, and which is not known"),
  DERAILED("a unit would need rows from a unit outside the window"),
  ERROR_OR_MISSED_GUARD("a unit would meet an error, or a guarded write of it would miss"),
  LOOP_ITERATION("a unit would pause in a loop, as it does in other iterations that were tried");

  private final String reason;

  Drop(String reason) {
    this.reason = reason;
  }

  /** A clause that completes "dropped because". */
  public String reason() {
    return reason;
  }
}
