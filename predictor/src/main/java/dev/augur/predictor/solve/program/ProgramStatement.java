package dev.augur.predictor.solve.program;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One statement of a window.
 *
 * @param number its place in {@link Program#statements}
 * @param call the recorded one, at the level to predict under
 */
public record ProgramStatement(int number, ProgramTransaction transaction, Step step, Call call) {
  public int unit() {
    return transaction.unit();
  }

  public Command command() {
    return call.command();
  }

  public Result recorded() {
    return step.outcome().result();
  }

  /** Whether the result is an error that the recording did not meet: a hazard, not a finding. */
  public boolean isNewError(Result result) {
    return result instanceof Result.Failed && !result.sameAs(recorded());
  }

  /** Whether it only steers or asks its session, and so answers as it did when recorded. */
  public boolean touchesNoTable() {
    return command().accesses().isEmpty();
  }

  /** What a command does alone on the state, with this statement's literals and settings. */
  public Outcome runOn(State state, Command command) {
    return new Store(state)
        .open(step.settings().withAutocommit(true))
        .execute(call.withCommand(command));
  }

  /**
   * The outcome's changes, and the rows that a plain UPDATE matched but left as they were. A
   * portable level counts those as written too, although InnoDB does not.
   */
  public List<Change> rowsMatched(Outcome outcome) {
    if (!(command() instanceof Command.Update update)
        || !(outcome.result() instanceof Result.Count)
        || update.accesses().size() > 1
        || update.rows().limit() != null
        || update.rows().where().stream().anyMatch(Expression::needsStore)) {
      return outcome.writes();
    }
    List<Change> changes = new ArrayList<>(outcome.writes());
    Set<RowId> changed = new HashSet<>();
    for (Change change : changes) {
      Row before = change.before();
      changed.add(RowId.of(change.table(), before == null ? change.row() : before));
    }
    for (Read read : outcome.reads()) {
      Row row = read.row();
      if (changed.add(RowId.of(read.access().table(), row))) {
        changes.add(
            new Change(
                read.access().table(),
                row,
                new Row(row.key(), row.values(), call.number()),
                update.assignments().stream().map(each -> each.target().column()).toList()));
      }
    }
    return changes;
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return number;
  }
}
