package dev.augur.engine.store;

/** Gives one execution of an insert its keys from one counter. */
final class KeySource {
  private final KeyCounter counter;
  private final ServerValues values;
  private final boolean sealed;
  private final long step;
  private long expected;
  private int ordinal;

  /** The first key is the one that the recording shows, or 0. */
  KeySource(KeyCounter counter, ServerValues values, boolean sealed, long first, long step) {
    this.counter = counter;
    this.values = values;
    this.sealed = sealed;
    this.step = step;
    expected = first;
    if (!sealed) {
      values.enrol(counter);
    }
  }

  /** The next row's key. It stays the next until {@link #used}. */
  long peek() {
    if (sealed) {
      return values.spare(counter, ordinal);
    }
    long taken = values.taken(counter, ordinal);
    return taken != 0 ? taken : expected != 0 ? expected : counter.next() + step - 1;
  }

  /** A row was inserted with the key that {@link #peek} gave. */
  void used(long key) {
    if (!sealed) {
      values.take(counter, ordinal, key);
      counter.passed(key);
    }
    ordinal++;
    expected = expected == 0 ? 0 : key + step;
  }

  /** A row was given a key by the statement itself. */
  void given(long key) {
    if (!sealed) {
      counter.passed(key);
    }
    expected = ordinal > 0 && expected != 0 ? Math.max(expected, key + step) : expected;
  }
}
