package dev.augur.trace;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes one value for all the repeats of a key, as real traffic has them endlessly. It has a fixed
 * number of slots, and a key takes its slot from whichever had it. For one thread.
 */
public final class Repeats<K, V> {
  private static final int SLOTS = 1 << 12;

  private final Function<K, V> maker;
  private final @Nullable Object[] keysAndValues = new Object[2 * SLOTS];

  public Repeats(Function<K, V> maker) {
    this.maker = maker;
  }

  @SuppressWarnings("unchecked")
  public V of(K key) {
    int slot = 2 * (key.hashCode() & (SLOTS - 1));
    V value = (V) keysAndValues[slot + 1];
    if (value == null || !key.equals(keysAndValues[slot])) {
      value = maker.apply(key);
      keysAndValues[slot] = key;
      keysAndValues[slot + 1] = value;
    }
    return value;
  }
}
