package dev.augur.engine.evaluate;

import dev.augur.engine.value.Value;

/**
 * An interval of an index. Each end gives values for the index's first columns, to be compared by
 * the columns' types, with NULL as the least. The low end is the one that comes first in the index,
 * so on a descending column it has the greater value. An end without values is inclusive, and so is
 * no bound. Values are whole even where the index holds only a prefix of the column.
 */
@SuppressWarnings("ArrayRecordComponent")
public record KeyRange(Value[] low, boolean lowInclusive, Value[] high, boolean highInclusive) {
  public static final KeyRange ALL = equalTo(new Value[0]);

  static KeyRange equalTo(Value[] prefix) {
    return new KeyRange(prefix, true, prefix, true);
  }

  KeyRange reversed() {
    return new KeyRange(high, highInclusive, low, lowInclusive);
  }

  /** Whether it is the entries that begin with {@code low}, rather than a range between bounds. */
  public boolean isEquality() {
    return low == high && low.length > 0;
  }
}
