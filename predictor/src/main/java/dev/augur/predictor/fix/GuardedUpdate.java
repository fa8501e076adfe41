package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code UPDATE ... WHERE id = 1}, or such a DELETE, becomes {@code ... WHERE id = 1 AND balance =
 * 100}, with the value that was read.
 */
final class GuardedUpdate implements Remedy {
  @Override
  public List<Proposal> propose(Defect defect) {
    List<Guard> guards = new ArrayList<>();
    for (StaleRead read : defect.reads()) {
      read.writeOfSameRow()
          .ifPresent(
              write -> {
                List<Column> named = RowKeys.fixedBy(write.command().accesses().get(0));
                List<Column> columns =
                    read.columns().stream()
                        .filter(
                            column ->
                                !named.contains(column) && isComparable(column, read.columns()))
                        .limit(3)
                        .toList();
                guards.add(new Guard(read, write, step -> asRead(step, columns)));
              });
    }
    return Guard.propose(
        Fix.Kind.GUARDED_UPDATE,
        "Write only if the row still holds what was read, and check that a row matched.",
        guards);
  }

  /**
   * Floating point does not survive the round trip, and a timestamp that changes along with the
   * data adds nothing.
   */
  private static boolean isComparable(Column column, List<Column> changed) {
    boolean incidental =
        column.type().isTemporal()
            && changed.stream().anyMatch(other -> !other.type().isTemporal());
    return column.type().family() != SqlType.Family.REAL
        && column.type().kind() != SqlType.Kind.JSON
        && !incidental;
  }

  private static List<String> asRead(Step write, List<Column> columns) {
    Value[] values = requireNonNull(StaleRead.onlyRowOf(write)).values();
    return columns.stream()
        .map(
            column ->
                Quoting.name(column.name())
                    + (values[column.position()].isNull()
                        ? " IS NULL"
                        : " = " + values[column.position()].sql()))
        .toList();
  }
}
