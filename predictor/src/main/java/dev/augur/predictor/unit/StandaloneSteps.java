package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes a group's statements so that they run alone on a new session with autocommit on: it
 * supplies the BEGIN and COMMIT that were implicit, and leaves out what has no bearing on the data.
 */
final class StandaloneSteps {
  private final SuppliedSteps supplied;
  private final Predicate<Step> harmless;
  private final List<Step> steps = new ArrayList<>();
  private final List<String> assumptions = new ArrayList<>(0);
  private @Nullable Step tableLock;
  private boolean modelled = true;

  StandaloneSteps(Group group, SuppliedSteps supplied, Predicate<Step> harmless) {
    this.supplied = supplied;
    this.harmless = harmless;
    List<Transaction> parts = group.transactions();
    int from = 0;
    int to = parts.size();
    while (!parts.get(from).touchesTables()) {
      from++;
    }
    while (!parts.get(to - 1).touchesTables()
        && !parts.get(to - 1).has(StandaloneSteps::locksOrUnlocks)) {
      to--;
    }
    parts = parts.subList(from, to);
    addPreludes(parts);
    parts.forEach(this::add);
    Step last = parts.get(parts.size() - 1).last();
    if (tableLock != null) {
      steps.add(supplied.beside(last, "UNLOCK TABLES"));
    }
    if (!last.namedLocks().isEmpty()) {
      steps.add(supplied.beside(last, "DO RELEASE_ALL_LOCKS()"));
    }
  }

  List<Step> steps() {
    return List.copyOf(steps);
  }

  boolean isModelled() {
    return modelled;
  }

  List<String> assumptions() {
    return assumptions;
  }

  /** What the group's transactions need from before its start. */
  private void addPreludes(List<Transaction> parts) {
    int start = parts.get(0).first().number();
    Map<Integer, Step> earlier = new TreeMap<>();
    for (Transaction part : parts) {
      for (Step step : part.prelude) {
        if (step.number() < start) {
          earlier.put(step.number(), step);
          modelled &= part.dependence == null;
        }
      }
    }
    for (Step step : earlier.values()) {
      steps.add(step);
      tableLock = HeldLocks.tableLockAfter(step, tableLock);
    }
  }

  private void add(Transaction transaction) {
    modelled &= !transaction.hasGap;
    List<Step> body = transaction.steps;
    if (!transaction.explicit) {
      addStatement(transaction.first(), false);
      return;
    }
    if (!transaction.touchesTables()) {
      body.stream()
          .filter(StandaloneSteps::locksOrUnlocks)
          .forEach(step -> addStatement(step, false));
      return;
    }
    Step first = transaction.first();
    Step last = transaction.last();
    boolean savepoint = transaction.isInSandbox();
    if (first.command() instanceof Control.Begin && !losesSnapshot(transaction)) {
      steps.add(first);
      tableLock = null;
    } else if (tableLock == null) {
      // BEGIN would give up table locks, and they isolate the transaction anyway.
      String sql =
          losesSnapshot(transaction) ? "START TRANSACTION WITH CONSISTENT SNAPSHOT" : "BEGIN";
      steps.add(supplied.beside(transaction.firstOnTables(), sql));
    }
    boolean endsSavepoint =
        savepoint
            && (last.command() instanceof Control.Release
                || last.command() instanceof Control.RollbackTo);
    for (Step step : body.subList(savepoint ? 1 : 0, body.size() - (endsSavepoint ? 1 : 0))) {
      addStatement(step, true);
    }
    boolean plainEnd =
        last.command().equals(Control.Commit.PLAIN)
            || last.command().equals(Control.Rollback.PLAIN);
    steps.add(plainEnd ? last : supplied.beside(last, "COMMIT"));
  }

  /** Whether the read that took the transaction's snapshot is left out. */
  private static boolean losesSnapshot(Transaction transaction) {
    Step first = transaction.firstOnTables();
    return !first.isModelled() && isPlainRead(first, true);
  }

  private void addStatement(Step step, boolean inTransaction) {
    if (!step.isModelled()) {
      if (!isPlainRead(step, inTransaction)) {
        modelled = false;
        steps.add(step);
      } else if (!harmless.test(step)) {
        assume("A read that is not modelled is left out: " + step.bound().shape().normalized());
      }
    } else if (step.fidelity() != Step.Fidelity.REFUSED && bearsOnData(step)) {
      steps.add(step.leavesOpen() && !inTransaction ? step.outsideTransaction() : step);
      tableLock = HeldLocks.tableLockAfter(step, tableLock);
      if (step.fidelity() == Step.Fidelity.ASSUMED) {
        assume(
            "The rows that it did not see are taken to be right, although " + step.reason() + ".");
      }
    }
  }

  /** Whether leaving the step out takes no write and no lock away. */
  static boolean isPlainRead(Step step, boolean inTransaction) {
    boolean locksByLevel =
        inTransaction
            && step.footprint().touchesTables()
            && step.call().level() == IsolationLevel.SERIALIZABLE;
    return (step.command() instanceof Command.Select
            || step.command() instanceof Command.Unmodelled)
        && !step.writes()
        && !step.footprint().locks()
        && !locksByLevel;
  }

  private static boolean bearsOnData(Step step) {
    Command command = step.command();
    if (command instanceof Control.SetVariables set) {
      return set.assignments().stream().noneMatch(change -> change.variable().equals("autocommit"));
    }
    return step.footprint().touchesTables()
        || step.footprint().usesSession()
        || step.definesTemporary()
        || locksOrUnlocks(step)
        || command instanceof Control.Savepoint
        || command instanceof Control.RollbackTo
        || command instanceof Control.Release;
  }

  private static boolean locksOrUnlocks(Step step) {
    return step.footprint().locks()
        || step.command() instanceof Control.LockTables
        || step.command() instanceof Control.UnlockTables;
  }

  private void assume(String sentence) {
    if (!assumptions.contains(sentence)) {
      assumptions.add(sentence);
    }
  }
}
