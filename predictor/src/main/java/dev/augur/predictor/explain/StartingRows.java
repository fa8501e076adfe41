package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.State;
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
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rows that a witness needs. A small table is kept whole. Of a large one: the rows that some
 * order of the units reads or writes, those that they refer to, and their neighbours in the indexes
 * whose gaps may be locked, which keep those locks as narrow as they were.
 */
final class StartingRows {
  private static final int SMALL_TABLE = 300;

  private final State start;
  private final Set<TableName> used = new HashSet<>();
  private final Map<TableName, List<Row>> touched = new HashMap<>();
  private final Map<Table, Predicate<Row>> kept = new HashMap<>();
  private final List<Move> moves;

  private StartingRows(Execution execution) {
    moves = execution.moves();
    start = execution.window().start();
    execution.moves().forEach(move -> used.addAll(move.step().footprint().reads()));
    execution.moves().forEach(move -> move.step().footprint().writes().forEach(this::useRelatives));
    if (used.stream().anyMatch(this::isLarge)) {
      execution.moves().forEach(move -> note(move.outcome()));
      SerialReads.of(execution, new SerialRuns())
          .forEach(run -> Arrays.stream(run).forEach(this::note));
    }
  }

  static List<Database> of(Execution execution) {
    StartingRows rows = new StartingRows(execution);
    return rows.start.toDatabases(rows::keeps);
  }

  /** A write checks its foreign keys in tables that it does not name. */
  private void useRelatives(TableName written) {
    Table table = start.catalog().table(written);
    if (table != null) {
      table.foreignKeys().forEach(key -> used.add(key.parent()));
      start.catalog().referencing(written).forEach(key -> used.add(key.child()));
    }
  }

  private boolean isLarge(TableName table) {
    return start.catalog().table(table) != null && start.rowCount(table) > SMALL_TABLE;
  }

  private void note(Outcome outcome) {
    outcome.reads().forEach(read -> note(read.access().table(), read.row()));
    for (Change change : outcome.writes()) {
      Stream.of(change.before(), change.after())
          .filter(Objects::nonNull)
          .forEach(row -> note(change.table(), row));
    }
  }

  private void note(Table table, Row row) {
    touched.computeIfAbsent(table.name(), unused -> new ArrayList<>()).add(row);
  }

  private boolean keeps(Table table, Row row) {
    return kept.computeIfAbsent(table, this::keptOf).test(row);
  }

  private Predicate<Row> keptOf(Table table) {
    if (!used.contains(table.name())) {
      return row -> false;
    }
    return isLarge(table.name()) ? choose(table)::contains : row -> true;
  }

  /** A gap that is too wide stops only a write, and only where a search or a key check locks it. */
  private boolean hasContestedGaps(Table table, Index index) {
    Predicate<TableName> written =
        name -> moves.stream().anyMatch(move -> move.step().footprint().writes().contains(name));
    return written.test(table.name())
        && (index.unique()
            || table.foreignKeys().stream()
                .anyMatch(key -> index.startsWith(key.columns()) && written.test(key.parent()))
            || moves.stream().anyMatch(move -> scans(move, table, index)));
  }

  /** The server may choose any index that begins with a column of the conditions. */
  private static boolean scans(Move move, Table table, Index index) {
    return move.call().command().accesses().stream()
        .filter(access -> access.table().name().equals(table.name()))
        .filter(
            access ->
                access.lockMode() != LockMode.NONE
                    || move.call().level() == IsolationLevel.SERIALIZABLE)
        .anyMatch(
            access ->
                index.equals(access.index())
                    || ColumnRoles.isTested(table.columns().get(index.columns().get(0)), access));
  }

  private Set<Row> choose(Table table) {
    List<Row> anchors = new ArrayList<>(touched.getOrDefault(table.name(), List.of()));
    Set<Row> chosen = new HashSet<>();
    anchors.forEach(anchor -> chosen.add(start.row(table.name(), anchor.key())));
    for (Index index : table.indexes()) {
      if (hasContestedGaps(table, index)) {
        List<Integer> columns = new ArrayList<>(index.columns());
        Optional.ofNullable(table.clusteredIndex()).ifPresent(key -> columns.addAll(key.columns()));
        addAround(table, anchors, columns, chosen);
      }
    }
    for (ForeignKey key : start.catalog().referencing(table.name())) {
      List<Integer> columns =
          key.parentColumns().stream()
              .map(name -> requireNonNull(table.column(name)).position())
              .toList();
      List<Row> parents = new ArrayList<>();
      for (Row child : touched.getOrDefault(key.child(), List.of())) {
        Value[] values = new Value[table.columns().size()];
        for (int at = 0; at < columns.size(); at++) {
          values[columns.get(at)] = child.values()[key.columns().get(at)];
        }
        parents.add(Row.of(values));
      }
      Index clustered = table.clusteredIndex();
      if (clustered != null && clustered.columns().equals(columns)) {
        parents.forEach(
            parent ->
                chosen.add(
                    start.row(
                        table.name(),
                        columns.stream().map(at -> parent.values()[at]).toArray(Value[]::new))));
      } else {
        addAround(table, parents, columns, chosen);
      }
    }
    return chosen;
  }

  /**
   * Adds, in the order of some columns, the rows that equal an anchor, and the first and last row
   * between each two.
   */
  private void addAround(Table table, List<Row> anchors, List<Integer> columns, Set<Row> chosen) {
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
      firsts.merge(place, row, (best, next) -> order.compare(next, best) < 0 ? next : best);
      lasts.merge(place, row, (best, next) -> order.compare(next, best) > 0 ? next : best);
    }
    chosen.addAll(firsts.values());
    chosen.addAll(lasts.values());
  }
}
