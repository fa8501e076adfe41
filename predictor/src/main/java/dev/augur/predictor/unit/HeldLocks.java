package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.rerun.Step;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A named lock or a table lock outlives transactions. Each transaction that runs under one gets the
 * statement that took it as a prelude, or else it would seem to run unprotected.
 */
final class HeldLocks {
  private HeldLocks() {}

  static void addPreludes(Connection connection) {
    Map<String, Step> named = new LinkedHashMap<>();
    Step tables = null;
    List<Step> held = List.of();
    for (Transaction transaction : connection.transactions) {
      transaction.prelude = held;
      for (Step step : transaction.steps) {
        Step tablesAfter = tableLockAfter(step, tables);
        if (tablesAfter != tables || !step.namedLocks().equals(named.keySet())) {
          tables = tablesAfter;
          named.keySet().retainAll(step.namedLocks());
          new TreeSet<>(step.namedLocks()).forEach(name -> named.putIfAbsent(name, step));
          Set<Step> takers = new LinkedHashSet<>(named.values());
          if (tables != null) {
            takers.add(tables);
          }
          held = List.copyOf(takers);
        }
      }
    }
  }

  /** The LOCK TABLES that is in force after the step. */
  static @Nullable Step tableLockAfter(Step step, @Nullable Step before) {
    Command command = step.command();
    if (step.fidelity() == Step.Fidelity.REFUSED) {
      return before;
    }
    if (command instanceof Control.LockTables) {
      return step;
    }
    return command instanceof Control.UnlockTables || command instanceof Control.Begin
        ? null
        : before;
  }
}
