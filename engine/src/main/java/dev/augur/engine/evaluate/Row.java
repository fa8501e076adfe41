package dev.augur.engine.evaluate;

import dev.augur.engine.value.Value;
import java.util.Arrays;

/**
 * One version of a table's row. The arrays are shared, and nobody changes them.
 *
 * @param key the values of the clustered index, or a hidden row id
 * @param values by column position
 * @param writer the number of the call that wrote this version, or 0 for an initial row
 */
@SuppressWarnings("ArrayRecordComponent")
public record Row(Value[] key, Value[] values, int writer) {
  private static final Value[] NO_KEY = {};

  /** A row that is in no table. */
  public static Row of(Value... values) {
    return new Row(NO_KEY, values, 0);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Row that
        && writer == that.writer
        && Arrays.equals(key, that.key)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(key) + writer;
  }

  @Override
  public String toString() {
    return Arrays.toString(values) + " by " + writer;
  }
}
