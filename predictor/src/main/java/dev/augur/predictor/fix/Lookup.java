package dev.augur.predictor.fix;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Equality;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.window.Changes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A query that looks for one row by some columns and finds none, and its unit's insert of that row.
 */
record Lookup(StaleRead read, List<Column> columns, Step insert) {
  /** Null if the query has any further condition, or asks for anything but one row. */
  static @Nullable Lookup of(StaleRead read) {
    List<Column> columns = columnsOf(read.access());
    if (columns.isEmpty() || !read.found().isEmpty() || asksForMany(read.query())) {
      return null;
    }
    return read.later().stream()
        .filter(
            step ->
                step.command() instanceof Command.Insert
                    && step.outcome().writes().stream()
                        .anyMatch(
                            change ->
                                change.before() == null
                                    && change.table() == read.table()
                                    && Changes.isAdmitted(
                                        change.after(), read.access(), read.query())))
        .findFirst()
        .map(insert -> new Lookup(read, columns, insert))
        .orElse(null);
  }

  /** The columns that the access fixes, if it has no other condition. */
  static List<Column> columnsOf(TableAccess access) {
    Map<Integer, Column> columns = new TreeMap<>();
    for (Expression conjunct : access.conjuncts()) {
      Equality equality = Equality.of(withoutBinary(conjunct));
      Column column = equality == null ? null : equality.column().column();
      if (column == null || columns.put(column.position(), column) != null) {
        return List.of();
      }
    }
    return List.copyOf(columns.values());
  }

  /** Rails checks that a name is free with {@code name = BINARY 'x'}. */
  private static Expression withoutBinary(Expression conjunct) {
    return conjunct instanceof Expression.Comparison comparison
            && comparison.right() instanceof Expression.Call call
            && call.name().equals("BINARY")
        ? new Expression.Comparison(
            comparison.operator(), comparison.left(), call.children().get(0), comparison.comparer())
        : conjunct;
  }

  /**
   * Whether the query's form shows that several rows may match: it sorts them, pages through them
   * or sums them up. Libraries ask for two rows, and Django for 21, to make sure that there is one.
   */
  static boolean asksForMany(Step query) {
    if (!(query.command() instanceof Command.Select select
        && select.query() instanceof Query.Block block)) {
      return false;
    }
    Evaluator evaluator = Evaluator.withoutStore(query.call().literals());
    long limit = evaluator.rowCount(block.limit());
    return !Set.of(0L, 1L, 2L, 21L).contains(limit)
        || evaluator.rowCount(block.offset()) > 0
        || (limit != 1 && !block.orderBy().isEmpty())
        || !block.groupBy().isEmpty()
        || block.aggregates().stream().anyMatch(aggregate -> !aggregate.name().equals("COUNT"));
  }

  Table table() {
    return read.table();
  }

  /** Whether a unique index already refuses a second such row. */
  boolean isEnforced() {
    List<Integer> positions = columns.stream().map(Column::position).toList();
    return table().indexes().stream()
        .anyMatch(index -> index.unique() && positions.containsAll(index.columns()));
  }
}
