package dev.augur.predictor.window;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.Store;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.IsolationLevel;
import java.util.BitSet;
import java.util.List;

/**
 * Where a transaction at REPEATABLE READ takes its snapshot: at WITH CONSISTENT SNAPSHOT, or else
 * at its first plain read that gets as far as a table. One with an impossible condition does not.
 */
public final class SnapshotPoints {
  private SnapshotPoints() {}

  /**
   * The positions among a unit's steps at which a snapshot may be taken. A transaction has several
   * only if a locking statement has a plain subquery, which the data may or may not reach.
   */
  public static BitSet of(List<Step> steps, Level level) {
    BitSet points = new BitSet();
    boolean wanted = true;
    for (int position = 0; position < steps.size(); position++) {
      Step step = steps.get(position);
      Command command = step.command();
      boolean repeatable = level.inStore(step.call().level()) == IsolationLevel.REPEATABLE_READ;
      if (command instanceof Control.Begin begin) {
        points.set(position, repeatable && begin.consistentSnapshot());
        wanted = !begin.consistentSnapshot();
      } else if (!step.leavesOpen()
          || command instanceof Control.Commit
          || command instanceof Control.Rollback) {
        wanted = true;
      } else if (wanted
          && repeatable
          && command.accesses().stream().anyMatch(each -> each.lockMode() == LockMode.NONE)) {
        boolean locks =
            command.accesses().stream().anyMatch(each -> each.lockMode() != LockMode.NONE);
        wanted = locks || !reachesTable(step);
        points.set(position, locks || !wanted);
      }
    }
    return points;
  }

  /** The store decides, as it does when the statement runs. */
  private static boolean reachesTable(Step query) {
    if (!query.outcome().reads().isEmpty() || !query.isModelled() || usesTemporaryTable(query)) {
      return true;
    }
    Session session = new Store(query.before()).open(query.settings().withAutocommit(false));
    Call call = query.call().withLevel(IsolationLevel.REPEATABLE_READ);
    session.execute(call);
    return session.hasSnapshot();
  }

  private static boolean usesTemporaryTable(Step query) {
    return query.command().accesses().stream()
        .anyMatch(
            access -> query.before().catalog().table(access.table().name()) != access.table());
  }
}
