package dev.augur.predictor.unit;

import dev.augur.engine.schema.TableName;
import dev.augur.predictor.rerun.Step;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/**
 * What statements that are not modelled take with them from their transaction. A write takes the
 * later statements on its tables, which may rest on its rows or locks. A locking read is there to
 * protect what follows, so it takes all of that. A query for a named lock takes nothing.
 */
final class Removal {
  private final Set<TableName> tables = new HashSet<>(0);
  private boolean all;

  void add(Step unmodelled) {
    tables.addAll(unmodelled.footprint().writes());
    all |= unmodelled.footprint().touchesTables() && !unmodelled.writes();
  }

  boolean takes(Step later) {
    return later.footprint().touchesTables()
        && (all || !Collections.disjoint(tables, later.footprint().reads()));
  }
}
