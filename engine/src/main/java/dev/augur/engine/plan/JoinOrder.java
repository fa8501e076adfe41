package dev.augur.engine.plan;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Orders the sources of a group, and gives each conjunct to the first step that can decide it. */
final class JoinOrder {
  /** With more sources than this, only the most promising first one is tried. */
  private static final int MOST_STARTS = 6;

  record Result(List<Expression> preconditions, List<Plan.Step> steps, boolean ordered) {}

  private record Conjunct(Expression expression, BitSet references) {}

  private record Choice(Relation.Source source, ColumnBounds terms, AccessPath path, double rows) {}

  private final Dialect dialect;
  private final JoinGroup group;
  private final WantedOrder order;
  private final List<Conjunct> conjuncts = new ArrayList<>();

  private JoinOrder(Dialect dialect, JoinGroup group, WantedOrder order) {
    this.dialect = dialect;
    this.group = group;
    this.order = order;
    for (Expression conjunct : group.conjuncts()) {
      conjuncts.add(new Conjunct(conjunct, OuterSources.of(conjunct)));
    }
  }

  static Result plan(Dialect dialect, JoinGroup group, WantedOrder order) {
    JoinOrder planner = new JoinOrder(dialect, group, order);
    return planner.steps(planner.cheapest());
  }

  private List<Choice> cheapest() {
    List<Choice> best = greedy(null);
    int count = group.sources().size();
    if (count > 1 && count <= MOST_STARTS && !group.isStraight()) {
      for (Relation.Source first : group.sources()) {
        if (first != best.get(0).source() && first instanceof TableAccess) {
          List<Choice> other = greedy(first);
          best = cost(other) < cost(best) ? other : best;
        }
      }
    }
    return best;
  }

  /** Takes next, each time, the source that yields the fewest rows. */
  private List<Choice> greedy(Relation.@Nullable Source first) {
    List<Relation.Source> left = new ArrayList<>(group.sources());
    BitSet unknown = OuterSources.ids(group.allSources());
    List<Choice> chosen = new ArrayList<>();
    while (!left.isEmpty()) {
      Choice best = null;
      for (Relation.Source source : chosen.isEmpty() && first != null ? List.of(first) : left) {
        if (isReady(source, unknown) && (best == null || !group.isStraight())) {
          Choice choice = choose(source, unknown, chosen.isEmpty() ? order : WantedOrder.NONE);
          best = best == null || choice.rows() < best.rows() ? choice : best;
        }
      }
      if (best == null) {
        throw new NotModelled("a LATERAL table that depends on an outer join");
      }
      Relation.Source taken = best.source();
      chosen.add(best);
      left.removeIf(source -> source == taken);
      unknown.clear(taken.id());
    }
    return chosen;
  }

  private static boolean isReady(Relation.Source source, BitSet unknown) {
    return !(source instanceof Relation.Derived derived)
        || !OuterSources.of(derived.query()).intersects(unknown);
  }

  private Choice choose(Relation.Source source, BitSet unknown, WantedOrder wanted) {
    List<Expression> relevant =
        conjuncts.stream()
            .filter(conjunct -> conjunct.references().get(source.id()))
            .map(Conjunct::expression)
            .toList();
    ColumnBounds terms = new ColumnBounds(dialect, source.id(), unknown, relevant);
    AccessPath path = AccessPath.best(source, terms, wanted);
    double rows = path.examined();
    for (Plan.Lookup lookup : freeLookups(terms, path)) {
      rows *= Math.sqrt(AccessPath.selectivity(lookup));
    }
    return new Choice(source, terms, path, Math.max(1, rows));
  }

  private double cost(List<Choice> choices) {
    double cost = 0;
    double rows = choices.get(0).path().isOrdered() && order.stopsEarly() ? 0.5 : 1;
    for (Choice choice : choices) {
      cost += rows * choice.path().examined();
      rows *= choice.rows();
    }
    return cost;
  }

  /** The lookups that the path's ranges do not make. None needs a subquery to be run. */
  private static List<Plan.Lookup> freeLookups(ColumnBounds terms, AccessPath path) {
    List<Plan.Lookup> free = new ArrayList<>(terms.lookups());
    if (path.ranges().size() == 1) {
      free.removeIf(lookup -> path.ranges().get(0).prefix().stream().anyMatch(l -> l == lookup));
    }
    free.removeIf(
        lookup ->
            lookup.subquery() != null
                || !lookup.keys().stream().allMatch(key -> isSimple(key.value())));
    return List.copyOf(free);
  }

  private Result steps(List<Choice> choices) {
    BitSet unknown = OuterSources.ids(group.allSources());
    List<Expression> preconditions = decide(unknown, choices.isEmpty());
    List<Plan.Step> steps = new ArrayList<>();
    for (Choice choice : choices) {
      unknown.clear(choice.source().id());
      steps.add(read(choice, decide(unknown, steps.size() + 1 == choices.size())));
    }
    for (JoinGroup outer : group.outerGroups()) {
      Result inner = plan(dialect, outer, WantedOrder.NONE);
      unknown.andNot(OuterSources.ids(outer.allSources()));
      steps.add(
          new Plan.OuterJoin(
              inner.preconditions(), inner.steps(), outer.allSources(), decide(unknown, true)));
    }
    boolean ordered = !choices.isEmpty() && choices.get(0).path().isOrdered();
    return new Result(preconditions, List.copyOf(steps), ordered);
  }

  /** Takes the conjuncts that can now be decided. {@code RAND() < 0.5} is decided for each row. */
  private List<Expression> decide(BitSet unknown, boolean lastStep) {
    Predicate<Conjunct> decidable =
        conjunct ->
            !conjunct.references().intersects(unknown)
                && (lastStep
                    || !(conjunct.expression().isRandom()
                        || conjunct.expression().hasSideEffects()));
    List<Expression> decided =
        conjuncts.stream().filter(decidable).map(Conjunct::expression).toList();
    conjuncts.removeIf(decidable);
    return decided;
  }

  private static Plan.Read read(Choice choice, List<Expression> decided) {
    AccessPath path = choice.path();
    if (choice.source() instanceof TableAccess access) {
      access.planned(decided.stream().filter(part -> isOwn(part, access)).toList(), path.index());
    }
    List<Expression> filters = decided.stream().filter(JoinOrder::isSimple).toList();
    return new Plan.Read(
        choice.source(),
        path.index(),
        path.ranges(),
        path.direction() == WantedOrder.Direction.BACKWARD,
        freeLookups(choice.terms(), path),
        filters,
        EntryFilters.of(choice.source(), path.index(), filters),
        decided.stream().filter(part -> !isSimple(part)).toList());
  }

  private static boolean isSimple(Expression expression) {
    return !expression.isRandom()
        && !expression.hasSideEffects()
        && !expression.contains(Expression.Nested.class::isInstance);
  }

  private static boolean isOwn(Expression conjunct, TableAccess access) {
    BitSet references = OuterSources.of(conjunct);
    return references.cardinality() == 1
        && references.get(access.id())
        && !conjunct.needsStore()
        && !conjunct.contains(Expression.Proposed.class::isInstance);
  }
}
