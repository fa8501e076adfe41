package dev.augur.engine.plan;

import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Ordering;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The order that a block would like its first table to be read in.
 *
 * @param items empty if none is wanted, or if no index could give it
 * @param stopsEarly whether only the first rows are needed
 * @param isForAggregate whether the order is that in which a lone MIN or MAX comes first
 */
record WantedOrder(List<Ordering> items, boolean stopsEarly, boolean isForAggregate) {
  static final WantedOrder NONE = new WantedOrder(List.of(), false, false);

  static WantedOrder of(Query.Block block) {
    if (!block.isGrouped()) {
      return block.windows().isEmpty()
          ? new WantedOrder(block.orderBy(), block.limit() != null, false)
          : NONE;
    }
    if (!block.groupBy().isEmpty() || block.aggregates().size() != 1) {
      return NONE;
    }
    Expression.AggregateCall aggregate = block.aggregates().get(0);
    boolean greatest = aggregate.name().equals("MAX");
    // MIN and MAX compare the labels of an ENUM, and an index their positions.
    return (greatest || aggregate.name().equals("MIN"))
            && aggregate.arguments().get(0).type().labels().isEmpty()
        ? new WantedOrder(List.of(new Ordering(aggregate.arguments().get(0), greatest)), true, true)
        : NONE;
  }

  /** How an index can be read to give the order. */
  enum Direction {
    FORWARD,
    BACKWARD,
    NEITHER
  }

  /** Columns that hold one value throughout count for nothing, in the order or in the index. */
  Direction in(TableAccess access, @Nullable Index index, ColumnBounds terms) {
    Map<Integer, Boolean> descending = sortedColumns(access.table(), index);
    List<Integer> sorted = new ArrayList<>(descending.keySet());
    sorted.removeIf(position -> isFixed(terms, position));
    Direction direction = null;
    int matched = 0;
    for (Ordering item : items) {
      if (!(item.expression() instanceof Expression.ColumnRef column
          && column.access() == access)) {
        return Direction.NEITHER;
      }
      int position = column.column().position();
      if (isForAggregate
          && !terms.dialect().seeksExtremesInDescendingKeys()
          && descendsUpTo(descending, position)) {
        return Direction.NEITHER;
      }
      if (isFixed(terms, position) || sorted.subList(0, matched).contains(position)) {
        continue;
      }
      Direction needed =
          item.descending() == descending.getOrDefault(position, false)
              ? Direction.FORWARD
              : Direction.BACKWARD;
      if (matched == sorted.size()
          || sorted.get(matched++) != position
          || (direction != null && direction != needed)) {
        return Direction.NEITHER;
      }
      direction = needed;
    }
    return items.isEmpty() ? Direction.NEITHER : direction == null ? Direction.FORWARD : direction;
  }

  private static boolean descendsUpTo(Map<Integer, Boolean> columns, int position) {
    return columns.getOrDefault(position, false)
        || columns.keySet().stream()
            .takeWhile(earlier -> earlier != position)
            .anyMatch(columns::get);
  }

  private static boolean isFixed(ColumnBounds terms, int position) {
    Plan.Lookup lookup = terms.lookup(position);
    return lookup != null && lookup.isSingle();
  }

  /**
   * The positions by which entries are sorted, each with whether it descends. An entry of a
   * secondary index ends with the clustered key. A prefix ends the order.
   */
  private static Map<Integer, Boolean> sortedColumns(Table table, @Nullable Index index) {
    Map<Integer, Boolean> columns = new LinkedHashMap<>();
    for (Index part : Arrays.asList(index, table.clusteredIndex())) {
      for (int at = 0; part != null && at < part.columns().size(); at++) {
        if (part.prefixLengths().get(at) != 0) {
          return columns;
        }
        columns.putIfAbsent(part.columns().get(at), part.descending().get(at));
      }
    }
    return columns;
  }
}
