package dev.augur.predictor.check;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Read;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Changes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The dependencies among the units of a long epoch, found in time linear in its length. It only
 * proposes an order, which is then run.
 */
final class RecordedGraph {
  private final List<Unit> units;
  private final List<Set<Integer>> predecessors = new ArrayList<>();
  private final Map<Shape, List<TableAccess>> searches = new HashMap<>();
  private final Map<Integer, Integer> unitOfWriter = new HashMap<>();

  private record Version(TableName table, Row row) {}

  RecordedGraph(List<Unit> units) {
    this.units = units;
    Map<Version, Integer> overwriters = new HashMap<>();
    Map<Integer, Integer> latestOnSession = new HashMap<>();
    for (int unit = 0; unit < units.size(); unit++) {
      predecessors.add(new TreeSet<>());
      add(
          units.get(unit).keepsSessionOrder()
              ? latestOnSession.put(units.get(unit).session(), unit)
              : null,
          unit);
      for (Step step : units.get(unit).steps()) {
        for (Change change : step.outcome().writes()) {
          unitOfWriter.put(step.number(), unit);
          if (change.before() != null) {
            overwriters.put(new Version(change.table().name(), change.before()), unit);
          }
        }
      }
    }
    List<Integer> inFlight = new ArrayList<>();
    for (int unit = 0; unit < units.size(); unit++) {
      addRowEdges(unit, overwriters);
      int start = Epochs.start(units.get(unit));
      inFlight.removeIf(other -> Epochs.end(units.get(other)) < start);
      for (int other : inFlight) {
        addPredicateEdges(unit, other);
        addPredicateEdges(other, unit);
      }
      inFlight.add(unit);
    }
  }

  private void add(@Nullable Integer from, @Nullable Integer to) {
    if (from != null && to != null && !from.equals(to)) {
      predecessors.get(to).add(from);
    }
  }

  private void addRowEdges(int unit, Map<Version, Integer> overwriters) {
    for (Step step : units.get(unit).steps()) {
      for (Read read : step.outcome().reads()) {
        add(unitOfWriter.get(read.row().writer()), unit);
        Integer overwriter = overwriters.get(new Version(read.access().table().name(), read.row()));
        if (overwriter != null && read.access().isTarget()) {
          add(unit, overwriter);
        }
      }
    }
  }

  /** Rows that the writer changed in a way that the reader's conditions could tell. */
  private void addPredicateEdges(int reader, int writer) {
    for (Step writing : units.get(writer).steps()) {
      for (Change change : writing.outcome().writes()) {
        for (Step reading : units.get(reader).steps()) {
          for (TableAccess access : searches(reading)) {
            if (access.table() == change.table()) {
              addPredicateEdge(reader, writer, reading, writing, access, change);
            }
          }
        }
      }
    }
  }

  /** The accesses by which the step and its triggers look for rows. */
  private List<TableAccess> searches(Step step) {
    return step.command() instanceof Command.Data command
        ? searches.computeIfAbsent(step.bound().shape(), unused -> searches(command))
        : List.of();
  }

  private static List<TableAccess> searches(Command.Data command) {
    return command.withTriggered().stream()
        .flatMap(
            part ->
                part.accesses().stream()
                    .filter(access -> !(access.isTarget() && part instanceof Command.Insert)))
        .toList();
  }

  private void addPredicateEdge(
      int reader, int writer, Step reading, Step writing, TableAccess access, Change change) {
    boolean before = Changes.isAdmitted(change.before(), access, reading);
    boolean after = Changes.isAdmitted(change.after(), access, reading);
    if ((!before && !after) || (before && after && Changes.seenBy(change, access).isEmpty())) {
      return;
    }
    Row seen =
        reading.outcome().reads().stream()
            .filter(
                read ->
                    read.access() == access && Arrays.equals(read.row().key(), change.row().key()))
            .map(Read::row)
            .findFirst()
            .orElse(null);
    boolean saw =
        seen == null
            ? !after && writing.number() < reading.number()
            : seen.writer() >= writing.number();
    // A join or a limit may pass over a row that the table's own conditions admit.
    if (seen != null || before != after) {
      add(saw ? writer : reader, saw ? reader : writer);
    }
  }

  /** Pairs of units in a component that each depend on the other. */
  List<List<Unit>> mutualPairs(List<Unit> component) {
    List<List<Unit>> pairs = new ArrayList<>();
    for (Unit unit : component) {
      int own = Collections.binarySearch(units, unit, Comparator.comparingInt(Unit::number));
      for (int other : predecessors.get(own)) {
        if (other < own && predecessors.get(other).contains(own)) {
          pairs.add(List.of(units.get(other), unit));
        }
      }
    }
    return pairs;
  }

  /**
   * The strongly connected components, each after those that it depends on and otherwise in order
   * of commit.
   */
  List<List<Unit>> components() {
    List<Integer> byEnd =
        IntStream.range(0, units.size())
            .boxed()
            .sorted(Comparator.comparingInt(unit -> Epochs.end(units.get(unit))))
            .toList();
    return new Components(predecessors)
        .from(byEnd).stream()
            .map(component -> component.stream().map(units::get).toList())
            .toList();
  }
}
