package dev.augur.engine.store.tree;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable map of a few keys, compared by identity and kept in the order of their arrival. */
public final class SmallMap<K, V> {
  private static final SmallMap<?, ?> EMPTY = new SmallMap<>(new Object[0]);

  /** Each key, followed by its value. */
  private final Object[] pairs;

  private SmallMap(Object[] pairs) {
    this.pairs = pairs;
  }

  @SuppressWarnings("unchecked")
  public static <K, V> SmallMap<K, V> empty() {
    return (SmallMap<K, V>) EMPTY;
  }

  public int size() {
    return pairs.length / 2;
  }

  @SuppressWarnings("unchecked")
  public K key(int position) {
    return (K) pairs[2 * position];
  }

  @SuppressWarnings("unchecked")
  public V value(int position) {
    return (V) pairs[2 * position + 1];
  }

  public @Nullable V get(K key) {
    int position = positionOf(key);
    return position == size() ? null : value(position);
  }

  public SmallMap<K, V> with(K key, V value) {
    int position = positionOf(key);
    Object[] copy = Arrays.copyOf(pairs, Math.max(pairs.length, 2 * position + 2));
    copy[2 * position] = key;
    copy[2 * position + 1] = value;
    return new SmallMap<>(copy);
  }

  private int positionOf(K key) {
    int position = 0;
    while (position < size() && pairs[2 * position] != key) {
      position++;
    }
    return position;
  }
}
