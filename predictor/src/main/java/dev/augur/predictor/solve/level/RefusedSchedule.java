package dev.augur.predictor.solve.level;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.rerun.Footprint;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Generalizes a schedule at which the store made a statement wait or fail. */
public final class RefusedSchedule {
  private final SymbolicRun run;
  private final Program program;
  private final Schedule schedule;

  public RefusedSchedule(SymbolicRun run, Schedule schedule) {
    this.run = run;
    this.schedule = schedule;
    program = run.program;
  }

  /**
   * Holds of the schedules that reach a statement with its tables and their locks in the same state
   * as this one does. Statements are literal, so what happens to other tables does not matter.
   *
   * @param ran those of {@code order}, up to {@code stuck}, that strict mode did not leave out
   */
  public Formula leadsTo(
      ProgramStatement stuck, List<ProgramStatement> order, Set<ProgramStatement> ran) {
    Set<ProgramStatement> relevant = affecting(stuck);
    Set<ProgramStatement> closes = new HashSet<>();
    for (ProgramTransaction transaction : program.transactions()) {
      // A unit gives up its named locks at its end, even if the statement there is left out.
      if (program.endsUnit(transaction)
          && relevant.stream()
              .anyMatch(each -> each.unit() == transaction.unit() && isNamedLock(each))) {
        closes.add(transaction.last());
        relevant.add(transaction.last());
      }
    }
    List<Formula> same = new ArrayList<>();
    ProgramStatement previous = null;
    for (ProgramStatement statement : order.subList(0, order.indexOf(stuck) + 1)) {
      if ((ran.contains(statement) || closes.contains(statement)) && relevant.remove(statement)) {
        same.add(run.get(statement).runs.iff(Formula.of(ran.contains(statement))));
        same.add(previous == null ? Formula.TRUE : schedule.before(previous, statement));
        previous = statement;
      }
    }
    for (ProgramStatement absent : relevant) {
      Formula happens =
          closes.contains(absent) ? run.included(absent.unit()) : run.get(absent).runs;
      same.add(happens.implies(schedule.before(stuck, absent)));
    }
    return Formula.all(same);
  }

  private static boolean isNamedLock(ProgramStatement statement) {
    Footprint footprint = statement.step().footprint();
    return (footprint.usesSession() && (footprint.locks() || statement.touchesNoTable()))
        || statement.command() instanceof Control.LockTables
        || statement.command() instanceof Control.UnlockTables;
  }

  /** The statements on the same tables, or on tables that those write or lock as well. */
  private Set<ProgramStatement> affecting(ProgramStatement stuck) {
    Set<TableName> tables = new HashSet<>(stuck.step().footprint().reads());
    Set<ProgramStatement> affecting = new LinkedHashSet<>(List.of(stuck));
    for (int size = 0; size < affecting.size(); ) {
      size = affecting.size();
      for (ProgramStatement statement : program.statements()) {
        Footprint footprint = statement.step().footprint();
        boolean holds =
            statement.command().accesses().stream()
                .anyMatch(access -> InnoDbReading.locks(statement, access));
        // An open snapshot keeps deleted rows in the indexes, where they can be locked.
        boolean reads = !Collections.disjoint(tables, footprint.reads());
        if (reads || isNamedLock(statement)) {
          affecting.add(statement);
          tables.addAll(holds ? footprint.reads() : List.of());
          for (ProgramStatement control : statement.transaction().statements()) {
            if (control.command() instanceof Control && control.number() > statement.number()) {
              affecting.add(control);
            }
          }
        }
      }
    }
    return affecting;
  }
}
