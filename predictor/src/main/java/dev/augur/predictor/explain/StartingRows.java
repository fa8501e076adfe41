package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Read;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  private final Map<TableName, Set<Row>> touched = new HashMap<>();
  private final Map<TableName, Set<Row>> kept = new HashMap<>();
  private final Map<TableName, Set<Row>> written = new HashMap<>();

  /** The rows beside which a gap may be locked or wanted. */
  private final Map<TableName, Set<Row>> atGaps = new HashMap<>();

  /** The store gives the same list for a query that is answered again from the same rows. */
  private final Set<List<Read>> noted = Collections.newSetFromMap(new IdentityHashMap<>());

  private boolean hasFailure;
  private boolean keepsNeighbours;

  private StartingRows(Execution execution) {
    this.execution = execution;
    start = execution.window().start();
    for (Move move : execution.moves()) {
      note(move, move.outcome());
      if (locks(move)) {
        locked.addAll(move.step().footprint().reads());
      }
    }
    for (Outcome[] run : SerialReads.of(execution, new SerialRuns())) {
      for (int at = 0; at < run.length; at++) {
        note(execution.moves().get(at), run[at]);
      }
    }
  }

  private static boolean locks(Move move) {
    return move.step().footprint().locks() || move.call().level() == IsolationLevel.SERIALIZABLE;
  }

  static List<Database> of(Execution execution) {
    StartingRows rows = new StartingRows(execution);
    if (!rows.runsWithoutTheRest()) {
      rows.keepsNeighbours = true;
      rows.kept.clear();
    }
    return rows.start.toDatabases(rows::keptOf);
  }

  private boolean runsWithoutTheRest() {
    List<Change> rest = new ArrayList<>();
    for (TableName name : locked) {
      Table table = start.catalog().table(name);
      if (table != null && !isLarge(table)) {
        for (Row row : start.rows(name)) {
          if (!keptOf(table).contains(row)) {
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

  private void note(Move move, Outcome outcome) {
    hasFailure |= outcome.result() instanceof Result.Failed;
    for (Read read : noted.add(outcome.reads()) ? outcome.reads() : List.<Read>of()) {
      note(read.access().table(), read.row(), locks(move));
    }
    for (Change change : outcome.writes()) {
      Stream.of(change.before(), change.after())
          .filter(Objects::nonNull)
          .forEach(row -> note(change.table(), row, true));
      add(written, change.table(), change.row());
    }
  }

  private void note(Table table, Row row, boolean isLocked) {
    add(touched, table, row);
    if (isLocked) {
      add(atGaps, table, row);
    }
  }

  private static void add(Map<TableName, Set<Row>> rows, Table table, Row row) {
    rows.computeIfAbsent(table.name(), unused -> new HashSet<>()).add(row);
  }

  private Set<Row> keptOf(Table table) {
    return kept.computeIfAbsent(table.name(), unused -> choose(table));
  }

  private Set<Row> choose(Table table) {
    TableName name = table.name();
    Set<Row> chosen = new HashSet<>();
    touched.getOrDefault(name, Set.of()).forEach(row -> chosen.add(start.row(name, row.key())));
    boolean withNeighbours = locked.contains(name) && (keepsNeighbours || isLarge(table));
    for (Index index : withNeighbours ? table.indexes() : List.<Index>of()) {
      atGaps
          .getOrDefault(name, Set.of())
          .forEach(row -> chosen.addAll(start.neighbours(name, index, row)));
    }
    for (ForeignKey key : start.catalog().referencing(table.name())) {
      addRelated(table, parentColumns(key), referring(key), key.columns(), chosen);
    }
    for (ForeignKey key : hasFailure ? table.foreignKeys() : List.<ForeignKey>of()) {
      Set<Row> parents = touched.getOrDefault(key.parent(), Set.of());
      if (!parents.isEmpty()) {
        addRelated(table, key.columns(), parents, parentColumns(key), chosen);
      }
    }
    chosen.remove(null);
    return chosen;
  }

  private List<Integer> parentColumns(ForeignKey key) {
    Table parent = requireNonNull(start.catalog().table(key.parent()));
    return key.parentColumns().stream()
        .map(name -> requireNonNull(parent.column(name)).position())
        .toList();
  }

  /** The rows whose parent the server looks for. A write that fails does not show which. */
  private Set<Row> referring(ForeignKey key) {
    return (hasFailure ? touched : written).getOrDefault(key.child(), Set.of());
  }

  /** Adds, for each relative, a row that holds in some columns what it holds in its own. */
  private void addRelated(
      Table table,
      List<Integer> columns,
      Set<Row> relatives,
      List<Integer> theirs,
      Set<Row> chosen) {
    for (Row relative : relatives) {
      Value[] shared = theirs.stream().map(at -> relative.values()[at]).toArray(Value[]::new);
      if (Arrays.stream(shared).noneMatch(Value::isNull)) {
        chosen.add(start.firstWith(table.name(), columns, shared));
      }
    }
  }
}
