package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A long list of conditions that each compare the same columns with other literals, as the CASE of
 * a bulk update has, or a list of rows after IN. They are hashed, so that a row does not try each.
 */
final class Alternatives {
  /** From this many on, hashing them once beats searching them for each row. */
  static final int MANY = 16;

  /** What {@link #firstTrue} gives if the conditions must be tried one by one. */
  static final int UNKNOWN = -1;

  private static final Alternatives OF_OTHER_FORM = new Alternatives(List.of(), Map.of());

  private final List<Expression.Comparison> model;
  private final Map<List<Object>, Integer> firstByKey;

  private Alternatives(List<Expression.Comparison> model, Map<List<Object>, Integer> firstByKey) {
    this.model = model;
    this.firstByKey = firstByKey;
  }

  /** The place of the first condition that is true, or their number if all are false. */
  static int firstTrue(Evaluation run, List<Expression> conditions) {
    if (conditions.size() < MANY) {
      return UNKNOWN;
    }
    Alternatives hashed = run.once(conditions, Alternatives.class, () -> hashed(run, conditions));
    List<Object> key = hashed == OF_OTHER_FORM ? null : key(run, hashed.model, true);
    return key == null ? UNKNOWN : hashed.firstByKey.getOrDefault(key, conditions.size());
  }

  private static Alternatives hashed(Evaluation run, List<Expression> conditions) {
    List<Expression.Comparison> model = equalities(conditions.get(0));
    Map<List<Object>, Integer> firstByKey = new HashMap<>();
    for (int at = 0; at < conditions.size(); at++) {
      List<Expression.Comparison> parts = equalities(conditions.get(at));
      List<Object> key = !model.isEmpty() && areAlike(parts, model) ? key(run, parts, false) : null;
      if (key == null) {
        return OF_OTHER_FORM;
      }
      firstByKey.putIfAbsent(key, at);
    }
    return new Alternatives(model, firstByKey);
  }

  /** None unless the condition is only such equalities. */
  private static List<Expression.Comparison> equalities(Expression condition) {
    List<Expression.Comparison> equalities = new ArrayList<>(1);
    for (Expression part :
        condition instanceof Expression.And ? condition.children() : List.of(condition)) {
      if (!(part instanceof Expression.Comparison comparison
          && comparison.operator() == Operator.EQUAL
          && comparison.left() instanceof Expression.ColumnRef
          && comparison.right() instanceof Expression.Literal)) {
        return List.of();
      }
      equalities.add(comparison);
    }
    return equalities;
  }

  private static boolean areAlike(
      List<Expression.Comparison> some, List<Expression.Comparison> others) {
    return some.size() == others.size()
        && IntStream.range(0, some.size())
            .allMatch(
                at ->
                    some.get(at).left().equals(others.get(at).left())
                        && some.get(at).right().type().equals(others.get(at).right().type()));
  }

  /** Null if one of that side's values is NULL. */
  private static @Nullable List<Object> key(
      Evaluation run, List<Expression.Comparison> parts, boolean ofColumns) {
    List<Object> key = new ArrayList<>(parts.size());
    for (Expression.Comparison part : parts) {
      Value value = run.evaluate(ofColumns ? part.left() : part.right());
      if (value.isNull()) {
        return null;
      }
      key.add(ofColumns ? part.comparer().leftKey(value) : part.comparer().rightKey(value));
    }
    return key;
  }
}
