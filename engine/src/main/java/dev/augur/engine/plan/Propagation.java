package dev.augur.engine.plan;

import dev.augur.engine.function.Comparisons;
import dev.augur.engine.sql.Equality;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** From {@code a.x = b.y} and {@code b.y = 5} follows {@code a.x = 5}, and likewise for lists. */
final class Propagation {
  private Propagation() {}

  /**
   * Adds to {@code conjuncts} what follows for the columns of the {@code local} sources.
   *
   * @return the facts given, found and inferred
   */
  static List<Equality> propagate(
      Dialect dialect, List<Expression> conjuncts, List<Equality> given, BitSet local) {
    Map<Expression, Equality> facts = new LinkedHashMap<>();
    List<Expression> links = new ArrayList<>();
    given.forEach(fact -> facts.put(fact.column(), fact));
    for (Expression conjunct : conjuncts) {
      Equality fact = Equality.of(conjunct);
      if (fact != null && fact.isExact()) {
        facts.putIfAbsent(fact.column(), fact);
      } else if (isLink(conjunct)) {
        links.add(conjunct);
      }
    }
    for (int known = 0; known < facts.size(); ) {
      known = facts.size();
      for (Expression link : links) {
        for (int side = 0; side < 2; side++) {
          Equality fact = facts.get(link.children().get(side));
          Expression.ColumnRef other = (Expression.ColumnRef) link.children().get(1 - side);
          if (fact != null && !facts.containsKey(other) && local.get(other.access().id())) {
            facts.put(other, new Equality(other, fact.candidates(), true));
            conjuncts.add(equalsOneOf(dialect, other, fact.candidates()));
          }
        }
      }
    }
    return List.copyOf(facts.values());
  }

  /** An equality of two columns whose values all compare in the same way with anything else. */
  private static boolean isLink(Expression conjunct) {
    if (!(conjunct instanceof Expression.Comparison comparison
        && comparison.operator() == Operator.EQUAL
        && comparison.left() instanceof Expression.ColumnRef left
        && comparison.right() instanceof Expression.ColumnRef right)) {
      return false;
    }
    SqlType one = left.type();
    SqlType other = right.type();
    return one.equals(other)
        || (isPlainInteger(one) && isPlainInteger(other))
        || (isPlainString(one) && isPlainString(other) && one.collation() == other.collation());
  }

  private static boolean isPlainInteger(SqlType type) {
    return type.isInteger() && type.kind() != SqlType.Kind.YEAR && type.kind() != SqlType.Kind.BIT;
  }

  private static boolean isPlainString(SqlType type) {
    return type.kind() == SqlType.Kind.CHAR || type.kind() == SqlType.Kind.VARCHAR;
  }

  private static Expression equalsOneOf(
      Dialect dialect, Expression column, List<Expression> candidates) {
    Expression first = candidates.get(0);
    return candidates.size() == 1
        ? Expression.Comparison.of(Operator.EQUAL, column, first, dialect)
        : new Expression.InList(
            column, candidates, Comparisons.between(column.type(), first.type(), dialect));
  }
}
