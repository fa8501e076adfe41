package dev.augur.predictor.solve.level;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Result;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.symbolic.SliceRow;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import dev.augur.predictor.solve.symbolic.SymbolicStatement;
import dev.augur.predictor.solve.symbolic.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The locks that are certain at InnoDB's levels. The store finds the rest, and {@link
 * RefusedSchedule} rules out the schedules that they prevent.
 */
final class CertainLocks {
  private final SymbolicRun run;
  private final Schedule schedule;
  private final Map<SliceRow, List<Lock>> locks = new LinkedHashMap<>();

  /** By the statements at which the two are released. */
  private final Map<List<ProgramStatement>, List<Clash>> clashes = new LinkedHashMap<>();

  /** A lock on one row, or on the place where it would be, from a statement until {@code until}. */
  private record Lock(
      ProgramStatement from, ProgramStatement until, Formula taken, boolean exclusive) {}

  /** Two locks that are never held at once. */
  private record Clash(Lock one, Lock other) {}

  CertainLocks(SymbolicRun run, Schedule schedule) {
    this.run = run;
    this.schedule = schedule;
  }

  void keepApart() {
    run.statements().forEach(this::lock);
    locks.values().forEach(this::keepApart);
    for (List<Clash> alike : clashes.values()) {
      for (Clash clash : alike) {
        run.constraints.forbid(
            clash.one.taken,
            clash.other.taken,
            schedule.before(clash.one.from, clash.other.until),
            schedule.before(clash.other.from, clash.one.until));
      }
    }
  }

  private void lock(SymbolicStatement symbolic) {
    run.deadline.check();
    ProgramStatement statement = symbolic.statement;
    for (Write write : symbolic.writes()) {
      locks
          .computeIfAbsent(write.row, unused -> new ArrayList<>())
          .add(new Lock(statement, releaseOf(write.statement), run.happens(write), true));
    }
    Query.Block block = blockOf(statement.command());
    if (block == null
        || !(block.from() instanceof TableAccess access)
        || statement.command().accesses().size() > 1
        || block.limit() != null
        || block.plan().firstRowSuffices()
        || block.where().stream().anyMatch(Expression::needsStore)
        || statement.recorded() instanceof Result.Failed
        || !InnoDbReading.locks(statement, access)) {
      return;
    }
    ProgramStatement until = releaseOf(statement);
    symbolic
        .views()
        .forEach(
            (row, view) -> {
              Formula matches = symbolic.matches(access, block.where(), row, view);
              if (matches != null && !matches.isFalse()) {
                boolean exclusive = access.lockMode() == LockMode.EXCLUSIVE;
                locks
                    .computeIfAbsent(row, unused -> new ArrayList<>())
                    .add(new Lock(statement, until, symbolic.runs.and(matches), exclusive));
              }
              for (Write write :
                  InnoDbReading.locksGaps(statement) ? run.writesOf(row) : List.<Write>of()) {
                Formula phantom =
                    write.statement.unit() == statement.unit()
                        ? null
                        : symbolic.matches(access, block.where(), row, write.after);
                if (phantom != null) {
                  keepApart(
                      new Lock(statement, until, symbolic.runs.and(phantom), false),
                      new Lock(
                          write.statement, releaseOf(write.statement), run.happens(write), true));
                }
              }
            });
  }

  /** A rollback to a savepoint may give up some locks, so none is certain after it. */
  private static ProgramStatement releaseOf(ProgramStatement locking) {
    for (ProgramStatement later : locking.transaction().statements()) {
      if (later.number() > locking.number() && later.command() instanceof Control.RollbackTo) {
        return later;
      }
    }
    return locking.transaction().last();
  }

  private static Query.@Nullable Block blockOf(Command command) {
    if (command instanceof Command.Select select) {
      return select.query() instanceof Query.Block block ? block : null;
    }
    if (command instanceof Command.Update update) {
      return update.rows();
    }
    return command instanceof Command.Delete delete ? delete.rows() : null;
  }

  private void keepApart(List<Lock> onRow) {
    List<Lock> first = new ArrayList<>();
    for (Lock lock : onRow) {
      if (first.stream()
          .noneMatch(
              held ->
                  held.until.equals(lock.until)
                      && held.taken.equals(lock.taken)
                      && held.exclusive == lock.exclusive)) {
        first.forEach(other -> keepApart(lock, other));
        first.add(lock);
      }
    }
  }

  private void keepApart(Lock one, Lock other) {
    if (one.from.unit() == other.from.unit() || !(one.exclusive || other.exclusive)) {
      return;
    }
    Clash clash =
        one.from.unit() < other.from.unit() ? new Clash(one, other) : new Clash(other, one);
    List<Clash> alike =
        clashes.computeIfAbsent(
            List.of(clash.one.until, clash.other.until), unused -> new ArrayList<>());
    for (Clash known : alike) {
      if (covers(known, clash)) {
        return;
      }
    }
    alike.removeIf(known -> covers(clash, known));
    alike.add(clash);
  }

  /** Transactions that wait for each other at their first rows need no constraint on later ones. */
  private boolean covers(Clash early, Clash late) {
    return covers(early.one, late.one) && covers(early.other, late.other);
  }

  private boolean covers(Lock early, Lock late) {
    return early.from.number() <= late.from.number()
        && (early.taken.equals(late.taken) || early.taken.equals(run.get(early.from).runs));
  }
}
