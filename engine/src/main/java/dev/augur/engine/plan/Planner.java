package dev.augur.engine.plan;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Equality;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.value.Dialect;
import java.util.ArrayList;
import java.util.List;

/** Fills in the plan of every block of a statement, from the outside in. */
public final class Planner {
  private final Dialect dialect;

  private Planner(Dialect dialect) {
    this.dialect = dialect;
  }

  public static void plan(Command.Data command, Dialect dialect) {
    Planner planner = new Planner(dialect);
    if (command instanceof Command.Select select) {
      planner.query(select.query(), List.of(), false);
    } else if (command instanceof Command.Update update) {
      planner.query(update.rows(), List.of(), false);
    } else if (command instanceof Command.Delete delete) {
      planner.query(delete.rows(), List.of(), false);
    } else if (command instanceof Command.Insert insert && insert.query() != null) {
      planner.query(insert.query().query(), List.of(), false);
    }
    planner.subqueries(command.expressions(), List.of());
  }

  /**
   * Plans a query unless it has a plan, as an expression that is used twice has.
   *
   * @param facts what is known of the columns of the enclosing queries
   * @param inExpression whether the server would run it again if it reads or changes other state
   */
  private void query(Query query, List<Equality> facts, boolean inExpression) {
    if (query instanceof Query.Block block) {
      block(block, List.of(), facts, inExpression);
    } else if (query instanceof Query.Recursive recursive) {
      query(recursive.anchor(), facts, inExpression);
      query(recursive.step(), facts, inExpression);
    } else {
      for (Query operand : ((Query.SetOperation) query).operands()) {
        query(operand, facts, inExpression);
      }
    }
  }

  private void block(
      Query.Block block, List<Expression> pushed, List<Equality> facts, boolean inExpression) {
    if (!block.planHolder().isEmpty()) {
      return;
    }
    List<Expression> conjuncts = new ArrayList<>(block.where());
    conjuncts.addAll(pushed);
    WantedOrder order = WantedOrder.of(block);
    List<Expression> semiJoins = usefulSemiJoins(block, conjuncts, facts, order);
    conjuncts.addAll(semiJoins);
    JoinGroup group = new JoinGroup(dialect, block.from(), conjuncts, facts);
    JoinOrder.Result joins = JoinOrder.plan(dialect, group, order);
    boolean correlated =
        !pushed.isEmpty()
            || !OuterSources.of(block).isEmpty()
            || (inExpression && block.expressions().stream().anyMatch(Planner::isChangeable));
    block
        .planHolder()
        .set(
            new Plan(
                joins.preconditions(),
                joins.steps(),
                joins.ordered() && !order.isForAggregate(),
                joins.ordered() && order.isForAggregate(),
                correlated));
    for (Relation.Source source : block.sources()) {
      if (source instanceof Relation.Derived derived) {
        query(derived.query(), facts, false);
      }
    }
    for (Expression conjunct : group.conjuncts()) {
      if (conjunct instanceof Expression.Any any && !isKey(any, joins.steps())) {
        pushDown(any, group.facts());
      }
    }
    subqueries(block.expressions(), group.facts());
    subqueries(semiJoins, List.of());
  }

  /** Those that the best plan would look rows up by. */
  private List<Expression> usefulSemiJoins(
      Query.Block block, List<Expression> conjuncts, List<Equality> facts, WantedOrder order) {
    List<Expression.Any> implied = SemiJoins.impliedIn(block, dialect);
    if (implied.isEmpty()) {
      return List.of();
    }
    List<Expression> all = new ArrayList<>(conjuncts);
    all.addAll(implied);
    List<Plan.Step> steps =
        JoinOrder.plan(dialect, new JoinGroup(dialect, block.from(), all, facts), order).steps();
    return implied.stream().filter(any -> isKey(any, steps)).map(Expression.class::cast).toList();
  }

  static boolean isChangeable(Expression expression) {
    return expression.isRandom()
        || expression.hasSideEffects()
        || expression.contains(
            part -> part instanceof Expression.Variable || part instanceof Expression.Proposed);
  }

  private void subqueries(List<Expression> expressions, List<Equality> facts) {
    for (Expression expression : expressions) {
      if (expression instanceof Expression.Nested nested) {
        query(nested.query(), facts, true);
      }
      subqueries(expression.children(), facts);
    }
  }

  private static boolean isKey(Expression.Any any, List<Plan.Step> steps) {
    return steps.stream()
        .filter(Plan.Read.class::isInstance)
        .flatMap(step -> ((Plan.Read) step).ranges().stream())
        .flatMap(range -> range.prefix().stream())
        .anyMatch(lookup -> lookup.subquery() == any);
  }

  /**
   * Turns {@code x IN (SELECT y ...)} into a lookup of {@code y = x} for each {@code x}, if an
   * index serves that. It loses the difference between false and NULL, which a conjunct does not
   * need.
   */
  private void pushDown(Expression.Any any, List<Equality> facts) {
    if (any.operator() != Operator.EQUAL
        || !(any.query() instanceof Query.Block block)
        || !block.isPlain()
        || block.limit() != null
        || any.operands().stream().anyMatch(Planner::isChangeable)) {
      return;
    }
    List<Expression> equalities = new ArrayList<>();

    for (int at = 0; at < any.operands().size(); at++) {
      Expression output = block.outputs().get(at).expression();
      Expression operand = any.operands().get(at);
      equalities.add(
          new Expression.Comparison(Operator.EQUAL, operand, output, any.comparers().get(at)));
    }
    if (block.outputs().stream()
        .anyMatch(output -> isLookedUp(output.expression(), block, equalities))) {
      block(block, equalities, facts, true);
    }
  }

  /** Whether some index starts with columns that all have an equality, the output among them. */
  private boolean isLookedUp(Expression output, Query.Block block, List<Expression> equalities) {
    if (!(output instanceof Expression.ColumnRef column)
        || !block.sources().contains(column.access())) {
      return false;
    }
    List<Expression> conjuncts = new ArrayList<>(block.where());
    conjuncts.addAll(equalities);
    ColumnBounds terms =
        new ColumnBounds(
            dialect, column.access().id(), OuterSources.ids(block.sources()), conjuncts);
    return column.access().allowedIndexes().stream()
        .flatMap(index -> index.columns().stream().takeWhile(part -> terms.lookup(part) != null))
        .anyMatch(part -> part == column.column().position());
  }
}
