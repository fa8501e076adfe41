package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.text.Quoting;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds which rows of a table a statement is about. */
final class RowKeys {
  /** No advice lists more rows than this in one locking query. */
  static final int MOST_LOCKED = 10;

  private RowKeys() {}

  /** The columns that the access fixes to one value each. */
  static List<Column> fixedBy(TableAccess access) {
    return access.equalities().values().entrySet().stream()
        .filter(fixed -> fixed.getValue().size() == 1)
        .map(fixed -> access.table().columns().get(fixed.getKey()))
        .toList();
  }

  /**
   * The values that the step looks for in these columns, or else that a row which it writes has.
   */
  static @Nullable List<Value> valuesOf(Step step, Table table, List<Column> columns) {
    for (TableAccess access : step.command().accesses()) {
      if (access.table() == table && fixedBy(access).containsAll(columns)) {
        Map<Integer, List<Expression>> fixed = access.equalities().values();
        Evaluator evaluator = Evaluator.withoutStore(step.call().literals());
        return columns.stream()
            .map(
                column -> {
                  Expression given = requireNonNull(fixed.get(column.position())).get(0);
                  return column
                      .type()
                      .assign(
                          evaluator.evaluate(given),
                          given.type(),
                          step.settings().dialect().lenient());
                })
            .toList();
      }
    }
    return step.outcome().writes().stream()
        .filter(change -> change.table() == table)
        .findFirst()
        .map(change -> valuesOf(change.row(), columns))
        .orElse(null);
  }

  static List<Value> valuesOf(Row row, List<Column> columns) {
    return columns.stream().map(column -> row.values()[column.position()].current()).toList();
  }

  /** Those of the first of the statements that has any. */
  static @Nullable List<Value> firstIn(
      List<Redraft.Draft> drafts, Table table, List<Column> columns) {
    return drafts.stream()
        .map(draft -> valuesOf(draft.origin(), table, columns))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** A query that locks the rows with these keys, in the order of the keys. */
  static String locking(Table table, Column key, Collection<Value> values) {
    String name = Quoting.name(key.name());
    String list =
        values.stream().sorted(key.type()).map(Value::sql).collect(Collectors.joining(", "));
    return "SELECT "
        + name
        + " FROM "
        + Quoting.name(table.name().name())
        + " WHERE "
        + name
        + (values.size() == 1 ? " = " + list : " IN (" + list + ") ORDER BY " + name)
        + " FOR UPDATE";
  }

  static String names(List<Column> columns) {
    return columns.stream()
        .map(column -> Quoting.name(column.name()))
        .collect(Collectors.joining(", "));
  }
}
