package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.Change;
import dev.augur.predictor.certify.RowDifference;
import dev.augur.predictor.explore.Aftermath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;

/** Picks, from all the rows that an execution leaves wrong, those that one cycle is about. */
final class WrongRows {
  private WrongRows() {}

  static boolean concerns(RowDifference difference, Expression.ColumnRef column) {
    return difference.table().name().equals(column.access().table().name())
        && difference.columns().contains(column.column());
  }

  /**
   * Each serial order, with just the differences in the {@code stored} columns or, if there are
   * none, in the cycle's kinds of row and those filled from them. Empty if one order has no such
   * difference.
   */
  static List<Aftermath.Order> of(
      Scene scene, List<Dependency> cycle, List<Expression.ColumnRef> stored) {
    List<Aftermath.Order> orders = new ArrayList<>();
    for (Aftermath.Order order : scene.aftermath().orders()) {
      List<RowDifference> own =
          narrowed(
              order,
              (difference, column) ->
                  stored.stream()
                      .anyMatch(
                          target ->
                              target.column().equals(column) && concerns(difference, target)));
      if (own.isEmpty()) {
        own =
            narrowed(
                order,
                (difference, column) ->
                    isOnCycle(difference, column, cycle) || isFilledFrom(scene, difference, cycle));
      }
      if (own.isEmpty()) {
        return List.of();
      }
      orders.add(new Aftermath.Order(order.units(), order.execution(), own));
    }
    return withoutSideEffects(orders);
  }

  /** Where some rows are wrong by every order, the others only tell which unit came first. */
  private static List<Aftermath.Order> withoutSideEffects(List<Aftermath.Order> orders) {
    List<Set<List<Object>>> cells = orders.stream().map(WrongRows::cellsOf).toList();
    BiPredicate<RowDifference, Column> always =
        (row, column) -> cells.stream().allMatch(wrong -> wrong.contains(cell(row, column)));
    return orders.isEmpty() || narrowed(orders.get(0), always).isEmpty()
        ? orders
        : orders.stream()
            .map(
                order ->
                    new Aftermath.Order(order.units(), order.execution(), narrowed(order, always)))
            .toList();
  }

  private static Set<List<Object>> cellsOf(Aftermath.Order order) {
    Set<List<Object>> cells = new HashSet<>();
    order
        .differences()
        .forEach(row -> row.columns().forEach(column -> cells.add(cell(row, column))));
    return cells;
  }

  private static List<Object> cell(RowDifference row, Column column) {
    return List.of(row.table().name(), List.of(row.row().key()), column.position());
  }

  private static List<RowDifference> narrowed(
      Aftermath.Order order, BiPredicate<RowDifference, Column> wanted) {
    return order.differences().stream()
        .map(
            each ->
                new RowDifference(
                    each.table(),
                    each.start(),
                    each.race(),
                    each.serial(),
                    each.columns().stream().filter(column -> wanted.test(each, column)).toList()))
        .filter(each -> !each.columns().isEmpty())
        .toList();
  }

  /**
   * Whether a write on the cycle stores there what it reads, by a subquery or INSERT ... SELECT.
   */
  private static boolean isFilledFrom(
      Scene scene, RowDifference difference, List<Dependency> cycle) {
    return cycle.stream()
        .filter(
            edge ->
                edge.subject() != null
                    && edge.subject().access() != null
                    && !edge.subject().access().isTarget())
        .anyMatch(
            edge ->
                scene
                    .move(edge.reader())
                    .step()
                    .footprint()
                    .writes()
                    .contains(difference.table().name()));
  }

  private static boolean isOnCycle(
      RowDifference difference, Column column, List<Dependency> cycle) {
    Change change = new Change(difference.table(), null, difference.row());
    return cycle.stream()
        .map(Dependency::subject)
        .filter(Objects::nonNull)
        .anyMatch(
            subject ->
                subject.isOfSameKind(change)
                    && (subject.columns().contains(column)
                        || (subject.concernsExistence()
                            && (difference.race() == null || difference.serial() == null))));
  }
}
