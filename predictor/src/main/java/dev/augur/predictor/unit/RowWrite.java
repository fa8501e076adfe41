package dev.augur.predictor.unit;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Read;
import dev.augur.engine.value.SqlType;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * One row that a statement inserts, updates or deletes itself.
 *
 * @param row as the statement found it, or as it inserted it
 * @param columns those that it replaces
 * @param computed those of them that get a quantity which the application worked out
 */
record RowWrite(
    Step step, Table table, Row row, boolean inserts, List<Column> columns, List<Column> computed) {
  /** An update that leaves a row as it was counts too: in a race it would not. */
  static List<RowWrite> allOf(Step step) {
    List<RowWrite> writes = new ArrayList<>();
    if (!step.writes() || !(step.command() instanceof Command.Data data)) {
      return writes;
    }
    for (TableAccess target : data.targets()) {
      Table table = target.table();
      List<Column> assigned = new ArrayList<>();
      List<Column> computed = new ArrayList<>(0);
      for (Assignment each :
          data instanceof Command.Update update ? update.assignments() : List.<Assignment>of()) {
        if (each.target().access() == target) {
          assigned.add(each.target().column());
          if (isComputed(each)) {
            computed.add(each.target().column());
          }
        }
      }
      List<Column> columns = assigned.isEmpty() ? table.columns() : assigned;
      for (Read read : step.outcome().reads()) {
        if (read.access() == target) {
          writes.add(new RowWrite(step, table, read.row(), false, columns, computed));
        }
      }
      for (Change change : step.outcome().writes()) {
        if (change.before() == null && change.table() == table) {
          writes.add(new RowWrite(step, table, change.row(), true, columns, computed));
        }
      }
    }
    return writes;
  }

  private static boolean isComputed(Assignment assignment) {
    return assignment.target().column().type().isNumeric()
        && assignment.target().column().type().kind() != SqlType.Kind.TINYINT
        && !assignment.value().contains(part -> part instanceof Expression.ColumnRef)
        && assignment
            .value()
            .contains(
                part -> part instanceof Expression.Literal || part instanceof Expression.Variable);
  }
}
