package dev.augur.confirm.race;

/** A race cannot be judged, though others may be. The message is a sentence that says why. */
public final class Unrepeatable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unrepeatable(String reason) {
    super(reason);
  }
}
