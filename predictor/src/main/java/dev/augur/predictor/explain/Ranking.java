package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Result;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.Origin;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** How much the cycles of one execution matter. */
final class Ranking {
  /**
   * A query for so few columns is there to decide something. One for whole rows may ignore most of
   * them.
   */
  private static final int NARROW_QUERY = 4;

  /** An application need not look at every row of a longer result. */
  private static final int LONGEST_TARGETED_RESULT = 3;

  private final Execution execution;
  private final Inference inference;
  private final Map<Integer, ValueFlow> flows = new HashMap<>();

  Ranking(Execution execution, Inference inference) {
    this.execution = execution;
    this.inference = inference;
  }

  Rank of(List<Dependency> cycle) {
    if (cycle.stream().anyMatch(Ranking::onlyTimestamps)
        || isDoubleDelete(cycle)
        || isOnlyLookedAt(cycle)) {
      return Rank.LOW;
    }
    Rank highest =
        cycle.stream()
            .map(dependency -> of(dependency, cycle))
            .min(Comparator.naturalOrder())
            .orElse(Rank.LOW);
    return highest == Rank.HIGH
            && cycle.stream()
                .anyMatch(
                    dependency -> isIncidental(dependency, cycle) || namesUnseenRow(dependency))
        ? Rank.MEDIUM
        : highest;
  }

  boolean isOnlyFirstLook(List<Dependency> cycle) {
    return FirstLook.isAllThatDiffers(execution, cycle, this::feeds);
  }

  /**
   * A listing happens to hold the changed row, and the rest of the cycle is about something else.
   */
  private boolean isIncidental(Dependency dependency, List<Dependency> cycle) {
    return dependency.kind() == Edge.Kind.READ_WRITE
        && Race.isMixed(cycle)
        && (isListing(execution.moves().get(dependency.reader()))
            || of(dependency, cycle) == Rank.LOW);
  }

  /** The edge's reader sends a key that its unit was told when recorded, but is not told now. */
  private boolean namesUnseenRow(Dependency dependency) {
    Move reader = execution.moves().get(dependency.reader());
    List<Move> own = execution.movesOf(reader.unit());
    int position = execution.window().units().get(reader.unit()).steps().indexOf(reader.step());
    return own.indexOf(reader) == position
        && flowOf(reader.unit()).into(position).stream()
            .anyMatch(
                flow ->
                    flow.source() instanceof Flow.Shown shown
                        && shown.identity().contains(shown.output())
                        && shown.valueIn(own.get(flow.step()).outcome()) == null
                        && !own.get(flow.step())
                            .call()
                            .literals()
                            .contains(reader.call().literals().get(flow.slot())));
  }

  private ValueFlow flowOf(int unit) {
    return flows.computeIfAbsent(
        unit, unused -> inference.valueFlow(execution.window().units().get(unit)));
  }

  private static boolean isListing(Move reader) {
    return reader.outcome().result() instanceof Result.Rows rows
        && rows.rows().size() > LONGEST_TARGETED_RESULT;
  }

  /** Both units want the row gone, and it is. */
  private boolean isDoubleDelete(List<Dependency> cycle) {
    return cycle.stream()
        .filter(this::writesInVain)
        .anyMatch(
            dependency ->
                execution.moves().get(dependency.reader()).call().command()
                        instanceof Command.Delete
                    && requireNonNull(dependency.subject()).change().after() == null
                    && !insertsAfter(execution.moves().get(dependency.reader())));
  }

  /** An insert that follows, such as a refund, is done twice. */
  private boolean insertsAfter(Move move) {
    List<Move> own = execution.movesOf(move.unit());
    return own.subList(own.indexOf(move), own.size()).stream()
        .flatMap(later -> later.outcome().writes().stream())
        .anyMatch(change -> change.before() == null);
  }

  /**
   * One unit does all the reading on the cycle, and its writes have nothing to do with what it
   * read.
   */
  private boolean isOnlyLookedAt(List<Dependency> cycle) {
    List<Move> readers =
        cycle.stream().map(dependency -> execution.moves().get(dependency.reader())).toList();
    if (readers.stream().map(Move::unit).distinct().count() != 1) {
      return false;
    }
    Unit unit = execution.window().units().get(readers.get(0).unit());
    List<Step> writes = unit.steps().stream().filter(Step::writes).toList();
    for (Dependency dependency : cycle) {
      Dependency.Subject subject = dependency.subject();
      Move reader = execution.moves().get(dependency.reader());
      int position = unit.steps().indexOf(reader.step());
      List<Step> later =
          writes.stream().filter(step -> unit.steps().indexOf(step) >= position).toList();
      if (subject != null
          && (reader.step().writes()
              || writesAlike(later, subject)
              || storesAggregate(reader, later)
              || feeds(dependency))) {
        return false;
      }
    }
    return true;
  }

  private static boolean onlyTimestamps(Dependency dependency) {
    Dependency.Subject subject = dependency.subject();
    return subject != null
        && !subject.concernsExistence()
        && subject.columns().stream().allMatch(column -> column.type().isTemporal());
  }

  private Rank of(Dependency dependency, List<Dependency> cycle) {
    Dependency.Subject subject = dependency.subject();
    if (subject == null || dependency.kind() == Edge.Kind.WRITE_WRITE) {
      return Rank.LOW;
    }
    Move reader = execution.moves().get(dependency.reader());
    Unit unit = execution.window().units().get(reader.unit());
    int position = unit.steps().indexOf(reader.step());
    List<Step> later =
        unit.steps().subList(position + 1, unit.steps().size()).stream()
            .filter(Step::writes)
            .toList();
    if (later.isEmpty() && !reader.step().writes()) {
      return Rank.LOW;
    }
    if (reader.step().writes()
        || dependency.kind() == Edge.Kind.WRITE_READ
        || cycle.stream().anyMatch(this::writesInVain)) {
      return Rank.MEDIUM;
    }
    if (cycle.stream().anyMatch(this::catchesUp)) {
      return feeds(dependency) || storesAggregate(reader, later) ? Rank.HIGH : Rank.MEDIUM;
    }
    boolean decides =
        subject.concernsExistence()
            || (reader.outcome().result() instanceof Result.Rows rows
                && rows.outputs().size() <= NARROW_QUERY);
    boolean writesOnCycle =
        cycle.stream()
            .anyMatch(
                other ->
                    other.subject() != null
                        && later.contains(execution.moves().get(other.writer()).step()));
    return (decides && writesOnCycle && (!isListing(reader) || writesAlike(later, subject)))
            || overwrites(later, subject)
            || storesAggregate(reader, later)
            || feeds(dependency)
        ? Rank.HIGH
        : Rank.MEDIUM;
  }

  /** The unit also queries the newer state, so its writes may well rest on that. */
  private boolean catchesUp(Dependency dependency) {
    Move reader = execution.moves().get(dependency.reader());
    return dependency.kind() == Edge.Kind.WRITE_READ
        && !reader.step().writes()
        && execution.units().size() == 2;
  }

  /** A write that finds its row gone harms nothing, and its count tells the application. */
  private boolean writesInVain(Dependency dependency) {
    Dependency.Subject subject = dependency.subject();
    Move reader = execution.moves().get(dependency.reader());
    return dependency.kind() == Edge.Kind.WRITE_READ
        && subject != null
        && subject.seen() == null
        && reader.step().writes()
        && reader.outcome().writes().isEmpty();
  }

  private static boolean writesAlike(List<Step> later, Dependency.Subject subject) {
    return later.stream()
        .flatMap(step -> step.outcome().writes().stream())
        .anyMatch(change -> subject.isAlike(new Dependency.Subject(change, null, null, List.of())));
  }

  private static boolean overwrites(List<Step> later, Dependency.Subject subject) {
    for (Step step : later) {
      for (Change change : step.outcome().writes()) {
        if (change.before() != null
            && subject.isSameRow(new Dependency.Subject(change, null, null, List.of()))
            && subject.columns().stream()
                .anyMatch(
                    column ->
                        !column.type().isTemporal()
                            && change.assigned().contains(column)
                            && !updatesInPlace(step, column))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Whether the step is an update that leaves the column alone, or has the server compute it from
   * rows.
   */
  static boolean updatesInPlace(Step step, Column column) {
    return step.command() instanceof Command.Update update
        && update.assignments().stream()
            .filter(assignment -> assignment.target().column().equals(column))
            .allMatch(
                assignment -> assignment.value().contains(Expression.ColumnRef.class::isInstance));
  }

  /** A sum or a count has no column of its own, so there an equal value is taken as evidence. */
  private static boolean storesAggregate(Move reader, List<Step> later) {
    return reader.call().command() instanceof Command.Select select
        && select.query() instanceof Query.Block block
        && block.isGrouped()
        && reader.step().outcome().result() instanceof Result.Rows rows
        && rows.rows().size() == 1
        && later.stream()
            .flatMap(step -> step.call().literals().stream())
            .anyMatch(
                literal ->
                    Arrays.stream(rows.rows().get(0))
                        .anyMatch(
                            shown ->
                                !shown.isNull()
                                    && !literal.isNull()
                                    && shown.text().equals(literal.text())));
  }

  private boolean feeds(Dependency dependency) {
    Move reader = execution.moves().get(dependency.reader());
    Dependency.Subject subject = requireNonNull(dependency.subject());
    Unit unit = execution.window().units().get(reader.unit());
    int position = unit.steps().indexOf(reader.step());
    ValueFlow flow = flowOf(reader.unit());
    Set<Integer> stale = new HashSet<>();
    for (Origin origin : inference.origins(reader.step())) {
      if (origin.column().access() == subject.access()
          && subject.columns().contains(origin.column().column())
          && !subject.concernsExistence()) {
        stale.add(origin.output());
      }
    }
    return IntStream.range(position + 1, unit.steps().size())
        .filter(later -> unit.steps().get(later).writes())
        .anyMatch(
            later ->
                flow.into(later).stream()
                    .anyMatch(
                        into ->
                            into.step() == position
                                && into.source() instanceof Flow.Shown shown
                                && stale.contains(shown.output())));
  }
}
