package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.ClockStamps;
import dev.augur.predictor.infer.References;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Changes;
import dev.augur.predictor.window.Move;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells what a column is for, from its values, its type and the SQL that uses it. */
final class ColumnRoles {
  /** An unset stamp is told from a mark such as {@code used_at} by its name. */
  private static final Pattern LATEST_TIME =
      Pattern.compile("(?i)last|updat|modif|chang|seen|touch|access|heartbeat");

  private static final Pattern ACTIVITY =
      Pattern.compile(
          "(?i)updat|modif|chang|seen|touch|access|heartbeat|activ|used|log_?in|sign_?in");

  private static final Pattern STATE = Pattern.compile("(?i)(status|state|phase|stage)(_?id|_)?$");
  private static final Pattern VERSION = Pattern.compile("(?i)version|(^|_)rev(ision)?(_|$)");

  private static final Pattern COUNT =
      Pattern.compile("(?i:(^|_)(count|total|num|sum)(_|$))|Count$");

  /** It moves on with each new row, and is NULL only before the first. */
  private static final Pattern LATEST_ROW = Pattern.compile("(?i)^la(te)?st_.*_id$");

  /** It is used up by storing the empty text. */
  private static final Pattern ONE_TIME = Pattern.compile("(?i)(code|token|otp|nonce|key)$");

  private ColumnRoles() {}

  /** Whether an update only moves the column on to the time at which it runs. */
  static boolean isStamp(Column column, Change change, Move writer) {
    Row before = change.before();
    Row after = change.after();
    if (before == null || after == null) {
      return false;
    }
    Value value = after.values()[column.position()];
    return column.onUpdateSql() != null
        || (ClockStamps.isTime(value) && LATEST_TIME.matcher(column.name()).find())
        || (ClockStamps.isStamp(value, writer.call().serverValues().now())
            && ClockStamps.isTime(before.values()[column.position()]));
  }

  /** Whether a stamp in the column says no more than that the row was used or written. */
  static boolean tracksActivity(Column column) {
    return column.onUpdateSql() != null || ACTIVITY.matcher(column.name()).find();
  }

  /** Whether a write changes anything but stamps. */
  static boolean hasEffect(Change change, Move writer) {
    return Changes.columnsOf(change).stream().anyMatch(column -> !isStamp(column, change, writer));
  }

  /** Whether the column holds one of a few states, so that nobody computes with it. */
  static boolean holdsStates(Column column) {
    SqlType.Kind kind = column.type().kind();
    return kind == SqlType.Kind.BIT
        || (kind == SqlType.Kind.TINYINT && column.type().length() == 1)
        || isStatus(column);
  }

  static boolean isStatus(Column column) {
    return column.type().kind() == SqlType.Kind.ENUM || STATE.matcher(column.name()).find();
  }

  /**
   * Whether an update changes the row's state: a flag, a status, a mark or an owner that is set or
   * cleared, or a column by which one of the units guards a write. A quantity that is changed in
   * place is one only as it opens such a guard, like a slot that comes free.
   */
  static boolean isState(Column column, Change change, Move writer, Supplier<List<Step>> guards) {
    Row before = change.before();
    Row after = change.after();
    if (before == null || after == null || VERSION.matcher(column.name()).find()) {
      return false;
    }
    if (holdsStates(column) || References.namesHolder(column)) {
      return true;
    }
    boolean inPlace = updatesInPlace(writer.step(), column);
    return (!inPlace
            && isSwitch(
                column, before.values()[column.position()], after.values()[column.position()]))
        || guards.get().stream().anyMatch(guarded -> !inPlace || opens(guarded, change));
  }

  /** The units' writes to one row that test the column. */
  static List<Step> guardsOn(Table table, Column column, List<Unit> units) {
    return units.stream()
        .flatMap(unit -> unit.steps().stream())
        .filter(step -> guards(step, table, column) && namesOneRow(step))
        .toList();
  }

  private static boolean opens(Step guarded, Change change) {
    return guarded.command().accesses().stream()
        .filter(access -> access.isTarget() && access.table() == change.table())
        .anyMatch(
            target ->
                Changes.isAdmitted(change.after(), target, guarded)
                    && !Changes.isAdmitted(change.before(), target, guarded));
  }

  private static boolean namesOneRow(Step step) {
    return step.command() instanceof Command.Data data
        && data.targets().stream().allMatch(target -> target.equalities().intendedKey() != null);
  }

  private static boolean isSwitch(Column column, Value one, Value other) {
    if (column.type().kind() == SqlType.Kind.TEXT
        || COUNT.matcher(column.name()).find()
        || LATEST_ROW.matcher(column.name()).find()) {
      return false;
    }
    return one.isNull() != other.isNull()
        || (ONE_TIME.matcher(column.name()).find() && other.text().isEmpty())
        || ClockStamps.isTime(one) != ClockStamps.isTime(other)
        || (column.type().kind() != SqlType.Kind.BIGINT
            && Set.of("0", "1").containsAll(List.of(one.text(), other.text())));
  }

  /** Whether the step is a write to the table that tests the column, and not as a key. */
  static boolean guards(Step step, Table table, Column column) {
    return step.footprint().writes().contains(table.name())
        && step.command() instanceof Command.Data data
        && data.targets().stream()
            .anyMatch(
                target ->
                    target.table().name().equals(table.name())
                        && isTested(column, target)
                        && !isInKey(column, target.equalities().intendedKey()));
  }

  private static boolean isInKey(Column column, @Nullable Index key) {
    return key != null && key.columns().contains(column.position());
  }

  static boolean isTested(Column column, TableAccess access) {
    return access.conjuncts().stream().anyMatch(conjunct -> mentions(conjunct, column));
  }

  static boolean mentions(Expression expression, Column column) {
    return expression.contains(
        part -> part instanceof Expression.ColumnRef used && used.column().equals(column));
  }

  /** Whether the step has the server compute the column from rows, or leaves it alone. */
  static boolean updatesInPlace(Step step, Column column) {
    List<Assignment> assignments =
        step.command() instanceof Command.Update update
            ? update.assignments()
            : step.command() instanceof Command.Insert insert ? insert.updates() : List.of();
    return !assignments.isEmpty()
        && assignments.stream()
            .filter(assignment -> assignment.target().column().equals(column))
            .allMatch(
                assignment -> assignment.value().contains(Expression.ColumnRef.class::isInstance));
  }
}
