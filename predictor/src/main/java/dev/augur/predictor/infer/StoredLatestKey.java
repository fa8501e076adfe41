package dev.augur.predictor.infer;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import org.jspecify.annotations.Nullable;

/**
 * A pointer to the latest row is looked up and stored: {@code SELECT MAX(id) FROM post} gives 50,
 * then {@code topic.last_post_id = 50}. That the unit has just made key 50 itself is then chance.
 */
final class StoredLatestKey implements FlowRule {
  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    if (target == null
        || use.role() != LiteralUse.Role.ASSIGNED
        || !(step.command() instanceof Command.Update)
        || !References.looksLikeKey(target.column())) {
      return null;
    }
    Flow flow = earlier.aggregateJustGiven(use.slot(), literal);
    return flow != null
            && flow.source() instanceof Flow.Shown shown
            && shown.recorded().outputs().get(shown.output()).expression()
                instanceof Expression.AggregateCall call
            && call.name().equals("MAX")
        ? flow
        : null;
  }
}
