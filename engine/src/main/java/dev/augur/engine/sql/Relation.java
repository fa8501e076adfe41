package dev.augur.engine.sql;

import java.util.ArrayList;
import java.util.List;

/** What a {@code FROM} clause holds. A simple view or derived table is merged into its reader. */
public sealed interface Relation {
  /** The tables and derived tables of this relation, from left to right. */
  default List<Source> sources() {
    if (this instanceof Join join) {
      List<Source> sources = new ArrayList<>(join.left().sources());
      sources.addAll(join.right().sources());
      return sources;
    }
    return this instanceof Filter filter ? filter.relation().sources() : List.of((Source) this);
  }

  /** The join conditions, and all that the derived tables evaluate. */
  default List<Expression> expressions() {
    List<Expression> all = new ArrayList<>();
    if (this instanceof Join join) {
      all.addAll(join.left().expressions());
      all.addAll(join.right().expressions());
      all.addAll(join.conditions());
    } else if (this instanceof Filter filter) {
      all.addAll(filter.relation().expressions());
      all.addAll(filter.conditions());
    } else if (this instanceof Derived derived) {
      all.addAll(derived.query().expressions());
    }
    return all;
  }

  /** A relation that has a current row while a statement runs. */
  sealed interface Source extends Relation permits TableAccess, Derived, WorkingTable {
    /** A small number that no other source of the statement has. */
    int id();
  }

  /** The result of a query, read as a table. */
  record Derived(int id, Query query) implements Source {}

  /**
   * The rows that the last round of a recursive query added.
   *
   * @param recursion the id of the {@link Query.Recursive}
   */
  record WorkingTable(int id, int recursion) implements Source {}

  /**
   * An inner join, or a left outer join. A right join has its sides swapped.
   *
   * @param straight whether the left side must be read first
   */
  record Join(
      Relation left, Relation right, boolean outer, boolean straight, List<Expression> conditions)
      implements Relation {}

  /** The rows of a merged view that meet its {@code WHERE}. */
  record Filter(Relation relation, List<Expression> conditions) implements Relation {}
}
