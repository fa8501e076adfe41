package dev.augur.predictor.explore;

import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Result;
import dev.augur.predictor.window.Move;
import org.jspecify.annotations.Nullable;

/**
 * A statement that waits is otherwise taken to run whole, later. On a server it waits half-way,
 * with the locks and the rows that it has by then. That can end in a deadlock or an error which no
 * order of whole statements has.
 */
final class HalfWayWait {
  private HalfWayWait() {}

  /**
   * Lets the lock's holder go on while the run's last statement waits.
   *
   * @return the run up to a statement of the holder that waits too, or up to the error with which
   *     the wait ends; null if it ends well
   */
  static @Nullable Interleaving follow(Interleaving blocked) {
    int waiter = blocked.lastMove().unit();
    int holder = ((Result.Blocked) blocked.lastMove().outcome().result()).holder();
    Interleaving run = blocked.fork();
    if (!run.leaveWaiting()) {
      return null;
    }
    while (!run.hasEnded(holder) && !run.hasStrayed(holder)) {
      Stop stop = run.step(holder);
      if (stop != null) {
        return run.lastMove().outcome().result().equals(new Result.Blocked(waiter)) ? run : null;
      }
      if (run.hasEnded(holder) || mayFreeLocks(run.lastMove())) {
        Interleaving resumed = run.fork();
        Stop end = resumed.step(waiter);
        if (end != Stop.BLOCKED) {
          return end == Stop.HAZARD ? resumed : null;
        }
      }
    }
    return null;
  }

  private static boolean mayFreeLocks(Move move) {
    return !move.step().leavesOpen() || move.call().command() instanceof Control;
  }
}
