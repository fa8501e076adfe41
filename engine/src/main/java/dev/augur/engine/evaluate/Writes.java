package dev.augur.engine.evaluate;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the rows of an {@code UPDATE} or {@code DELETE}, and applies assignments to them. */
final class Writes {
  static final Assigner NO_ASSIGNMENTS =
      (table, column, value, source) -> {
        throw new IllegalStateException("nothing assigns to " + column.name());
      };

  private Writes() {}

  static void targets(
      Evaluation run,
      Query.Block rows,
      List<TableAccess> accesses,
      List<Assignment> assignments,
      Assigner assigner,
      Consumer<Target> receiver) {
    // A join may meet a row many times, but only the first counts.
    Set<List<Object>> seen = rows.plan().steps().size() > 1 ? new HashSet<>() : null;
    Blocks.visit(
        run,
        rows,
        false,
        () -> {
          List<TableAccess> fresh = seen == null ? accesses : unseen(run, accesses, seen);
          assign(run, fresh, assignments, assigner).forEach(receiver);
          return true;
        });
  }

  private static List<TableAccess> unseen(
      Evaluation run, List<TableAccess> accesses, Set<List<Object>> seen) {
    List<TableAccess> unseen = new ArrayList<>();
    for (TableAccess access : accesses) {
      Row row = run.row(access.id());
      if (row != null && seen.add(List.of(access, Arrays.asList(row.key())))) {
        unseen.add(access);
      }
    }
    return unseen;
  }

  /** Each assignment sees the earlier ones to its own table, as the column stores them. */
  static List<Target> assign(
      Evaluation run, List<TableAccess> accesses, List<Assignment> assignments, Assigner assigner) {
    List<Target> targets = new ArrayList<>(accesses.size());
    for (TableAccess access : accesses) {
      Row row = Objects.requireNonNull(run.row(access.id()));
      Value[] values = assignments.isEmpty() ? row.values() : row.values().clone();
      List<Column> assigned = new ArrayList<>(assignments.size());
      run.setRow(access.id(), new Row(row.key(), values, row.writer()));
      for (Assignment assignment : assignments) {
        if (assignment.target().access() == access) {
          Column column = assignment.target().column();
          Expression value = assignment.value();
          values[column.position()] =
              assigner.stored(
                  access.table(),
                  column,
                  value instanceof Expression.Default ? null : run.evaluate(value),
                  value.type());
          assigned.add(column);
        }
      }
      run.setRow(access.id(), row);
      targets.add(new Target(access, row, values, assigned));
    }
    return targets;
  }
}
