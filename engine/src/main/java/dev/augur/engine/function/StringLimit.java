package dev.augur.engine.function;

import dev.augur.engine.value.NotModelled;

/** Keeps a function such as REPEAT from filling the memory. */
final class StringLimit {
  /** The server's own limit is {@code max_allowed_packet}, which is at least this by default. */
  static final int MAX_LENGTH = 4 << 20;

  private StringLimit() {}

  static int checked(long length) {
    if (length > MAX_LENGTH) {
      throw exceeded();
    }
    return (int) length;
  }

  static NotModelled exceeded() {
    return new NotModelled("a computed string of more than " + MAX_LENGTH + " characters");
  }
}
