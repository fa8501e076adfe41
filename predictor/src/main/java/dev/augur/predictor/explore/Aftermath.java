package dev.augur.predictor.explore;

import dev.augur.predictor.certify.RowDifference;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The rows that an execution leaves, beside those that its units leave when they run one after
 * another, as the application would run them.
 *
 * @param orders never empty
 */
public record Aftermath(List<Order> orders) {
  /**
   * One serial order.
   *
   * @param units indexes into the window's units
   * @param execution its statements; it is {@link Execution#certain} if no unit goes on after a
   *     changed response
   * @param differences where the race leaves other rows than this order
   */
  public record Order(List<Integer> units, Execution execution, List<RowDifference> differences) {
    private int differingCells() {
      return differences.stream().mapToInt(difference -> difference.columns().size()).sum();
    }
  }

  public Aftermath {
    orders = List.copyOf(orders);
  }

  /** For many executions of the same units, one {@link SerialEndings} saves running them again. */
  public static Aftermath of(Execution execution, Conflicts conflicts, Deadline deadline) {
    return new SerialEndings(conflicts.inference(), deadline).aftermathOf(execution);
  }

  /** Whether no serial order leaves the rows that the execution does. */
  public boolean leavesWrongRows() {
    return orders.stream().noneMatch(order -> order.differences.isEmpty());
  }

  /** The order that leaves the most similar rows. */
  public Order nearest() {
    return Collections.min(orders, Comparator.comparingInt(Order::differingCells));
  }
}
