package dev.augur.engine.plan;

import dev.augur.engine.function.Comparisons;
import dev.augur.engine.sql.Equality;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Dialect;
import java.util.ArrayList;
import java.util.List;

/**
 * From {@code EXISTS (SELECT .. FROM b WHERE b.x = a.x AND b.y = 5)} follows {@code a.x IN (SELECT
 * b.x FROM b WHERE b.y = 5)}, with which a join can begin instead of trying every row of {@code a}.
 */
final class SemiJoins {
  private SemiJoins() {}

  /** None unless the block is a join that locks nothing: a plan decides what is locked. */
  static List<Expression.Any> impliedIn(Query.Block block, Dialect dialect) {
    List<Expression.Any> implied = new ArrayList<>();
    for (Expression conjunct : block.where()) {
      if (conjunct instanceof Expression.Exists exists
          && exists.query() instanceof Query.Block inner
          && block.sources().size() > 1
          && locksNothing(block)
          && locksNothing(inner)
          && inner.isPlain()
          && !Planner.isChangeable(exists)
          && inner.where().stream().anyMatch(SemiJoins::isIndexedConstant)) {
        inner.where().forEach(link -> addAcross(link, inner, dialect, implied));
      }
    }
    return implied;
  }

  private static void addAcross(
      Expression link, Query.Block inner, Dialect dialect, List<Expression.Any> implied) {
    if (!(link instanceof Expression.Comparison comparison
        && comparison.operator() == Operator.EQUAL
        && comparison.left() instanceof Expression.ColumnRef left
        && comparison.right() instanceof Expression.ColumnRef right)) {
      return;
    }
    boolean leftIsInner = inner.sources().contains(left.access());
    if (leftIsInner == inner.sources().contains(right.access())) {
      return;
    }
    Expression outer = leftIsInner ? right : left;
    Expression own = leftIsInner ? left : right;
    Query.Block keys =
        new Query.Block(
            inner.from(),
            inner.where().stream().filter(other -> other != link).toList(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(new Output("key", own)),
            false,
            List.of(),
            null,
            null,
            new Plan.Holder());
    if (OuterSources.of(keys).isEmpty()) {
      implied.add(
          new Expression.Any(
              Operator.EQUAL,
              List.of(outer),
              keys,
              List.of(Comparisons.between(outer.type(), own.type(), dialect))));
    }
  }

  private static boolean locksNothing(Query.Block block) {
    return block.sources().stream()
        .allMatch(
            source -> source instanceof TableAccess access && access.lockMode() == LockMode.NONE);
  }

  private static boolean isIndexedConstant(Expression conjunct) {
    Equality fact = Equality.of(conjunct);
    return fact != null
        && fact.column().access().allowedIndexes().stream()
            .anyMatch(index -> index.columns().get(0) == fact.column().column().position());
  }
}
