package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.Value;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.trace.Database;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The rows that a witness needs, and no others, since it gets passed around: those that some order
 * of the units reads or writes, and those that they refer to. Where gap locks would grow too wide
 * without them, also their neighbours in each index.
 */
final class StartingRows {
  /** Trying a larger table without its other rows costs too much, so there neighbours are kept. */
  private static final int LARGEST_TRIED = 2_000;

  private final Execution execution;
  private final State start;
  private final Set<TableName> locked = new HashSet<>();
  private final Map<TableName, List<Row>> touched = new HashMap<>();
  private final Map<TableName, Set<Row>> kept = new HashMap<>();
  private final Map<TableName, List<Row>> written = new HashMap<>();
  private boolean hasFailure;
  private boolean keepsNeighbours;

  private StartingRows(Execution execution) {
    this.execution = execution;
    start = execution.window().start();
    for (Move move : execution.moves()) {
      note(move.outcome());
      if (move.step().footprint().locks() || move.call().level() == IsolationLevel.SERIALIZABLE) {
        locked.addAll(move.step().footprint().reads());
      }
    }
    SerialReads.of(execution, new SerialRuns())
        .forEach(run -> Arrays.stream(run).forEach(this::note));
  }

  static List<Database> of(Execution execution) {
    StartingRows rows = new StartingRows(execution);
    if (!rows.runsWithoutTheRest()) {
      rows.keepsNeighbours = true;
      rows.kept.clear();
    }
    return rows.start.toDatabases(rows::keeps);
  }

  private boolean runsWithoutTheRest() {
    List<Change> rest = new ArrayList<>();
    for (TableName name : locked) {
      Table table = start.catalog().table(name);
      if (table != null && !isLarge(table)) {
        for (Row row : start.rows(name)) {
          if (!keeps(table, row)) {
            rest.add(new Change(table, row, null));
          }
        }
      }
    }
    Store store = new Store(start.with(rest));
    execution.window().units().forEach(unit -> store.open(unit.settings()));
    return rest.isEmpty()
        || execution.moves().stream()
            .allMatch(
                move ->
                    store
                        .session(move.unit())
                        .execute(move.call())
                        .result()
                        .sameAs(move.outcome().result()));
  }

  private boolean isLarge(Table table) {
    return start.rowCount(table.name()) > LARGEST_TRIED;
  }

  private void note(Outcome outcome) {
    hasFailure |= outcome.result() instanceof Result.Failed;
    outcome.reads().forEach(read -> note(read.access().table(), read.row()));
    for (Change change : outcome.writes()) {
      Stream.of(change.before(), change.after())
          .filter(Objects::nonNull)
          .forEach(row -> note(change.table(), row));
      written.computeIfAbsent(change.table().name(), unused -> new ArrayList<>()).add(change.row());
    }
  }

  private void note(Table table, Row row) {
    touched.computeIfAbsent(table.name(), unused -> new ArrayList<>()).add(row);
  }

  private boolean keeps(Table table, Row row) {
    return kept.computeIfAbsent(table.name(), unused -> choose(table)).contains(row);
  }

  private Set<Row> choose(Table table) {
    List<Row> anchors = new ArrayList<>(touched.getOrDefault(table.name(), List.of()));
    Set<Row> chosen = new HashSet<>();
    anchors.forEach(anchor -> chosen.add(start.row(table.name(), anchor.key())));
    boolean withNeighbours = locked.contains(table.name()) && (keepsNeighbours || isLarge(table));
    for (Index index : withNeighbours ? table.indexes() : List.<Index>of()) {
      List<Integer> columns = new ArrayList<>(index.columns());
      Optional.ofNullable(table.clusteredIndex()).ifPresent(key -> columns.addAll(key.columns()));
      addAround(table, anchors, columns, true, chosen);
    }
    for (ForeignKey key : start.catalog().referencing(table.name())) {
      addRelated(table, parentColumns(key), referring(key), key.columns(), chosen);
    }
    for (ForeignKey key : hasFailure ? table.foreignKeys() : List.<ForeignKey>of()) {
      List<Row> parents = touched.getOrDefault(key.parent(), List.of());
      if (!parents.isEmpty()) {
        addRelated(table, key.columns(), parents, parentColumns(key), chosen);
      }
    }
    return chosen;
  }

  private List<Integer> parentColumns(ForeignKey key) {
    Table parent = requireNonNull(start.catalog().table(key.parent()));
    return key.parentColumns().stream()
        .map(name -> requireNonNull(parent.column(name)).position())
        .toList();
  }

  /** The rows whose parent the server looks for. A write that fails does not show which. */
  private List<Row> referring(ForeignKey key) {
    return (hasFailure ? touched : written).getOrDefault(key.child(), List.of());
  }

  /** Adds the rows that hold in some columns what the relatives hold in theirs. */
  private void addRelated(
      Table table,
      List<Integer> columns,
      List<Row> relatives,
      List<Integer> theirs,
      Set<Row> chosen) {
    Index clustered = table.clusteredIndex();
    List<Row> wanted = new ArrayList<>();
    for (Row relative : relatives) {
      Value[] shared = theirs.stream().map(at -> relative.values()[at]).toArray(Value[]::new);
      if (clustered != null && clustered.columns().equals(columns)) {
        chosen.add(start.row(table.name(), shared));
      } else {
        Value[] values = new Value[table.columns().size()];
        for (int at = 0; at < shared.length; at++) {
          values[columns.get(at)] = shared[at];
        }
        wanted.add(Row.of(values));
      }
    }
    addAround(table, wanted, columns, false, chosen);
  }

  /**
   * Adds, in the order of some columns, the rows that equal an anchor and, as neighbours, the first
   * and last row between each two.
   */
  private void addAround(
      Table table,
      List<Row> anchors,
      List<Integer> columns,
      boolean withNeighbours,
      Set<Row> chosen) {
    Comparator<Row> order =
        (one, other) -> {
          int sign = 0;
          for (int at = 0; sign == 0 && at < columns.size(); at++) {
            int position = columns.get(at);
            sign =
                table
                    .columns()
                    .get(position)
                    .type()
                    .compare(one.values()[position], other.values()[position]);
          }
          return sign;
        };
    anchors.sort(order);
    Map<Integer, Row> firsts = new HashMap<>();
    Map<Integer, Row> lasts = new HashMap<>();
    for (Row row : anchors.isEmpty() ? List.<Row>of() : start.rows(table.name())) {
      int place = Collections.binarySearch(anchors, row, order);
      if (place >= 0 || withNeighbours) {
        firsts.merge(place, row, (best, next) -> order.compare(next, best) < 0 ? next : best);
        lasts.merge(place, row, (best, next) -> order.compare(next, best) > 0 ? next : best);
      }
    }
    chosen.addAll(firsts.values());
    chosen.addAll(lasts.values());
  }
}
