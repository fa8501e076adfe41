package dev.augur.engine.store.rows;

import dev.augur.engine.value.Value;

/**
 * A place between the entries of an index: just before, or just after, all that start with the
 * prefix. Only a {@link KeyOrder} can compare two.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Cut(Value[] prefix, boolean isAfter) {
  public static final Cut START = before(new Value[0]);
  public static final Cut END = after(new Value[0]);

  public static Cut before(Value[] prefix) {
    return new Cut(prefix, false);
  }

  public static Cut after(Value[] prefix) {
    return new Cut(prefix, true);
  }

  int side() {
    return isAfter ? 1 : -1;
  }
}
