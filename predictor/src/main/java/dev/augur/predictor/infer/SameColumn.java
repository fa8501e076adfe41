package dev.augur.predictor.infer;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value read from a column comes back for that column: {@code SELECT id} gives 11, then {@code
 * WHERE id = 11}.
 */
final class SameColumn implements FlowRule {
  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    // A bound such as stock >= 1 is the application's own, whatever the stock happens to be.
    return target == null || use.role() == LiteralUse.Role.BOUND
        ? null
        : equalIn(earlier.showing(target.access().table(), target.column()), use, literal);
  }

  static @Nullable Flow equalIn(List<Listing> listings, LiteralUse use, Value literal) {
    for (Listing listing : listings) {
      int row = listing.rowShowing(literal);
      if (row >= 0) {
        return listing.flow(use.slot(), row, null);
      }
    }
    return null;
  }
}
