package dev.augur.predictor.infer;

import dev.augur.engine.schema.TableName;
import dev.augur.predictor.rerun.Step;
import java.util.Collections;
import java.util.List;

/**
 * A unit checks a table, commits other work, and only then sends the guarded write or the insertion
 * that would notice a rival. The work stands whatever that write is told.
 */
public final class LateGuard {
  private LateGuard() {}

  /**
   * The work that is committed between the unit's last use of the write's table and that write.
   * None unless that use is a query.
   */
  public static List<Step> workBefore(List<Step> steps, int write) {
    List<TableName> guarded = steps.get(write).footprint().writes();
    int committed = -1;
    for (int at = write - 1; at >= 0; at--) {
      Step step = steps.get(at);
      if (committed < 0 && !step.leavesOpen()) {
        committed = at;
      }
      if (!Collections.disjoint(guarded, step.footprint().reads())) {
        return step.writes() || committed < 0
            ? List.of()
            : steps.subList(at, committed + 1).stream().filter(Step::writes).toList();
      }
    }
    return List.of();
  }
}
