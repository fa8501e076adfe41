package dev.augur.predictor.infer;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The column that one output of a query shows.
 *
 * @param output its position in the result
 * @param aggregated whether it shows an aggregate or a sum of the column, rather than one row's
 *     value
 */
public record Origin(int output, Expression.ColumnRef column, boolean aggregated) {
  /** The outputs that show a column, in order. */
  static List<Origin> allOf(List<Output> outputs) {
    List<Origin> origins = new ArrayList<>();
    for (int at = 0; at < outputs.size(); at++) {
      Origin origin = of(at, outputs.get(at).expression(), false);
      if (origin != null) {
        origins.add(origin);
      }
    }
    return origins;
  }

  private static @Nullable Origin of(int output, Expression shown, boolean aggregated) {
    if (shown instanceof Expression.ColumnRef column) {
      return new Origin(output, column, aggregated);
    }
    if (shown instanceof Expression.SetVariable set) {
      return of(output, set.value(), aggregated);
    }
    if (shown instanceof Expression.Subquery subquery) {
      return of(output, subquery.query().outputs().get(0).expression(), aggregated);
    }
    if (shown instanceof Expression.Case choice) {
      return choice.results().stream()
          .map(result -> of(output, result, aggregated))
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(null);
    }
    if (shown instanceof Expression.DerivedRef derived) {
      return of(output, derived.origin(), aggregated);
    }
    if (shown instanceof Expression.AggregateCall call) {
      boolean showsValue = !call.name().equals("COUNT") && call.arguments().size() == 1;
      return showsValue ? of(output, call.arguments().get(0), true) : null;
    }
    if (shown instanceof Expression.Arithmetic sum
        && (aggregated || !sum.right().contains(Expression.ColumnRef.class::isInstance))) {
      return of(output, sum.left(), true);
    }
    if (shown instanceof Expression.Call call
        && List.of("COALESCE", "IFNULL", "CAST").contains(call.name())) {
      return of(output, call.children().get(0), aggregated);
    }
    return null;
  }
}
