package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fingerprints;
import dev.augur.predictor.result.UnmodelledShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides which of the statements that are not modelled might matter, and lists those by shape. */
final class Omissions {
  private static final class Tally {
    final Step first;
    final String reason;
    long count;

    Tally(Step first, String reason) {
      this.first = first;
      this.reason = reason;
    }
  }

  private final Set<TableName> written = new HashSet<>();
  private final Set<TableName> used = new HashSet<>();

  /** The candidates are the transactions that units are made of. */
  Omissions(List<Transaction> candidates) {
    for (Transaction transaction : candidates) {
      used.addAll(transaction.tables());
      if (!written.containsAll(transaction.tables())) {
        transaction.steps.forEach(step -> written.addAll(step.footprint().writes()));
      }
    }
  }

  /** Whether a plain read that is not modelled reads only tables that no unit writes. */
  boolean isHarmless(Step step) {
    return !step.footprint().usesSession()
        && Collections.disjoint(written, step.footprint().reads());
  }

  /** Whether it takes or frees a named lock, and no more. Without it a unit only has more races. */
  static boolean isLockQuery(Step step) {
    return step.footprint().locks() && !step.footprint().touchesTables();
  }

  List<UnmodelledShape> shapes(List<Transaction> transactions, List<Unit> units) {
    Map<String, Tally> tallies = new LinkedHashMap<>();
    for (Transaction transaction : transactions) {
      for (Step step : transaction.isModelled() ? List.<Step>of() : transaction.steps) {
        if (!step.isModelled() && matters(step, transaction)) {
          count(step, requireNonNull(step.reason()), tallies);
        }
      }
    }
    Set<Step> stranded = new HashSet<>();
    units.stream().filter(unit -> !unit.modelled()).forEach(unit -> stranded.addAll(unit.steps()));
    for (Transaction transaction : stranded.isEmpty() ? List.<Transaction>of() : transactions) {
      if (transaction.dependence != null && stranded.contains(transaction.firstOnTables())) {
        count(transaction.firstOnTables(), transaction.dependence, tallies);
      }
    }
    List<UnmodelledShape> shapes = new ArrayList<>();
    tallies.forEach(
        (shape, tally) ->
            shapes.add(
                new UnmodelledShape(
                    Fingerprints.of(shape),
                    shape,
                    tally.reason,
                    tally.count,
                    tally.first.footprint().reads().stream().map(TableName::name).toList())));
    shapes.sort(Comparator.comparingLong(UnmodelledShape::count).reversed());
    return List.copyOf(shapes);
  }

  private boolean matters(Step step, Transaction transaction) {
    if (transaction.isUndone() || isLockQuery(step)) {
      return false;
    }
    if (transaction.isTestsOwn()) {
      return !Collections.disjoint(used, step.footprint().writes());
    }
    if (step.command() instanceof Control) {
      return transaction.writes() || step.command() instanceof Control.LockTables;
    }
    return !StandaloneSteps.isPlainRead(step, transaction.explicit) || !isHarmless(step);
  }

  private static void count(Step step, String reason, Map<String, Tally> tallies) {
    String shape = step.bound().shape().normalized();
    tallies.computeIfAbsent(shape, unused -> new Tally(step, reason)).count++;
  }
}
