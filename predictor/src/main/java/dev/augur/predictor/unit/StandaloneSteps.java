package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private final boolean literal;
  private final List<Step> steps = new ArrayList<>();
  private final Set<String> assumptions = new LinkedHashSet<>(0);
  private @Nullable Step tableLock;
  private boolean modelled = true;

  /** What the statements that are not modelled take with them from the current transaction. */
  private Removal removal = new Removal();

  /** A {@code literal} unit is whole or not searched: nothing but a plain read is taken from it. */
  StandaloneSteps(Group group, SuppliedSteps supplied, Predicate<Step> harmless, boolean literal) {
    this.supplied = supplied;
    this.harmless = harmless;
    this.literal = literal;
    List<Transaction> recorded = group.transactions();
    List<Transaction> parts =
        recorded.size() == 1 ? recorded : Overlaps.flattened(recorded, supplied);
    if (!parts.equals(recorded)) {
      assumptions.add(Overlaps.ASSUMPTION);
    }
    int from = 0;
    int to = parts.size();
    while (!matters(parts.get(from))) {
      from++;
    }
    while (!matters(parts.get(to - 1))) {
      to--;
    }
    parts = parts.subList(from, to);
    addPreludes(parts);
    parts.forEach(this::add);
    Step last = parts.get(parts.size() - 1).last();
    if (tableLock != null) {
      steps.add(supplied.beside(last, "UNLOCK TABLES"));
    }
    if (holdsNamedLocks(parts)) {
      steps.add(supplied.beside(last, "DO RELEASE_ALL_LOCKS()"));
    }
  }

  private static boolean matters(Transaction part) {
    return part.touchesTables() || part.has(StandaloneSteps::locksOrUnlocks);
  }

  private static boolean holdsNamedLocks(List<Transaction> parts) {
    Map<Integer, Step> last = new HashMap<>();
    parts.forEach(part -> last.put(part.session(), part.last()));
    return last.values().stream().anyMatch(step -> !step.namedLocks().isEmpty());
  }

  List<Step> steps() {
    return List.copyOf(steps);
  }

  boolean isModelled() {
    return modelled;
  }

  List<String> assumptions() {
    return new ArrayList<>(assumptions);
  }

  /** What the group's transactions need from before its start. */
  private void addPreludes(List<Transaction> parts) {
    int start = parts.stream().mapToInt(part -> part.first().number()).min().orElseThrow();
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
    removal = new Removal();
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
    // In a sandbox, a savepoint or a marker stands where BEGIN would.
    for (Step step :
        body.subList(savepoint && !first.footprint().touchesTables() ? 1 : 0, body.size())) {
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
      addUnmodelled(step, inTransaction);
    } else if (removal.takes(step)) {
      assumptions.add("What a statement that is not modelled could affect is left out.");
    } else if (step.fidelity() != Step.Fidelity.REFUSED && bearsOnData(step)) {
      steps.add(step.leavesOpen() && !inTransaction ? step.outsideTransaction() : step);
      tableLock = HeldLocks.tableLockAfter(step, tableLock);
      if (step.fidelity() == Step.Fidelity.ASSUMED) {
        assumptions.add(
            "The rows that it did not see are taken to be right, although " + step.reason() + ".");
      }
    }
  }

  private void addUnmodelled(Step step, boolean inTransaction) {
    String shape = step.bound().shape().normalized();
    if (isPlainRead(step, inTransaction)) {
      if (!harmless.test(step)) {
        assumptions.add("A read that is not modelled is left out: " + shape);
      }
    } else if (Omissions.isLockQuery(step) && step.command() instanceof Command.Select) {
      // Its answer may differ, as the clock in it does. Its lock is the same.
      steps.add(step.leavesOpen() && !inTransaction ? step.outsideTransaction() : step);
    } else if (literal && !Omissions.isLockQuery(step)) {
      modelled = false;
      steps.add(step);
    } else {
      removal.add(step);
      assumptions.add("A statement that is not modelled is left out, with its locks: " + shape);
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
    return step.footprint().touchesTables()
        || bearsOnSession(step)
        || command instanceof Control.Savepoint
        || command instanceof Control.RollbackTo
        || command instanceof Control.Release;
  }

  /** Whether later transactions of its connection may feel it. */
  static boolean bearsOnSession(Step step) {
    if (step.command() instanceof Control.SetVariables set) {
      return set.assignments().stream().noneMatch(change -> change.variable().equals("autocommit"));
    }
    return step.footprint().usesSession() || step.definesTemporary() || locksOrUnlocks(step);
  }

  private static boolean locksOrUnlocks(Step step) {
    return step.footprint().locks()
        || step.command() instanceof Control.LockTables
        || step.command() instanceof Control.UnlockTables;
  }
}
