package dev.augur.predictor.unit;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Read;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The latest queries of a recording so far, by the rows that they saw and the values that they
 * asked for. Traffic about other rows therefore never pushes one out.
 */
final class Sightings {
  /** How many different queries are remembered for one row or value. */
  private static final int REMEMBERED = 8;

  /** A column and a value that it had to equal, or a table as a whole. */
  private record Condition(int test, TableName table, int column, String value) {}

  private static final int WHOLE_TABLE = -1;

  private final Parents parents = new Parents();
  private final Map<RowName, List<Sighting>> byRow = new HashMap<>();
  private final Map<RowName, List<Sighting>> byReference = new HashMap<>();
  private final Map<Condition, List<Sighting>> byCondition = new HashMap<>();
  private final Map<TableName, Set<Integer>> askedColumns = new HashMap<>();

  void add(Transaction transaction) {
    for (Step step : transaction.steps) {
      if (step.command() instanceof Command.Select select) {
        for (Read read : step.outcome().reads()) {
          remember(
              byRow,
              RowName.of(transaction.test, read.access().table(), read.row()),
              new Sighting(transaction, step, read.access(), read.row()));
        }
        for (TableAccess access : select.accesses()) {
          if (!access.conjuncts().isEmpty() || select.accesses().size() == 1) {
            addCondition(new Sighting(transaction, step, access, null));
          }
        }
      }
    }
  }

  void addCondition(Sighting sighting) {
    int test = sighting.transaction().test;
    Table table = sighting.access().table();
    Map<Integer, List<Expression>> equalities = sighting.access().equalities().values();
    if (equalities.isEmpty()) {
      remember(byCondition, new Condition(test, table.name(), WHOLE_TABLE, ""), sighting);
    }
    Evaluator literals = Evaluator.withoutStore(sighting.step().call().literals());
    equalities.forEach(
        (column, candidates) -> {
          askedColumns.computeIfAbsent(table.name(), unused -> new TreeSet<>()).add(column);
          Table parent =
              parents.of(table, table.columns().get(column), sighting.step().before().catalog());
          for (Expression candidate : candidates) {
            Value value = literals.evaluate(candidate);
            remember(byCondition, new Condition(test, table.name(), column, fold(value)), sighting);
            if (parent != null) {
              remember(byReference, new RowName(test, parent.name(), value.text()), sighting);
            }
          }
        });
  }

  private static String fold(Value value) {
    return value.text().toLowerCase(Locale.ROOT);
  }

  private static <K> void remember(Map<K, List<Sighting>> all, K key, Sighting sighting) {
    List<Sighting> latest = all.computeIfAbsent(key, unused -> new ArrayList<>(2));
    for (int at = 0; at < latest.size(); at++) {
      Sighting old = latest.get(at);
      if (old.access() == sighting.access()
          && old.transaction().session() == sighting.transaction().session()) {
        latest.remove(at);
        break;
      }
    }
    latest.add(sighting);
    if (latest.size() > REMEMBERED) {
      latest.remove(0);
    }
  }

  /** The queries that were shown the row. */
  List<Sighting> of(RowName row) {
    return byRow.getOrDefault(row, List.of());
  }

  /** The queries that asked for the rows which refer to this one. */
  List<Sighting> ofReferencesTo(RowName row) {
    return byReference.getOrDefault(row, List.of());
  }

  /** The queries that would have found this new row. */
  List<Sighting> thatMissed(int test, Table table, Row row) {
    List<Sighting> found =
        new ArrayList<>(
            byCondition.getOrDefault(
                new Condition(test, table.name(), WHOLE_TABLE, ""), List.of()));
    for (int column : askedColumns.getOrDefault(table.name(), Set.of())) {
      Condition condition = new Condition(test, table.name(), column, fold(row.values()[column]));
      found.addAll(byCondition.getOrDefault(condition, List.of()));
    }
    found.removeIf(sighting -> sighting.access().table() != table || !sighting.admits(row));
    return found;
  }

  /** The row itself, and the rows that it refers to. */
  List<RowName> subjectsOf(int test, Table table, Row row, Catalog catalog) {
    List<RowName> subjects = new ArrayList<>(List.of(RowName.of(test, table, row)));
    for (Column column : table.columns()) {
      Table parent = parents.of(table, column, catalog);
      Value key = row.values()[column.position()];
      if (parent != null && !key.isNull()) {
        subjects.add(new RowName(test, parent.name(), key.text()));
      }
    }
    return subjects;
  }
}
