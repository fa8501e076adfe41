package dev.augur.engine.value;

import static java.util.Objects.requireNonNull;

/** Augur does not know what the server would do. */
public final class NotModelled extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The reason names the construct for a user, as "the function SOUNDEX" does. */
  public NotModelled(String reason) {
    super(reason, null, false, false);
  }

  public String reason() {
    return requireNonNull(getMessage());
  }

  /** The sentence for a user. */
  public static String explanation(String reason) {
    return "Augur does not model " + reason;
  }
}
