package dev.augur.predictor.result;

import java.util.List;

/**
 * What a race does.
 *
 * @param sentence such as "jar.coins ends as 70 where id = 1, and every serial order leaves 40."
 * @param rows those that the race leaves otherwise than the serial orders; empty if none does
 */
public record Damage(String sentence, List<DamagedRow> rows) {
  public Damage {
    rows = List.copyOf(rows);
  }
}
