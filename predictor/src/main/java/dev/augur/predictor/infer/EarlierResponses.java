package dev.augur.predictor.infer;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a unit has been told so far, indexed by the column that each value came from. */
final class EarlierResponses {
  /** An application works from the last few results that show a column. */
  static final int REMEMBERED = 64;

  private final Catalog catalog;
  private final Inference inference;
  private final Map<TableName, List<Listing>> byParent = new HashMap<>();
  private final Map<ColumnName, List<Listing>> byColumn = new HashMap<>();
  private final Map<ColumnName, List<Listing>> byJoin = new HashMap<>();
  private final List<Listing> results = new ArrayList<>();
  private final List<Listing> lookedUp = new ArrayList<>();
  private final Map<String, List<NewKey>> keys = new HashMap<>();
  private final Map<String, Flow> distinctive = new HashMap<>();
  private final Map<TableName, Flow> counts = new HashMap<>();
  private final List<Draw> draws = new ArrayList<>(0);
  private final Map<String, Map<Table, Flow>> derivedKeys = new HashMap<>(0);
  private final Map<Step, Map<Integer, Row>> arms = new HashMap<>(0);
  private final Set<List<String>> untold = new HashSet<>(0);
  private final List<Step> steps;
  private @Nullable Map<Table, List<Change>> updates;
  private int added;
  private int scannedForDistinctive;

  private record ColumnName(TableName table, int position) {}

  /** A key that the server generated for a row of {@code table}. */
  record NewKey(int step, int ordinal, Table table) {}

  /** A counter that one of the unit's steps advanced. */
  record Draw(int step, Advance advance) {}

  EarlierResponses(Unit unit, Inference inference) {
    this.inference = inference;
    catalog = unit.before().catalog();
    steps = unit.steps();
  }

  @Nullable Table parentOf(Table child, Column column) {
    return inference.parentOf(child, column, catalog);
  }

  List<LiteralUse> literalUses(Step step) {
    return inference.literalUses(step);
  }

  boolean isReferredTo(Table table) {
    return inference.isReferredTo(table, catalog);
  }

  /** Notes that the unit sent a reference which no response had given it. */
  void addUntold(Column column, Value value) {
    untold.add(List.of(column.name(), Listing.spelling(value)));
  }

  /** Whether it did so for a column of this name, in any table. */
  boolean wasSentUntold(Column column, Value value) {
    return untold.contains(List.of(column.name(), Listing.spelling(value)));
  }

  /** Takes in the response of the unit's next step. */
  void addNext(List<Origin> origins) {
    int step = added++;
    Outcome outcome = steps.get(step).outcome();
    if (outcome.result() instanceof Result.Rows rows && !rows.rows().isEmpty()) {
      List<JoinPartner.Pair> joined = inference.joinedColumns(steps.get(step));
      Map<TableAccess, Listing.SameRows> sameRows = new HashMap<>();
      for (Origin origin : origins) {
        Table table = origin.column().access().table();
        Column column = origin.column().column();
        Listing listing =
            new Listing(
                step,
                origin,
                origins,
                steps,
                sameRows.computeIfAbsent(
                    origin.column().access(), unused -> new Listing.SameRows()));
        if (origin.output() == origins.get(0).output()) {
          addLatest(results, listing);
        }
        remember(byColumn, new ColumnName(table.name(), column.position()), listing);
        for (JoinPartner.Pair pair : joined) {
          if (pair.one().access() == origin.column().access()
              && pair.one().column().position() == column.position()) {
            remember(
                byJoin,
                new ColumnName(
                    pair.other().access().table().name(), pair.other().column().position()),
                listing);
          }
        }
        Table parent = parentOf(table, column);
        if (parent != null) {
          remember(byParent, parent.name(), listing);
        }
        if (rows.rows().size() == 1
            && !origin.aggregated()
            && NextInSeries.isQuantity(origin.column())
            && !References.holdsKeys(origin.column())
            && !listing.value(0).isNull()) {
          addLatest(lookedUp, listing);
        }
      }
    }
    if (outcome.result() instanceof Result.Rows rows
        && rows.rows().size() == 1
        && rows.outputs().get(0).expression() instanceof Expression.AggregateCall call
        && call.name().equals("COUNT")) {
      steps
          .get(step)
          .command()
          .accesses()
          .forEach(
              access ->
                  counts.put(
                      access.table().name(),
                      new Flow(0, step, new Flow.Shown(rows, 0, 0, List.of(), false), null)));
    }
    for (Advance advance : Advance.allOf(outcome)) {
      addLatest(draws, new Draw(step, advance));
    }
    List<Change> inserted = Flow.Key.insertions(outcome);
    for (int ordinal = 0; ordinal < inserted.size(); ordinal++) {
      Change insertion = inserted.get(ordinal);
      keys.computeIfAbsent(Listing.spelling(Flow.Key.keyOf(insertion)), unused -> new ArrayList<>())
          .add(0, new NewKey(step, ordinal, insertion.table()));
    }
  }

  private static <K, T> void remember(Map<K, List<T>> latest, K key, T next) {
    addLatest(latest.computeIfAbsent(key, unused -> new ArrayList<>(2)), next);
  }

  private static <T> void addLatest(List<T> latest, T next) {
    latest.add(0, next);
    if (latest.size() > REMEMBERED) {
      latest.remove(REMEMBERED);
    }
  }

  /** The results that show the column, latest first. */
  List<Listing> showing(Table table, Column column) {
    return byColumn.getOrDefault(new ColumnName(table.name(), column.position()), List.of());
  }

  /** The results that show a column which their query equates with this one, latest first. */
  List<Listing> joinedTo(Table table, Column column) {
    return byJoin.getOrDefault(new ColumnName(table.name(), column.position()), List.of());
  }

  /** The results that show a reference to the table, latest first. */
  List<Listing> pointingTo(Table parent) {
    return byParent.getOrDefault(parent.name(), List.of());
  }

  /** The first output of each result that shows a column, latest first. */
  List<Listing> results() {
    return results;
  }

  /** Whether the unit has written this version of a row. */
  boolean isOwn(Row row) {
    return steps.stream().anyMatch(step -> step.number() == row.writer());
  }

  /** The quantities in results of one row, latest first. */
  List<Listing> lookedUpNumbers() {
    return lookedUp;
  }

  /** The last changes to the table's rows that the unit makes, earlier or later. */
  List<Change> updatesOf(Table table) {
    if (updates == null) {
      updates = new HashMap<>();
      for (Step step : steps) {
        for (Change change : step.outcome().writes()) {
          if (change.before() != null && change.after() != null) {
            remember(updates, change.table(), change);
          }
        }
      }
    }
    return updates.getOrDefault(table, List.of());
  }

  /** A flow from the latest count of the table's rows. */
  @Nullable Flow countOf(Table table) {
    return counts.get(table.name());
  }

  /** A flow from an equal total, among the totals that the unit has asked for last of all. */
  @Nullable Flow aggregateJustGiven(int slot, Value value) {
    for (int step = added - 1; step >= Math.max(0, added - REMEMBERED); step--) {
      if (!steps.get(step).footprint().touchesTables()) {
        continue;
      }
      if (!(steps.get(step).outcome().result() instanceof Result.Rows rows)
          || rows.rows().size() != 1
          || !rows.outputs()
              .get(0)
              .expression()
              .contains(Expression.AggregateCall.class::isInstance)) {
        return null;
      }
      for (int output = 0; output < rows.outputs().size(); output++) {
        if (Listing.spelling(rows.rows().get(0)[output]).equals(Listing.spelling(value))) {
          return new Flow(slot, step, new Flow.Shown(rows, 0, output, List.of(), false), null);
        }
      }
    }
    return null;
  }

  /** Latest first. */
  List<Draw> draws() {
    return draws;
  }

  /** Notes that a flow gave the key of a new row. */
  void addDerivedKey(Table table, Value key, Flow flow) {
    derivedKeys
        .computeIfAbsent(Listing.spelling(key), unused -> new LinkedHashMap<>(2))
        .put(table, flow);
  }

  /** For each table, the flow that gave this key to a new row of it. */
  Map<Table, Flow> derivedKeysEqualTo(Value value) {
    return derivedKeys.isEmpty()
        ? Map.of()
        : derivedKeys.getOrDefault(Listing.spelling(value), Map.of());
  }

  boolean hasDerivedKey(Table table, long key) {
    return derivedKeysEqualTo(Value.of(key)).containsKey(table);
  }

  /** The generated keys that equal the value, latest first. */
  List<NewKey> keysEqualTo(Value value) {
    return keys.isEmpty() ? List.of() : keys.getOrDefault(Listing.spelling(value), List.of());
  }

  /** A flow from the latest cell of any result that holds this distinctive value. */
  @Nullable Flow anyCellEqualTo(int slot, Value value) {
    for (; scannedForDistinctive < added; scannedForDistinctive++) {
      if (steps.get(scannedForDistinctive).outcome().result() instanceof Result.Rows rows) {
        for (int row = 0; row < rows.rows().size(); row++) {
          Value[] cells = rows.rows().get(row);
          for (int output = 0; output < cells.length; output++) {
            if (DistinctiveValue.isDistinctive(cells[output])) {
              distinctive.put(
                  Listing.spelling(cells[output]),
                  new Flow(
                      0,
                      scannedForDistinctive,
                      new Flow.Shown(rows, row, output, List.of(), false),
                      null));
            }
          }
        }
      }
    }
    Flow found = distinctive.get(Listing.spelling(value));
    return found == null ? null : new Flow(slot, found.step(), found.source(), null);
  }

  /** See {@link CaseArms#rowsBySlot}. */
  Map<Integer, Row> rowsOfArms(Step step) {
    return arms.computeIfAbsent(step, CaseArms::rowsBySlot);
  }
}
