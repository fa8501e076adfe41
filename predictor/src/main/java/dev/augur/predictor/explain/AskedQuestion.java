package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The query has the server test the column, as in {@code SELECT taken < 10} or {@code
 * JSON_CONTAINS(tags, ...)}, or say what is left, as in {@code stock - reserved}. Nobody asks that
 * without acting on the answer.
 */
final class AskedQuestion implements BearingRule {
  private static final Set<String> TESTS =
      Set.of("JSON_CONTAINS", "JSON_CONTAINS_PATH", "JSON_OVERLAPS", "JSON_SEARCH", "FIND_IN_SET");

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Query.Block block = encounter.block();
    List<Column> tested =
        encounter.columns().stream()
            .filter(
                column ->
                    block != null
                        && block.outputs().stream()
                            .map(Output::expression)
                            .anyMatch(
                                output -> isTest(output) && ColumnRoles.mentions(output, column)))
            .toList();
    return tested.isEmpty()
        ? Optional.empty()
        : Bearing.of(
            Bearing.Use.CHECKED,
            "The unit has the server test a value, and acts after that value has changed.",
            tested);
  }

  private static boolean isTest(Expression output) {
    return output instanceof Expression.Condition
        || (output instanceof Expression.Arithmetic difference
            && difference.operator().equals("-")
            && difference.right() instanceof Expression.ColumnRef)
        || (output instanceof Expression.Call call && TESTS.contains(call.name()));
  }
}
