package dev.augur.replay;

import dev.augur.replay.plan.ReplayPlan;
import dev.augur.replay.sql.RefusedSql;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Looks on the server for the serial orders that give the predicted responses. A run stops at its
 * first other response, which rules out every order that begins in the same way.
 */
final class SerialSearch {
  private static final int MAXIMUM_RUNS = 1000;

  private SerialSearch() {}

  /** One serial order that gives the predicted responses. */
  record Fit(List<Integer> order, LeftRows left) {}

  static List<Fit> findAll(Scratch scratch, ReplayPlan plan) throws SQLException {
    List<Fit> fits = new ArrayList<>();
    Deque<List<Integer>> beginnings = new ArrayDeque<>(List.of(List.of()));
    for (int runs = 0; !beginnings.isEmpty(); runs++) {
      if (runs == MAXIMUM_RUNS) {
        throw new RefusedSql("The witness has more serial orders than " + runs + " runs rule out.");
      }
      List<Integer> order = new ArrayList<>(beginnings.pop());
      try (ServerRun run = new ServerRun(scratch, plan)) {
        if (complete(run, plan, order, beginnings)) {
          fits.add(new Fit(order, scratch.inspect(plan)));
        }
      }
    }
    return fits;
  }

  /**
   * Runs the order and extends it to all units. Queues the other ways to go on as it meets them.
   */
  private static boolean complete(
      ServerRun run, ReplayPlan plan, List<Integer> order, Deque<List<Integer>> beginnings)
      throws SQLException {
    for (int position = 0; position < plan.lanes().size(); position++) {
      if (position == order.size()) {
        List<Integer> ready = ready(plan, order);
        if (ready.isEmpty()) {
          throw new RefusedSql("The witness's units follow one another in a circle.");
        }
        for (int other : ready.subList(1, ready.size())) {
          List<Integer> beginning = new ArrayList<>(order);
          beginning.add(other);
          beginnings.add(beginning);
        }
        order.add(ready.get(0));
      }
      ServerRun.Difference difference = run.send(plan.actionsOf(order.get(position)));
      if (difference != null) {
        if (difference.isWait()) {
          // Nothing of ours holds a lock here, so this says nothing about the order.
          throw new RefusedSql("A serial order could not be run: the server is too busy.");
        }
        return false;
      }
    }
    return true;
  }

  private static List<Integer> ready(ReplayPlan plan, List<Integer> done) {
    return IntStream.range(0, plan.lanes().size())
        .filter(unit -> !done.contains(unit))
        .filter(unit -> done.containsAll(plan.lanes().get(unit).unit().follows()))
        .boxed()
        .toList();
  }
}
