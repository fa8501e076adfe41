package dev.augur.predictor.infer;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import org.jspecify.annotations.Nullable;

/**
 * A key read from one side of a reference comes back for the other: {@code cart.id} gives 5, then
 * {@code cart_id = 5}, or the reverse.
 */
final class ForeignKeyPartner implements FlowRule {
  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    if (target == null || use.role() == LiteralUse.Role.BOUND) {
      return null;
    }
    Table table = target.access().table();
    Table parent = earlier.parentOf(table, target.column());
    Column key = parent == null ? null : parent.keyColumn();
    Flow flow =
        parent == null || key == null
            ? null
            : SameColumn.equalIn(earlier.showing(parent, key), use, literal);
    return flow == null && References.isKeyOf(table, target.column())
        ? SameColumn.equalIn(earlier.pointingTo(table), use, literal)
        : flow;
  }
}
