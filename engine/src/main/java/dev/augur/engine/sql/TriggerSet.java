package dev.augur.engine.sql;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Trigger;
import java.util.ArrayList;
import java.util.List;

/**
 * The triggers that a write to one table fires.
 *
 * @param triggers in the order in which they fire
 * @param statements every query and write that they may run, through further triggers too
 * @param setOnInsert the columns that they may assign in a row that is inserted
 * @param setOnUpdate the columns that they may assign in a row that is updated
 */
public record TriggerSet(
    List<RowTrigger> triggers,
    List<Command.Data> statements,
    List<Column> setOnInsert,
    List<Column> setOnUpdate) {
  public static final TriggerSet NONE = of(List.of());

  public static TriggerSet of(List<RowTrigger> triggers) {
    List<Command.Data> statements = new ArrayList<>();
    List<Column> setOnInsert = new ArrayList<>();
    List<Column> setOnUpdate = new ArrayList<>();
    for (RowTrigger trigger : triggers) {
      for (RowTrigger.Step step : trigger.allSteps()) {
        if (step instanceof RowTrigger.Write write) {
          statements.add(write.statement());
          statements.addAll(write.statement().triggers().statements());
        } else if (step instanceof RowTrigger.Branch branch) {
          statements.add(branch.condition());
        } else if (step instanceof RowTrigger.Assign assign) {
          statements.add(assign.value());
          (trigger.event() == Trigger.Event.INSERT ? setOnInsert : setOnUpdate)
              .add(assign.column());
        }
      }
    }
    return new TriggerSet(
        List.copyOf(triggers),
        List.copyOf(statements),
        List.copyOf(setOnInsert),
        List.copyOf(setOnUpdate));
  }

  public boolean isEmpty() {
    return triggers.isEmpty();
  }
}
