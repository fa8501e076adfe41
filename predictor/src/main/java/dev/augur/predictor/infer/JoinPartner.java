package dev.augur.predictor.infer;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A value read from one side of a join comes back for the other: a query for the {@code
 * seat.number} that no {@code ticket.seat} equals gives 4, then {@code ticket.seat} is set to 4.
 */
final class JoinPartner implements FlowRule {
  /** Two columns that a query equates. */
  record Pair(Expression.ColumnRef one, Expression.ColumnRef other) {}

  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    return target == null || use.role() == LiteralUse.Role.BOUND
        ? null
        : SameColumn.equalIn(
            earlier.joinedTo(target.access().table(), target.column()), use, literal);
  }

  /** Each pair comes in both orders. */
  static List<Pair> pairsIn(Command.Data command) {
    List<Pair> pairs = new ArrayList<>();
    Consumer<Expression> visitor =
        part -> {
          if (part instanceof Expression.Comparison comparison
              && comparison.operator() == Operator.EQUAL) {
            add(comparison.left(), comparison.right(), pairs);
          } else if (part instanceof Expression.Any any && any.operator() == Operator.EQUAL) {
            for (int at = 0; at < any.operands().size(); at++) {
              add(any.operands().get(at), any.query().outputs().get(at).expression(), pairs);
            }
          }
        };
    command.expressions().forEach(top -> top.walk(visitor));
    return pairs;
  }

  private static void add(Expression left, Expression right, List<Pair> pairs) {
    if (left instanceof Expression.ColumnRef one && right instanceof Expression.ColumnRef other) {
      pairs.add(new Pair(one, other));
      pairs.add(new Pair(other, one));
    }
  }
}
