package dev.augur.engine.sql;

import dev.augur.engine.function.Comparer;
import dev.augur.engine.schema.Index;
import dev.augur.engine.value.SqlType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a block's rows are found: nested loops, the first step outermost.
 *
 * @param preconditions conjuncts that mention none of the block's tables
 * @param ordered whether the steps give the rows in the block's order, so that no sort is needed
 * @param firstRowSuffices whether the block's one aggregate, a MIN or MAX, is in its first row
 * @param correlated whether the result depends on a row of an enclosing query
 */
public record Plan(
    List<Expression> preconditions,
    List<Step> steps,
    boolean ordered,
    boolean firstRowSuffices,
    boolean correlated) {
  /** One loop. */
  public sealed interface Step {}

  /**
   * Reads one source.
   *
   * @param index null for a full scan, or for a source that is no base table
   * @param ranges the parts of {@code index} to read; empty for all of it
   * @param lookups equalities that {@code ranges} leaves out, for a hash lookup
   * @param filters the conjuncts without subqueries or side effects that this step decides
   * @param entryFilters what follows from {@code filters} and can be tested on an entry of a
   *     secondary {@code index}
   * @param residue the other conjuncts that it decides
   */
  public record Read(
      Relation.Source source,
      @Nullable Index index,
      List<Range> ranges,
      boolean descending,
      List<Lookup> lookups,
      List<Expression> filters,
      List<Expression> entryFilters,
      List<Expression> residue)
      implements Step {}

  /**
   * The inner side of an outer join, which yields one row of NULLs if it finds none.
   *
   * @param preconditions the join's conjuncts that mention none of {@code sources}
   * @param filters conjuncts that also see the row of NULLs
   */
  public record OuterJoin(
      List<Expression> preconditions,
      List<Step> steps,
      List<Relation.Source> sources,
      List<Expression> filters)
      implements Step {}

  /** Equalities on the first columns of an index, and bounds on the column after them. */
  public record Range(List<Lookup> prefix, List<Limit> limits) {}

  /** A value that a column is compared with. The column is on the comparer's left. */
  public record Key(Expression value, Comparer comparer) {}

  /**
   * The column at {@code position}, of type {@code type}, equals one of {@code keys} or, if there
   * is one, of the values that {@code subquery} yields.
   *
   * @param nullMatches whether a NULL finds NULLs, as with {@code IS NULL}
   */
  public record Lookup(
      int position,
      SqlType type,
      List<Key> keys,
      Expression.@Nullable Any subquery,
      boolean nullMatches) {
    public boolean isSingle() {
      return subquery == null && keys.size() == 1;
    }
  }

  /** A bound on a column. */
  public record Limit(Kind kind, Key key) {
    /** How the column relates to the value. */
    public enum Kind {
      ABOVE,
      AT_LEAST,
      BELOW,
      AT_MOST,
      /** The value is a {@code LIKE} pattern, which bounds the column if it has a fixed prefix. */
      LIKE
    }
  }

  /** A block's plan depends on the query around it, so it is filled in after binding. */
  public static final class Holder {
    private @Nullable Plan plan;

    public Plan get() {
      return Objects.requireNonNull(plan, "the block has not been planned");
    }

    public boolean isEmpty() {
      return plan == null;
    }

    public void set(Plan plan) {
      this.plan = plan;
    }
  }
}
