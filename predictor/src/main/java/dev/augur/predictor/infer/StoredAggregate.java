package dev.augur.predictor.infer;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A total is counted again and stored: {@code SELECT COUNT(*) FROM comment} gives 2, and the unit's
 * next statement sets {@code post.comment_count = 2}.
 */
final class StoredAggregate implements FlowRule {
  /** A count of 0 or 1 more often answers whether there is any, and a flag is set on that. */
  private static final Pattern TOTAL =
      Pattern.compile("(?i)count|total|amount|balance|sum|num|size|score|tally|quantity|[^su]s$");

  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    if (target == null
        || use.role() != LiteralUse.Role.ASSIGNED
        || !(step.command() instanceof Command.Update)
        || !target.column().type().isNumeric()
        || References.holdsKeys(target)) {
      return null;
    }
    boolean telling =
        !isFlag(literal)
            || step.outcome().writes().stream()
                .filter(change -> change.table().equals(target.access().table()))
                .map(Change::before)
                .filter(Objects::nonNull)
                .anyMatch(old -> !isFlag(old.values()[target.column().position()]));
    return telling || namesTotal(target.column())
        ? earlier.aggregateJustGiven(use.slot(), literal)
        : null;
  }

  static boolean namesTotal(Column column) {
    return TOTAL.matcher(column.name()).find();
  }

  private static boolean isFlag(Value value) {
    return value.isNull() || value.toDouble() == 0 || value.toDouble() == 1;
  }
}
