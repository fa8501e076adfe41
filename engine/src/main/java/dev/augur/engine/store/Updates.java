package dev.augur.engine.store;

import dev.augur.engine.evaluate.Assigner;
import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.evaluate.Target;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.Trigger;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.sql.TriggerSet;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows that the evaluator finds for an UPDATE or a DELETE. Like the server, it writes
 * each as it is found unless that could affect the search, so a statement that fails locks nothing
 * more.
 */
final class Updates implements Assigner {
  private final RunningStatement statement;
  private final Evaluator evaluator;
  private final RowWriter writer;
  private final boolean ignore;
  private final TriggerSet triggers;
  private final Dialect dialect;
  private long matched;
  private long changed;

  Updates(
      RunningStatement statement,
      Evaluator evaluator,
      RowWriter writer,
      boolean ignore,
      TriggerSet triggers) {
    this.triggers = triggers;
    this.statement = statement;
    this.evaluator = evaluator;
    this.writer = writer;
    this.ignore = ignore;
    dialect = ignore ? statement.settings.dialect().lenient() : statement.settings.dialect();
  }

  static Result update(RunningStatement statement, Evaluator evaluator, Command.Update command) {
    RowWriter writer = new RowWriter(statement, evaluator, false);
    Updates updates =
        new Updates(statement, evaluator, writer, command.ignore(), command.triggers());
    for (TableAccess access : command.targets()) {
      RowWriter.requireModelled(access.table());
    }
    if (isOnlyMention(command, command.rows())
        && command.rows().orderBy().isEmpty()
        && !movesScannedEntries(command)) {
      evaluator.update(command, updates, updates::update);
    } else {
      evaluator.update(command, updates).forEach(updates::update);
    }
    return Result.Count.of(statement.settings.foundRows() ? updates.matched : updates.changed);
  }

  /** Whether the statement searches one table, which none of its subqueries reads. */
  private static boolean isOnlyMention(Command.Data command, Query.Block rows) {
    List<TableAccess> accesses = command.accesses();
    TableAccess target = command.targets().get(0);
    for (int at = 0; at < accesses.size(); at++) {
      if (accesses.get(at) != target && accesses.get(at).table() == target.table()) {
        return false;
      }
    }
    return accesses.size() == 1 || rows.plan().steps().size() == 1;
  }

  private static boolean movesScannedEntries(Command.Update command) {
    TableAccess access = command.targets().get(0);
    for (Assignment assignment : command.assignments()) {
      if (isScanned(access, assignment.target().column())) {
        return true;
      }
    }
    for (Column column : access.triggers().setOnUpdate()) {
      if (isScanned(access, column)) {
        return true;
      }
    }
    // A generated or ON UPDATE column changes without being assigned.
    for (Column column : access.table().columns()) {
      if ((column.generated() != null || column.onUpdateSql() != null)
          && holds(access.index(), column.position())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isScanned(TableAccess access, Column column) {
    return holds(access.index(), column.position())
        || holds(access.table().clusteredIndex(), column.position());
  }

  private static boolean holds(@Nullable Index index, int position) {
    return index != null && index.columns().contains(position);
  }

  private void update(Target target) {
    Target fresh = statement.hasWritten() ? refreshed(target) : target;
    matched++;
    changed += fresh != null && apply(fresh) ? 1 : 0;
  }

  static Result delete(RunningStatement statement, Evaluator evaluator, Command.Delete command) {
    RowWriter writer = new RowWriter(statement, evaluator, false);
    Updates updates =
        new Updates(statement, evaluator, writer, command.ignore(), command.triggers());
    List<Value[]> returned = new ArrayList<>(0);
    Consumer<Target> deletion =
        target -> {
          if (updates.delete(target) && !command.returning().isEmpty()) {
            returned.add(evaluator.returning(command.returning(), target.access(), target.row()));
          }
        };
    if (isOnlyMention(command, command.rows())) {
      evaluator.delete(command, deletion);
    } else {
      evaluator.delete(command).forEach(deletion);
    }
    return command.returning().isEmpty()
        ? Result.Count.of(updates.changed)
        : new Result.Rows(command.returning(), returned);
  }

  private boolean delete(Target target) {
    StoredTable table = statement.stored(target.access().table());
    // A cascade from an earlier row may have changed or deleted this one.
    Row row = statement.currentRows(table).get(target.row().key());
    Triggers fired =
        row == null || triggers.isEmpty()
            ? null
            : new Triggers(
                statement,
                evaluator,
                target.access(),
                Trigger.Event.DELETE,
                row.values(),
                row.values());
    if (fired != null) {
      fired.fireBefore();
    }
    boolean deleted = row != null && statement.attempt(ignore, () -> writer.delete(table, row));
    if (fired != null) {
      fired.fireAfter();
    }
    changed += deleted ? 1 : 0;
    return deleted;
  }

  @Override
  public Value stored(Table table, Column column, @Nullable Value value, SqlType source) {
    if (value != null && value.isNull() && triggers.setOnUpdate().contains(column)) {
      return value;
    }
    Columns columns = columns(statement.stored(table));
    return value == null
        ? columns.defaultOf(column, new Value[table.columns().size()])
        : columns.given(column, value, source, false);
  }

  /** The target on top of what the statement has already done to its row, under another alias. */
  private @Nullable Target refreshed(Target target) {
    Row row =
        statement.currentRows(statement.stored(target.access().table())).get(target.row().key());
    if (row == null || row == target.row()) {
      return row == null ? null : target;
    }
    Value[] values = row.values().clone();
    for (Column column : target.assigned()) {
      values[column.position()] = target.values()[column.position()];
    }
    return new Target(target.access(), row, values, target.assigned());
  }

  /** Returns whether the server counts the row as changed. */
  boolean apply(Target target) {
    if (triggers.isEmpty()) {
      return write(target);
    }
    Value[] values = target.values();
    Triggers fired =
        new Triggers(
            statement,
            evaluator,
            target.access(),
            Trigger.Event.UPDATE,
            target.row().values(),
            values);
    Set<Column> assigned = new LinkedHashSet<>(target.assigned());
    assigned.addAll(fired.fireBefore());
    Columns columns = columns(statement.stored(target.access().table()));
    for (Column column : assigned) {
      if (values[column.position()].isNull()) {
        values[column.position()] = columns.stored(column, Value.NULL, column.type(), false);
      }
    }
    Value[] written = values.clone();
    boolean counts =
        write(new Target(target.access(), target.row(), written, List.copyOf(assigned)));
    System.arraycopy(written, 0, values, 0, values.length);
    if (!counts && (statement.isMariaDb() || statement.running() instanceof Command.Update)) {
      // The trigger sees the effect of ON UPDATE, although the row does not.
      columns.touch(values, List.copyOf(assigned));
    }
    fired.fireAfter();
    return counts;
  }

  private boolean write(Target target) {
    StoredTable table = statement.stored(target.access().table());
    Row row = target.row();
    Value[] values = target.values();
    boolean differs = differ(row.values(), values);
    if (!differs && !bringsGuess(row.values(), values)) {
      return false;
    }
    Columns columns = columns(table);
    List<Column> touched = differs ? columns.touch(values, target.assigned()) : target.assigned();
    List<Column> assigned = columns.regenerate(row.values(), values, touched);
    Runnable write =
        () -> {
          columns.check(values);
          writer.update(table, row, values, assigned);
        };
    boolean written = statement.attempt(ignore, write);
    Column counted = table.table().autoIncrementColumn();
    if (written
        && counted != null
        && !statement.store.committed().keysAreSealed()
        && assigned.contains(counted)) {
      table.autoIncrement().passed(values[counted.position()].toLong());
    }
    return written && differs;
  }

  static boolean differ(Value[] before, Value[] after) {
    for (int at = 0; at < before.length; at++) {
      if (before[at] != after[at] && !before[at].current().equals(after[at].current())) {
        return true;
      }
    }
    return false;
  }

  /** A new guess that happens to equal the old value must be stored, or it could not be learned. */
  private static boolean bringsGuess(Value[] before, Value[] after) {
    for (int at = 0; at < before.length; at++) {
      if (before[at] != after[at] && after[at] instanceof ServerMade made && !made.isLearned()) {
        return true;
      }
    }
    return false;
  }

  Columns columns(StoredTable table) {
    return new Columns(evaluator, dialect, table.definition());
  }
}
