package dev.augur.engine.plan;

import dev.augur.engine.schema.Index;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.sql.TableAccess;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to read a source. The estimates are for ranking only: they take every table to be of one
 * size, and guess how selective a column is from its type.
 *
 * @param index null for a full scan
 * @param examined how many rows it reads
 */
record AccessPath(
    @Nullable Index index,
    List<Plan.Range> ranges,
    WantedOrder.Direction direction,
    double examined) {
  static final double TABLE_ROWS = 10_000;

  /** Only a unique key finds fewer rows. */
  private static final double FEWEST_ROWS = 2.5;

  /** A row has few children. This only saves time, so it decides nothing about what is locked. */
  private static final double ROWS_PER_JOINED_ROW = 10;

  static AccessPath best(Relation.Source source, ColumnBounds terms, WantedOrder order) {
    if (!(source instanceof TableAccess access)) {
      boolean hashed = terms.lookups().stream().anyMatch(Plan.Lookup::isSingle);
      return new AccessPath(null, List.of(), WantedOrder.Direction.NEITHER, hashed ? 5 : 50);
    }
    AccessPath best = new AccessPath(null, List.of(), order.in(access, null, terms), TABLE_ROWS);
    for (Index index : access.allowedIndexes()) {
      AccessPath path = through(access, index, terms, order);
      boolean forced = access.isIndexForced() && best.index == null;
      if (forced ? path.isUseful() : path.cost(order) < best.cost(order)) {
        best = path;
      }
    }
    return best;
  }

  boolean isOrdered() {
    return direction != WantedOrder.Direction.NEITHER;
  }

  private boolean isUseful() {
    return !ranges.isEmpty() || isOrdered();
  }

  /** Order breaks ties, but the server reads a whole secondary index only to stop early. */
  private double cost(WantedOrder order) {
    boolean counts = isOrdered() && (order.stopsEarly() || index == null || !ranges.isEmpty());
    return examined * (counts ? 0.99 : 1);
  }

  private static AccessPath through(
      TableAccess access, Index index, ColumnBounds terms, WantedOrder order) {
    Index searched = access.table().extended(index);
    Plan.Range range = range(searched, terms, terms);
    List<Plan.Range> ranges = isEmpty(range) ? List.of() : List.of(range);
    double examined = rows(index, range);
    if (access.lockMode() == LockMode.NONE && isJoin(range)) {
      examined = Math.min(examined, ROWS_PER_JOINED_ROW);
    }
    for (List<ColumnBounds> operands : terms.disjunctions()) {
      List<Plan.Range> union = operands.stream().map(part -> range(searched, part, terms)).toList();
      double rows = 2 * union.stream().mapToDouble(part -> rows(index, part)).max().orElseThrow();
      if (rows < examined) {
        ranges = union;
        examined = rows;
      }
    }
    return new AccessPath(index, ranges, order.in(access, index, terms), examined);
  }

  private static Plan.Range range(Index index, ColumnBounds terms, ColumnBounds enclosing) {
    List<Plan.Lookup> prefix = new ArrayList<>();
    for (int position : index.columns()) {
      Plan.Lookup own = terms.lookup(position);
      Plan.Lookup lookup = own == null ? enclosing.lookup(position) : own;
      if (lookup == null) {
        List<Plan.Limit> limits = terms.limits(position);
        return new Plan.Range(prefix, limits.isEmpty() ? enclosing.limits(position) : limits);
      }
      prefix.add(lookup);
    }
    return new Plan.Range(prefix, List.of());
  }

  private static boolean isJoin(Plan.Range range) {
    return range.prefix().stream()
        .anyMatch(
            lookup ->
                lookup.isSingle()
                    && lookup.type().isInteger()
                    && lookup.keys().get(0).value() instanceof Expression.ColumnRef);
  }

  private static boolean isEmpty(Plan.Range range) {
    return range.prefix().isEmpty() && range.limits().isEmpty();
  }

  private static double rows(Index index, Plan.Range range) {
    if (isEmpty(range)) {
      return TABLE_ROWS;
    }
    boolean unique = index.unique() && range.prefix().size() == index.columns().size();
    boolean single = true;
    double rows = TABLE_ROWS;
    for (Plan.Lookup lookup : range.prefix()) {
      unique &= !lookup.nullMatches();
      single &= lookup.isSingle();
      rows *= selectivity(lookup);
    }
    // A pattern may start with a wildcard, and then bounds nothing.
    for (Plan.Limit limit : range.limits()) {
      rows *= limit.kind() == Plan.Limit.Kind.LIKE ? 0.995 : 0.4;
    }
    return (unique ? 1 : FEWEST_ROWS + rows) * (single ? 1 : 2);
  }

  /** Keys are mostly wide integers; small integers, ENUMs and NULL are mostly states. */
  static double selectivity(Plan.Lookup lookup) {
    if (lookup.nullMatches()) {
      return 0.2;
    }
    return switch (lookup.type().kind()) {
      case TINYINT, BIT, ENUM, SET -> 0.15;
      default -> lookup.type().isInteger() ? 0.01 : 0.03;
    };
  }
}
