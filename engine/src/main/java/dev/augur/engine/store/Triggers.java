package dev.augur.engine.store;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Trigger;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.RowTrigger;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs the triggers of one row's change, as a part of the statement that makes it. */
final class Triggers {
  private final RunningStatement statement;
  private final Evaluator evaluator;
  private final Trigger.Event event;
  private final List<RowTrigger> triggers;
  private final Value[] before;
  private final Value[] after;
  private final List<Column> assigned = new ArrayList<>(0);

  /**
   * Prepares for one row. An inserted or deleted one is given as both versions.
   *
   * @param after the values that {@code SET NEW} changes in place
   */
  Triggers(
      RunningStatement statement,
      Evaluator evaluator,
      TableAccess access,
      Trigger.Event event,
      Value[] before,
      Value[] after) {
    this.statement = statement;
    this.evaluator = evaluator;
    this.event = event;
    triggers = access.triggers().triggers();
    this.before = before;
    this.after = after;
  }

  /**
   * Returns the columns that were assigned, any of which may now hold a NULL that it cannot keep.
   */
  List<Column> fireBefore() {
    fire(true);
    return assigned;
  }

  void fireAfter() {
    fire(false);
  }

  private void fire(boolean early) {
    for (RowTrigger trigger : triggers) {
      if (trigger.event() == event && trigger.before() == early) {
        run(trigger.body());
      }
    }
  }

  private void run(List<RowTrigger.Step> steps) {
    for (RowTrigger.Step step : steps) {
      if (step instanceof RowTrigger.Write write) {
        statement.runNested(write.statement(), () -> write(write.statement()));
      } else if (step instanceof RowTrigger.Assign assign) {
        Column column = assign.column();
        after[column.position()] =
            column
                .type()
                .assign(
                    Columns.inServerZone(
                        column, value(assign.value()), statement.settings.dialect()),
                    assign.value().outputs().get(0).type(),
                    statement.settings.dialect());
        assigned.add(column);
      } else if (step instanceof RowTrigger.Branch branch) {
        Value condition = value(branch.condition());
        run(!condition.isNull() && condition.isTrue() ? branch.then() : branch.otherwise());
      } else {
        throw Errors.signalled(((RowTrigger.Signal) step).message());
      }
    }
  }

  private void write(Command.Data command) {
    if (command instanceof Command.Insert insert) {
      new Inserts(statement, onRow(), insert).run();
    } else if (command instanceof Command.Update update) {
      Updates.update(statement, onRow(), update);
    } else {
      Updates.delete(statement, onRow(), (Command.Delete) command);
    }
  }

  private Value value(Command.Select query) {
    Value[] value = new Value[1];
    statement.runNested(
        query, () -> value[0] = onRow().evaluate(query.outputs().get(0).expression()));
    return value[0];
  }

  private Evaluator onRow() {
    Value[] row = Arrays.copyOf(after, 2 * after.length);
    System.arraycopy(before, 0, row, after.length, before.length);
    return evaluator.nested(Arrays.asList(row));
  }
}
