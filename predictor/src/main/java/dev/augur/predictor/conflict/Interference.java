package dev.augur.predictor.conflict;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.LockMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which steps of a unit the other units of a window can affect, or be affected by. The order of the
 * rest does not matter.
 */
public final class Interference {
  private Interference() {}

  /** The positions of the steps that conflict, or that may wait or make another wait. */
  public static BitSet of(UnitFootprint own, List<UnitFootprint> others) {
    Map<TableName, List<List<Touch>>> theirs = new HashMap<>();
    Map<Touch, UnitFootprint> owners = new HashMap<>();
    for (UnitFootprint other : others) {
      for (List<Touch> group : other.groups) {
        theirs
            .computeIfAbsent(group.get(0).pattern.tableName(), unused -> new ArrayList<>())
            .add(group);
        owners.put(group.get(0), other);
      }
    }
    BitSet positions = new BitSet();
    for (Touch touch : own.touches()) {
      for (List<Touch> group : theirs.getOrDefault(touch.pattern.tableName(), List.of())) {
        if (!positions.get(touch.position)
            && interferes(touch, own, group, requireNonNull(owners.get(group.get(0))))) {
          positions.set(touch.position);
        }
      }
    }
    return positions;
  }

  private static boolean interferes(
      Touch touch, UnitFootprint own, List<Touch> group, UnitFootprint other) {
    if (!touch.pattern.sees(group.get(0).pattern)
        && !group.get(0).pattern.sees(touch.pattern)
        && !touch.locks) {
      return false;
    }
    for (Touch theirs : group) {
      // A gap lock reaches past the rows that a statement names.
      if (touch.locks
          && theirs.locks
          && (touch.pattern.lockMode != LockMode.SHARED
              || theirs.pattern.lockMode != LockMode.SHARED
              || touch.pattern.deletes
              || theirs.pattern.deletes)) {
        return true;
      }
      if ((touch.observes() && touch.pattern.sees(theirs.pattern))
          || (theirs.observes() && theirs.pattern.sees(touch.pattern))) {
        long separating = touch.separatingColumns(theirs);
        if (separating == 0
            || (separating & ~(own.looseColumns(touch) | other.looseColumns(theirs))) == 0) {
          return true;
        }
      }
    }
    return false;
  }
}
