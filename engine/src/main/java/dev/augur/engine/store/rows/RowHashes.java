package dev.augur.engine.store.rows;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Table;
import dev.augur.engine.value.Value;
import org.jspecify.annotations.Nullable;

/** Hashes a table as the sum of its rows' hashes, which a write can adjust. */
final class RowHashes {
  private RowHashes() {}

  /** What replacing one row by another adds to the sum. */
  static long difference(Table table, @Nullable Row before, @Nullable Row after) {
    return of(table, after) - of(table, before);
  }

  private static long of(Table table, @Nullable Row row) {
    if (row == null) {
      return 0;
    }
    long hash = table.name().hashCode();
    for (Value value : row.values()) {
      hash = mix(hash) + (value instanceof Value.Int number ? number.value() : value.hashCode());
    }
    return mix(hash);
  }

  /** The finalizer of SplitMix64. */
  private static long mix(long bits) {
    long mixed = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
