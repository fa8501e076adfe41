package dev.augur.predictor.unit;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request may use a second connection while a transaction of its first is open. A unit runs on
 * one, so the inner transaction is given a place that keeps the request's locks as they were.
 *
 * <ul>
 *   <li>One that only draws keys from a table of its own goes before the outer one.
 *   <li>One that locks or writes, while the outer one has only read, cuts that in two.
 *   <li>Any other runs inside the outer one, under its locks.
 * </ul>
 */
final class Overlaps {
  static final String ASSUMPTION =
      "What it sent on a second connection during a transaction is taken to run on the first.";

  private final SuppliedSteps supplied;
  private final List<Transaction> flat = new ArrayList<>();
  private final Set<Integer> drawing = new HashSet<>();
  private @Nullable Transaction outer;

  private Overlaps(SuppliedSteps supplied) {
    this.supplied = supplied;
  }

  /** One after another. The transactions are in order of start. */
  static List<Transaction> flattened(List<Transaction> transactions, SuppliedSteps supplied) {
    Overlaps overlaps = new Overlaps(supplied);
    transactions.forEach(overlaps::add);
    overlaps.continueWith(null);
    return overlaps.flat;
  }

  private void add(Transaction inner) {
    Transaction open = outer;
    int start = inner.firstOnTables().number();
    if (open == null
        || open.session() == inner.session()
        || !open.touchesTables()
        || open.last().number() < start) {
      continueWith(inner);
    } else if (inner.touchesTables() ? drawsKeys(inner, open) : drawing.contains(inner.session())) {
      drawing.add(inner.session());
      flat.add(inner);
    } else if (inner.has(Overlaps::locks)
        && !open.has(step -> step.number() < start && locks(step))) {
      flat.add(open.with(open.steps.stream().filter(step -> step.number() < start).toList()));
      flat.add(inner);
      outer = open.with(open.steps.stream().filter(step -> step.number() > start).toList());
    } else {
      List<Step> steps = new ArrayList<>(open.steps.subList(0, open.steps.size() - 1));
      inner.steps.forEach(step -> steps.add(supplied.insideTransaction(step)));
      steps.sort(Comparator.comparingInt(Step::number));
      steps.removeIf(
          step -> step.session() == inner.session() && step.command() instanceof Control);
      steps.add(open.last());
      outer = open.with(steps);
    }
  }

  private void continueWith(@Nullable Transaction next) {
    if (outer != null) {
      flat.add(outer);
    }
    outer = next;
    drawing.clear();
  }

  private static boolean locks(Step step) {
    return step.footprint().touchesTables()
        && !StandaloneSteps.isPlainRead(step, step.leavesOpen());
  }

  private static boolean drawsKeys(Transaction inner, Transaction outer) {
    List<TableName> table = inner.firstOnTables().footprint().reads();
    return table.size() == 1
        && inner.has(step -> step.command() instanceof Command.Update)
        && inner.has(
            step -> step.command() instanceof Command.Select || step.footprint().usesSession())
        && !inner.has(
            step ->
                step.footprint().touchesTables()
                    && !(locks(step) && step.footprint().reads().equals(table)))
        && !outer.has(step -> step.footprint().reads().containsAll(table));
  }
}
