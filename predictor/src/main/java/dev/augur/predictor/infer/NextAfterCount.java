package dev.augur.predictor.infer;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A new row is numbered by how many there are: {@code COUNT(*)} gives 2, then 3 is inserted into a
 * column of that table's unique key.
 */
final class NextAfterCount implements FlowRule {
  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    if (target == null
        || !(step.command() instanceof Command.Insert)
        || !target.column().type().isInteger()) {
      return null;
    }
    Flow count = earlier.countOf(target.access().table());
    if (count == null || !References.endsUniqueKey(target)) {
      return null;
    }
    long counted = ((Flow.Shown) count.source()).recorded().rows().get(0)[0].toLong();
    return literal.toLong() == counted + 1 && !References.looksLikeKey(target.column())
        ? new Flow(use.slot(), count.step(), count.source(), BigDecimal.ONE)
        : null;
  }
}
