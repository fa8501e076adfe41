package dev.augur.predictor.conflict;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Table;
import java.util.Arrays;

/** Hashes of sequences, wide enough to stand for them. */
public final class Hashes {
  private Hashes() {}

  /** Equal for all versions of one row. */
  public static long ofRow(Table table, Row row) {
    return mix(table.name().hashCode(), Arrays.hashCode(row.key()));
  }

  public static long mix(long sofar, long next) {
    long mixed = (sofar ^ (sofar >>> 29)) * 0xbf58476d1ce4e5b9L + next + 0x9e3779b97f4a7c15L;
    return (mixed ^ (mixed >>> 32)) * 0x94d049bb133111ebL;
  }
}
