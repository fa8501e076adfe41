package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;

/**
 * {@code UPDATE counter SET n = n + 1}, then {@code SELECT n}, both under autocommit: the request
 * asks which number it drew.
 */
final class ReadsBack {
  static final String ASSUMPTION =
      "An update in place is taken to be of one request with the query that reads its result.";

  private ReadsBack() {}

  static boolean joins(Transaction advance, Transaction query) {
    return advance.isBareWrite()
        && query.isBareRead()
        && advance.test == query.test
        && advance.first().command() instanceof Command.Update update
        && update.assignments().stream()
            .filter(assignment -> assignment.value() instanceof Expression.Arithmetic)
            .filter(assignment -> assignment.value().contains(assignment.target()::equals))
            .anyMatch(assignment -> showsResult(query, assignment.target(), advance));
  }

  private static boolean showsResult(
      Transaction query, Expression.ColumnRef number, Transaction advance) {
    return query.first().outcome().reads().stream()
        .anyMatch(
            read ->
                read.row().writer() == advance.first().number()
                    && read.access().table() == number.access().table()
                    && read.access().uses(number.column()));
  }
}
