package dev.augur.replay.sql;

/** SQL that cannot be shown to stay inside the scratch databases. The message says why. */
public final class RefusedSql extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RefusedSql(String reason) {
    super(reason);
  }
}
