package dev.augur.predictor.infer;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.store.Read;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A bulk update, {@code SET v = CASE WHEN id = 1 THEN 5 WHEN id = 2 THEN 7 END}, assigns each
 * literal to one row.
 */
final class CaseArms {
  /** {@code WHEN column = key THEN value}. */
  record Arm(Expression.ColumnRef column, Expression.Literal key, Expression.Literal value) {}

  private CaseArms() {}

  static List<Arm> of(Assignment assignment) {
    List<Arm> arms = new ArrayList<>();
    if (assignment.value() instanceof Expression.Case choice) {
      for (int at = 0; at < choice.conditions().size(); at++) {
        if (choice.conditions().get(at) instanceof Expression.Comparison test
            && test.operator() == Operator.EQUAL
            && test.left() instanceof Expression.ColumnRef column
            && column.access() == assignment.target().access()
            && test.right() instanceof Expression.Literal key
            && choice.results().get(at) instanceof Expression.Literal value) {
          arms.add(new Arm(column, key, value));
        }
      }
    }
    return arms;
  }

  /** By the slot of an arm's value, the row that it was for. */
  static Map<Integer, Row> rowsBySlot(Step step) {
    Map<Integer, Row> rows = new HashMap<>();
    Map<Expression.ColumnRef, Map<String, Row>> matched = new HashMap<>();
    for (Assignment assignment :
        step.command() instanceof Command.Update update
            ? update.assignments()
            : List.<Assignment>of()) {
      for (Arm arm : of(assignment)) {
        Row row =
            matched
                .computeIfAbsent(arm.column, column -> byValue(step, column))
                .get(step.call().literals().get(arm.key.slot()).sql());
        if (row != null) {
          rows.put(arm.value.slot(), row);
        }
      }
    }
    return rows;
  }

  private static Map<String, Row> byValue(Step step, Expression.ColumnRef column) {
    Map<String, Row> rows = new HashMap<>();
    for (Read read : step.outcome().reads()) {
      if (read.access() == column.access()) {
        rows.putIfAbsent(read.row().values()[column.column().position()].sql(), read.row());
      }
    }
    return rows;
  }
}
