package dev.augur.engine.plan;

import dev.augur.engine.sql.Equality;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.value.Dialect;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sources that are joined by inner joins, and so can be read in any order, with the conjuncts on
 * them. The inner side of an outer join is a group of its own, which comes after them.
 */
final class JoinGroup {
  /** The inner side of an outer join, and the conditions of its {@code ON}. */
  private record OuterSide(Relation relation, List<Expression> conditions) {}

  private final List<Relation.Source> allSources;
  private final List<Relation.Source> sources = new ArrayList<>();
  private final List<OuterSide> outerSides = new ArrayList<>();
  private final List<JoinGroup> outerGroups = new ArrayList<>();
  private final List<Expression> conjuncts;
  private final List<Equality> facts;
  private boolean straight;

  JoinGroup(
      Dialect dialect,
      @Nullable Relation relation,
      List<Expression> conditions,
      List<Equality> enclosingFacts) {
    allSources = relation == null ? List.of() : relation.sources();
    conjuncts = new ArrayList<>(conditions);
    if (relation != null) {
      flatten(relation);
    }
    facts = Propagation.propagate(dialect, conjuncts, enclosingFacts, OuterSources.ids(allSources));
    for (OuterSide side : outerSides) {
      outerGroups.add(new JoinGroup(dialect, side.relation(), side.conditions(), facts));
    }
  }

  /** Those joined by inner joins, in the order in which they were written. */
  List<Relation.Source> sources() {
    return sources;
  }

  /** Those of the outer groups too. */
  List<Relation.Source> allSources() {
    return allSources;
  }

  List<JoinGroup> outerGroups() {
    return outerGroups;
  }

  List<Expression> conjuncts() {
    return conjuncts;
  }

  /** The comparisons of a column with literals that hold of every row of the group. */
  List<Equality> facts() {
    return facts;
  }

  /** Whether the statement fixes the order of the joins. */
  boolean isStraight() {
    return straight;
  }

  private void flatten(Relation relation) {
    if (relation instanceof Relation.Source source) {
      sources.add(source);
    } else if (relation instanceof Relation.Filter filter) {
      conjuncts.addAll(filter.conditions());
      flatten(filter.relation());
    } else {
      Relation.Join join = (Relation.Join) relation;
      straight |= join.straight();
      if (join.outer() && !needsRowOf(join.right())) {
        flatten(join.left());
        outerSides.add(new OuterSide(join.right(), join.conditions()));
      } else {
        conjuncts.addAll(join.conditions());
        flatten(join.left());
        flatten(join.right());
      }
    }
  }

  /** An outer join whose row of NULLs could never pass is an inner join. */
  private boolean needsRowOf(Relation side) {
    BitSet ids = OuterSources.ids(side.sources());
    return conjuncts.stream().anyMatch(conjunct -> rejectsNulls(conjunct, ids));
  }

  private static boolean rejectsNulls(Expression condition, BitSet ids) {
    if (condition instanceof Expression.And and) {
      return and.children().stream().anyMatch(child -> rejectsNulls(child, ids));
    }
    if (condition instanceof Expression.Or or) {
      return or.children().stream().allMatch(child -> rejectsNulls(child, ids));
    }
    List<Expression> operands = List.of();
    if (condition instanceof Expression.Comparison comparison) {
      operands =
          comparison.operator() == Operator.NULL_SAFE_EQUAL ? List.of() : comparison.children();
    } else if (condition instanceof Expression.InList list) {
      operands = List.of(list.operand());
    } else if (condition instanceof Expression.Any any) {
      operands = any.operands();
    } else if (condition instanceof Expression.Not not
        && not.operand() instanceof Expression.IsNull test) {
      operands = test.children();
    }
    return operands.stream()
        .mapToInt(ColumnBounds::sourceOf)
        .anyMatch(id -> id >= 0 && ids.get(id));
  }
}
