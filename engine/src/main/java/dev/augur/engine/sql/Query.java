package dev.augur.engine.sql;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that yields rows. */
public sealed interface Query {
  List<Output> outputs();

  /** Every expression at the top of a clause, those of derived tables included. */
  List<Expression> expressions();

  /** Whether its result may differ between two runs within one statement. */
  boolean isCorrelated();

  /**
   * One {@code SELECT}.
   *
   * @param where conjuncts
   * @param aggregates those that this block computes, wherever they appear
   * @param windows the window functions of the outputs and the order
   */
  record Block(
      @Nullable Relation from,
      List<Expression> where,
      List<Expression> groupBy,
      List<Expression.AggregateCall> aggregates,
      List<Expression> having,
      List<Expression.Window> windows,
      List<Output> outputs,
      boolean distinct,
      List<Ordering> orderBy,
      @Nullable Expression limit,
      @Nullable Expression offset,
      Plan.Holder planHolder)
      implements Query {
    public Block withOutputs(List<Output> others) {
      return with(others, limit);
    }

    public Block withLimit(Expression most) {
      return with(outputs, most);
    }

    private Block with(List<Output> others, @Nullable Expression most) {
      return new Block(
          from,
          where,
          groupBy,
          aggregates,
          having,
          windows,
          others,
          distinct,
          orderBy,
          most,
          offset,
          planHolder);
    }

    public boolean isGrouped() {
      return !groupBy.isEmpty() || !aggregates.isEmpty();
    }

    /** Whether each row that passes {@code where} is one row of the result, before any limit. */
    public boolean isPlain() {
      return !isGrouped() && having.isEmpty() && windows.isEmpty() && !distinct;
    }

    /** Whether it is grouped, and gives a column that is neither aggregated nor grouped by. */
    public boolean hasBareColumns() {
      return isGrouped() && outputs.stream().anyMatch(output -> isBare(output.expression()));
    }

    /** The keys that decide the order. From a random one on, any order is as good as another. */
    public List<Ordering> fixedOrder() {
      return orderBy.stream().takeWhile(key -> !key.expression().isRandom()).toList();
    }

    /** Whether SQL may allow more than one answer, apart from the order of its rows. */
    public boolean leavesChoice() {
      return (limit != null && !givesOneRowAtMost() && !ordersByKey())
          || hasBareColumns()
          || aggregates.stream().anyMatch(total -> total.name().equals("GROUP_CONCAT"));
    }

    private boolean givesOneRowAtMost() {
      return isGrouped()
          ? groupBy.isEmpty()
          : from instanceof TableAccess only && only.equalities().uniqueKey() != null;
    }

    /** Whether no two rows tie. A unique key may hold NULL many times. */
    private boolean ordersByKey() {
      if (!isPlain() || !(from instanceof TableAccess only)) {
        return false;
      }
      List<Integer> sorted = new ArrayList<>();
      for (Ordering key : fixedOrder()) {
        if (key.expression() instanceof Expression.ColumnRef reference
            && !reference.column().nullable()) {
          sorted.add(reference.column().position());
        }
      }
      return only.table().indexes().stream()
          .anyMatch(index -> index.unique() && sorted.containsAll(index.columns()));
    }

    private boolean isBare(Expression expression) {
      if (expression instanceof Expression.AggregateCall || groupBy.contains(expression)) {
        return false;
      }
      return expression instanceof Expression.ColumnRef
          || expression instanceof Expression.DerivedRef
          || expression.children().stream().anyMatch(this::isBare);
    }

    public List<Relation.Source> sources() {
      return from == null ? List.of() : from.sources();
    }

    @Override
    public boolean isCorrelated() {
      return plan().correlated();
    }

    public Plan plan() {
      return planHolder.get();
    }

    @Override
    public List<Expression> expressions() {
      List<Expression> all = new ArrayList<>(from == null ? List.of() : from.expressions());
      all.addAll(where);
      all.addAll(groupBy);
      all.addAll(having);
      outputs.forEach(output -> all.add(output.expression()));
      orderBy.forEach(ordering -> all.add(ordering.expression()));
      return all;
    }
  }

  /**
   * {@code UNION}, {@code INTERSECT} or {@code EXCEPT}. One with an order or a limit is a derived
   * table of a {@link Block}.
   *
   * @param outputs each is an {@link Expression.Combined}
   */
  record SetOperation(
      Operator operator, boolean distinct, List<Query> operands, List<Output> outputs)
      implements Query {
    /** How the operands' rows are combined. */
    public enum Operator {
      UNION,
      INTERSECT,
      EXCEPT
    }

    @Override
    public boolean isCorrelated() {
      return operands.stream().anyMatch(Query::isCorrelated);
    }

    @Override
    public List<Expression> expressions() {
      return operands.stream().flatMap(operand -> operand.expressions().stream()).toList();
    }
  }

  /**
   * A recursive common table: {@code step} runs on the last round's rows until it adds none.
   *
   * @param outputs each is an {@link Expression.Combined} of the anchor's and the step's
   */
  record Recursive(int id, Query anchor, Query step, boolean distinct, List<Output> outputs)
      implements Query {
    /** The binder refuses a step that refers to an enclosing query. */
    @Override
    public boolean isCorrelated() {
      return anchor.isCorrelated();
    }

    @Override
    public List<Expression> expressions() {
      List<Expression> all = new ArrayList<>(anchor.expressions());
      all.addAll(step.expressions());
      return all;
    }
  }
}
