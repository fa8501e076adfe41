package dev.augur.predictor.rerun;

import dev.augur.engine.schema.TableName;
import java.util.List;

/**
 * The tables that statements of one shape may touch, through triggers, stored programs and foreign
 * keys too.
 *
 * @param reads includes {@code writes}
 * @param locks whether it may take row locks or named locks
 * @param usesSession whether it reads or changes its session's variables, last key or named locks
 */
public record Footprint(
    List<TableName> reads, List<TableName> writes, boolean locks, boolean usesSession) {
  public static final Footprint NONE = new Footprint(List.of(), List.of(), false, false);

  public boolean touchesTables() {
    return !reads.isEmpty();
  }
}
