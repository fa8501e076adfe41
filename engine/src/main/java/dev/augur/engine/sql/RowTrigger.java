package dev.augur.engine.sql;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Trigger;
import java.util.ArrayList;
import java.util.List;

/**
 * A trigger's body, bound. The slots of its literals are the row: first {@code NEW}, by column
 * position, and then {@code OLD}.
 */
public record RowTrigger(Trigger.Event event, boolean before, List<Step> body) {
  /** One thing that a trigger does. */
  public sealed interface Step {}

  /** An INSERT, REPLACE, UPDATE or DELETE. */
  public record Write(Command.Data statement) implements Step {}

  /** Gives a column of {@code NEW} the one output of a query without tables. */
  public record Assign(Column column, Command.Select value) implements Step {}

  /** Chooses by the one output of a query without tables. */
  public record Branch(Command.Select condition, List<Step> then, List<Step> otherwise)
      implements Step {}

  /** Makes the statement fail. */
  public record Signal(String message) implements Step {}

  /** Every step, those of both sides of each branch included. */
  List<Step> allSteps() {
    List<Step> all = new ArrayList<>();
    collect(body, all);
    return all;
  }

  private static void collect(List<Step> steps, List<Step> all) {
    for (Step step : steps) {
      all.add(step);
      if (step instanceof Branch branch) {
        collect(branch.then(), all);
        collect(branch.otherwise(), all);
      }
    }
  }
}
