package dev.augur.engine.evaluate;

import dev.augur.engine.function.Comparer;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Queries inside expressions. One that is not correlated runs at most once for a statement. */
final class Subqueries {

  private Subqueries() {}

  static Value scalar(Evaluation run, Expression.Subquery subquery) {
    List<Value[]> rows = Queries.table(run, subquery.query(), 2).rows();
    if (rows.size() > 1) {
      throw new SqlError(ErrorCodes.SUBQUERY_OF_SEVERAL_ROWS, "Subquery returns more than 1 row");
    }
    return rows.isEmpty() ? Value.NULL : rows.get(0)[0];
  }

  static Truth exists(Evaluation run, Expression.Exists exists) {
    return Truth.of(!Queries.table(run, exists.query(), 1).rows().isEmpty());
  }

  static Truth any(Evaluation run, Expression.Any any) {
    Value[] operands = run.evaluate(any.operands());
    Query query = any.query();
    if (query.isCorrelated()) {
      Truth[] found = {Truth.FALSE};
      Queries.run(
          run,
          query,
          row -> {
            found[0] = found[0].or(compare(any, operands, row));
            return found[0] != Truth.TRUE;
          });
      return found[0];
    }
    if (any.operator() == Operator.EQUAL) {
      return run.once(
              any,
              RowSet.class,
              () -> new RowSet(any.comparers(), Queries.table(run, query).rows()))
          .contains(operands);
    }
    return search(
        any, operands, run.once(any, Materialized.class, () -> extremes(run, any)).rows());
  }

  /**
   * An inequality holds of some row just if it holds of the least or the greatest. A NULL stays.
   */
  private static Materialized extremes(Evaluation run, Expression.Any any) {
    Materialized all = Queries.table(run, any.query());
    Comparer comparer = any.comparers().get(0);
    if (!comparer.ordersLikeLeft()) {
      return all;
    }
    Comparator<Value[]> order =
        Comparator.comparing(row -> comparer.asLeft(row[0]), any.operands().get(0).type());
    List<Value[]> known = all.rows().stream().filter(row -> !row[0].isNull()).toList();
    return new Materialized(
        Stream.of(
                known.stream().min(order),
                known.stream().max(order),
                all.rows().stream().filter(row -> row[0].isNull()).findFirst())
            .flatMap(Optional::stream)
            .toList());
  }

  private static Truth search(Expression.Any any, Value[] operands, List<Value[]> rows) {
    Truth found = Truth.FALSE;
    for (int at = 0; at < rows.size() && found != Truth.TRUE; at++) {
      found = found.or(compare(any, operands, rows.get(at)));
    }
    return found;
  }

  private static Truth compare(Expression.Any any, Value[] operands, Value[] row) {
    return Conditions.compare(any.operator(), any.comparers(), operands, row);
  }
}
