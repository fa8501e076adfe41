package dev.augur.engine.plan;

import dev.augur.engine.function.Comparer;
import dev.augur.engine.function.Comparisons;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What conjuncts say about one source's columns, in terms of values known before it is read. */
final class ColumnBounds {
  private final Dialect dialect;
  private final int source;
  private final BitSet unknown;
  private final Map<Integer, Plan.Lookup> lookups = new LinkedHashMap<>();
  private final Map<Integer, List<Plan.Limit>> limits = new HashMap<>();
  private final List<List<ColumnBounds>> disjunctions = new ArrayList<>();

  /** {@code unknown} holds the sources that have no current row yet, this one included. */
  ColumnBounds(Dialect dialect, int source, BitSet unknown, List<Expression> conjuncts) {
    this.dialect = dialect;
    this.source = source;
    this.unknown = unknown;
    conjuncts.forEach(this::add);
  }

  /** The id of the source if the expression is one of its columns, and otherwise -1. */
  static int sourceOf(Expression expression) {
    if (expression instanceof Expression.ColumnRef column) {
      return column.access().id();
    }
    return expression instanceof Expression.DerivedRef column ? column.source() : -1;
  }

  Dialect dialect() {
    return dialect;
  }

  Plan.@Nullable Lookup lookup(int position) {
    return lookups.get(position);
  }

  Collection<Plan.Lookup> lookups() {
    return lookups.values();
  }

  List<Plan.Limit> limits(int position) {
    return limits.getOrDefault(position, List.of());
  }

  /** For each OR, the terms of its operands. */
  List<List<ColumnBounds>> disjunctions() {
    return disjunctions;
  }

  private void add(Expression conjunct) {
    if (conjunct instanceof Expression.And and) {
      and.children().forEach(this::add);
    } else if (conjunct instanceof Expression.Comparison comparison) {
      compare(comparison.left(), comparison.operator(), comparison.right());
      compare(comparison.right(), comparison.operator().mirrored(), comparison.left());
    } else if (conjunct instanceof Expression.InList list) {
      if (sourceOf(list.operand()) == source && list.comparer().equatesLikeLeft()) {
        List<Plan.Key> keys =
            list.candidates().stream().map(value -> new Plan.Key(value, list.comparer())).toList();
        lookUp(list.operand(), keys, null, false);
      }
    } else if (conjunct instanceof Expression.IsNull test) {
      compare(
          test.operand(),
          Operator.NULL_SAFE_EQUAL,
          new Expression.Constant(Value.NULL, test.operand().type()));
    } else if (conjunct instanceof Expression.Any any) {
      addSubquery(any);
    } else if (conjunct instanceof Expression.Or or) {
      addDisjunction(or);
    } else if (conjunct instanceof Expression.Call call && call.name().equals("LIKE")) {
      addLike(call.children().get(0), call.children().get(1));
    }
  }

  private void compare(Expression column, Operator operator, Expression value) {
    Plan.Key key = operator == Operator.NOT_EQUAL ? null : key(column, value);
    if (key == null) {
      return;
    }
    switch (operator) {
      case LESS -> limit(column, Plan.Limit.Kind.BELOW, key);
      case AT_MOST -> limit(column, Plan.Limit.Kind.AT_MOST, key);
      case GREATER -> limit(column, Plan.Limit.Kind.ABOVE, key);
      case AT_LEAST -> limit(column, Plan.Limit.Kind.AT_LEAST, key);
      default -> lookUp(column, List.of(key), null, operator == Operator.NULL_SAFE_EQUAL);
    }
  }

  private Plan.@Nullable Key key(Expression column, Expression value) {
    if (sourceOf(column) != source
        || OuterSources.of(value).intersects(unknown)
        || value.isRandom()
        || value.hasSideEffects()) {
      return null;
    }
    Comparer comparer = Comparisons.between(column.type(), value.type(), dialect);
    return comparer.equatesLikeLeft() ? new Plan.Key(value, comparer) : null;
  }

  private void addLike(Expression column, Expression pattern) {
    SqlType.Kind kind = column.type().kind();
    boolean text = kind == SqlType.Kind.CHAR || kind == SqlType.Kind.VARCHAR;
    Plan.Key key = text && pattern.type().isString() ? key(column, pattern) : null;
    if (key != null) {
      limit(column, Plan.Limit.Kind.LIKE, key);
    }
  }

  private void addSubquery(Expression.Any any) {
    Expression column = any.operands().get(0);
    if (any.operator() == Operator.EQUAL
        && sourceOf(column) == source
        && any.comparers().get(0).equatesLikeLeft()
        && !OuterSources.of(any.query()).intersects(unknown)
        && !Planner.isChangeable(any)) {
      lookUp(column, List.of(), any, false);
    }
  }

  /** An OR whose operands all look up one column is one lookup of all their keys. */
  private void addDisjunction(Expression.Or or) {
    List<ColumnBounds> operands = new ArrayList<>();
    for (Expression child : or.children()) {
      operands.add(new ColumnBounds(dialect, source, unknown, List.of(child)));
    }
    disjunctions.add(operands);
    for (Plan.Lookup first : operands.get(0).lookups()) {
      List<Plan.Lookup> all =
          operands.stream()
              .map(operand -> operand.lookup(first.position()))
              .filter(lookup -> lookup != null && lookup.subquery() == null)
              .toList();
      if (all.size() == operands.size()) {
        List<Plan.Key> keys = all.stream().flatMap(lookup -> lookup.keys().stream()).toList();
        boolean nullMatches = all.stream().anyMatch(Plan.Lookup::nullMatches);
        keep(new Plan.Lookup(first.position(), first.type(), keys, null, nullMatches));
      }
    }
  }

  private void lookUp(
      Expression column, List<Plan.Key> keys, Expression.@Nullable Any any, boolean nullMatches) {
    keep(new Plan.Lookup(position(column), column.type(), keys, any, nullMatches));
  }

  private void keep(Plan.Lookup lookup) {
    lookups.merge(lookup.position(), lookup, (old, next) -> size(next) < size(old) ? next : old);
  }

  private static int size(Plan.Lookup lookup) {
    return lookup.subquery() == null ? lookup.keys().size() : Integer.MAX_VALUE;
  }

  private void limit(Expression column, Plan.Limit.Kind kind, Plan.Key key) {
    if (key.comparer().ordersLikeLeft()) {
      limits
          .computeIfAbsent(position(column), position -> new ArrayList<>())
          .add(new Plan.Limit(kind, key));
    }
  }

  private static int position(Expression column) {
    return column instanceof Expression.ColumnRef base
        ? base.column().position()
        : ((Expression.DerivedRef) column).position();
  }
}
