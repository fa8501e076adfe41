package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.evaluate.Target;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Trigger;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Command.Insert.OnDuplicate;
import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one INSERT or REPLACE. */
final class Inserts {
  /** Before it, IGNORE does not excuse a single row that fails a check. */
  private static final int FIRST_MARIADB_TO_IGNORE_A_LONE_CHECK = 110_400;

  private final RunningStatement statement;
  private final Evaluator evaluator;
  private final Command.Insert command;
  private final StoredTable table;
  private final RowWriter writer;
  private final Updates updates;
  private final Columns columns;
  private final @Nullable Column counted;
  private final @Nullable KeySource generatedKeys;
  private final @Nullable KeySource rowIds;
  private final List<Value[]> returned = new ArrayList<>(0);
  private long affected;
  private long firstGeneratedKey;
  private long lastKey;

  Inserts(RunningStatement statement, Evaluator evaluator, Command.Insert command) {
    this.statement = statement;
    this.evaluator = evaluator;
    this.command = command;
    table = statement.stored(command.target().table());
    writer = new RowWriter(statement, evaluator, command.onDuplicate() != OnDuplicate.FAIL);
    updates = new Updates(statement, evaluator, writer, command.ignore(), command.triggers());
    columns = updates.columns(table);
    counted = table.table().autoIncrementColumn();
    boolean sealed = statement.store.committed().keysAreSealed();
    generatedKeys =
        counted == null
            ? null
            : statement.keys(
                table.autoIncrement(),
                sealed ? 0 : recordedKey(counted),
                statement.settings.keyStep());
    rowIds = table.table().clusteredIndex() == null ? statement.keys(table.rowIds(), 0, 1) : null;
  }

  /** When ON DUPLICATE KEY UPDATE inserts nothing, the server reports the key of the row it met. */
  private long recordedKey(Column column) {
    long key = statement.call.serverValues().firstGeneratedKey();
    KeyOrder index =
        key == 0 || command.onDuplicate() != OnDuplicate.UPDATE
            ? null
            : table.layout().startingWith(List.of(column.position()));
    if (index == null) {
      return key;
    }
    Value[] prefix = {Value.of(key)};
    Value[] next = statement.currentRows(table).neighbour(index, Cut.before(prefix), false);
    return next != null && index.compare(prefix, next) == 0 ? 0 : key;
  }

  /** The first key that was generated for a row which was then inserted, or 0. */
  long firstGeneratedKey() {
    return firstGeneratedKey;
  }

  Result run() {
    requireModelled();
    List<Value[]> rows = evaluator.insertedRows(command);
    boolean ignoresChecks =
        command.ignore()
            && (command.rows().size() != 1
                || !statement.isMariaDb()
                || statement
                    .settings
                    .dialect()
                    .isMariaDbFrom(FIRST_MARIADB_TO_IGNORE_A_LONE_CHECK));
    for (int at = 0; at < rows.size(); at++) {
      Value[] given = rows.get(at);
      Value[] values = convert(given, at);
      if (!command.triggers().isEmpty()) {
        fireBefore(given, values);
      }
      long generated = generateKey(values);
      columns.fillDefaults(values);
      columns.generate(values);
      if (statement.attempt(ignoresChecks, () -> columns.check(values))) {
        statement.attempt(command.ignore(), () -> insert(given, values, generated));
      }
    }
    if (!command.returning().isEmpty()) {
      return new Result.Rows(command.returning(), returned);
    }
    return new Result.Count(affected, firstGeneratedKey != 0 ? firstGeneratedKey : lastKey);
  }

  private void requireModelled() {
    RowWriter.requireModelled(table.table());
    // Rows that the trace leaves out matter only if one of them could be a duplicate.
    if (table.rowsOmitted()) {
      for (Index index : table.table().indexes()) {
        if (index.unique() && (counted == null || !index.columns().contains(counted.position()))) {
          table.requireRows();
        }
      }
    }
  }

  private Value[] convert(Value[] given, int rowNumber) {
    Value[] values = new Value[table.table().columns().size()];
    for (int at = 0; at < command.columns().size(); at++) {
      Column column = command.columns().get(at);
      if (given[at] != null && !(column.autoIncrement() && given[at].isNull())) {
        SqlType source =
            command.query() == null
                ? command.rows().get(rowNumber).get(at).type()
                : command.query().query().outputs().get(at).type();
        values[column.position()] =
            given[at].isNull() && command.triggers().setOnInsert().contains(column)
                ? Value.NULL
                : columns.given(column, given[at], source, refusesNull());
      }
    }
    return values;
  }

  private boolean refusesNull() {
    return command.rows().size() == 1 && !command.ignore();
  }

  /**
   * A trigger sees defaults, and 0 for a key that is yet to be generated; in MariaDB, NULL if the
   * statement says so. It may supply what a NOT NULL column lacks.
   */
  private void fireBefore(Value[] given, Value[] values) {
    List<Column> settable = command.triggers().setOnInsert();
    Value[] row = values.clone();
    for (Column column : settable) {
      if (row[column.position()] == null
          && column.defaultSql() == null
          && !column.autoIncrement()) {
        row[column.position()] = Value.NULL;
      }
    }
    int key = counted == null ? -1 : command.columns().indexOf(counted);
    if (key >= 0 && statement.isMariaDb() && given[key] != null && given[key].isNull()) {
      row[command.columns().get(key).position()] = Value.NULL;
    }
    columns.fillDefaults(row);
    List<Column> assigned = triggers(row).fireBefore();
    for (Column column : table.table().columns()) {
      int at = column.position();
      if (!assigned.contains(column) && values[at] == null) {
        values[at] = column.defaultSql() == null ? null : row[at];
      } else if (!row[at].isNull()) {
        values[at] = row[at];
      } else if (column.autoIncrement()) {
        values[at] = null;
      } else {
        boolean refuses = refusesNull() || (assigned.contains(column) && !statement.isMariaDb());
        values[at] = columns.stored(column, row[at], column.type(), refuses);
      }
    }
  }

  private Triggers triggers(Value[] row) {
    return new Triggers(statement, evaluator, command.target(), Trigger.Event.INSERT, row, row);
  }

  private void insert(Value[] given, Value[] values, long generated) {
    Value[] key =
        rowIds == null
            ? table.layout().clustered().columnsOf(values)
            : new Value[] {Value.of(rowIds.peek())};
    Row row = new Row(key, values, statement.call.number());
    if (place(given, row, asNewest(row, generated != 0))) {
      affected++;
      if (rowIds != null) {
        rowIds.used(key[0].toLong());
      }
      if (generated != 0) {
        requireNonNull(generatedKeys).used(generated);
        firstGeneratedKey = firstGeneratedKey == 0 ? generated : firstGeneratedKey;
      }
      answer(row);
      if (generatedKeys != null) {
        generatedKeys.given(lastKey);
      }
      if (!command.triggers().isEmpty()) {
        triggers(values).fireAfter();
      }
    }
  }

  /**
   * A statement keeps its key in every interleaving, whereas the server would give it the highest
   * so far. So it waits for the gap locks that the highest key would meet.
   */
  private Row asNewest(Row row, boolean generated) {
    if (!statement.store.committed().keysAreSealed() || (!generated && rowIds == null)) {
      return row;
    }
    Value highest = Value.of(Long.MAX_VALUE);
    Value[] values = row.values().clone();
    if (generated) {
      values[requireNonNull(counted).position()] = highest;
    }
    Value[] key =
        rowIds == null ? table.layout().clustered().columnsOf(values) : new Value[] {highest};
    return new Row(key, values, row.writer());
  }

  /** Returns the key if the row asks for one, else 0. */
  private long generateKey(Value[] values) {
    if (counted == null || generatedKeys == null) {
      return 0;
    }
    Dialect dialect = statement.settings.dialect();
    Value given = values[counted.position()];
    if (given != null && (given.isTrue() || dialect.hasMode("NO_AUTO_VALUE_ON_ZERO"))) {
      return 0;
    }
    long key = generatedKeys.peek();
    // A key is only a name, so one that outgrows its column is stored as it is.
    values[counted.position()] = Value.of(key);
    return key;
  }

  /** Returns whether the row itself went in, rather than updating another. */
  private boolean place(Value[] given, Row row, Row placed) {
    for (RowWriter.Duplicate duplicate = writer.insert(table, row, placed);
        duplicate != null;
        duplicate = writer.insert(table, row, placed)) {
      Row existing = duplicate.row();
      statement.read(command.target(), existing);
      if (command.onDuplicate() == OnDuplicate.FAIL) {
        throw Errors.duplicate(duplicate.index(), row);
      }
      new IndexLocks(statement, table, table.layout().clustered()).lockRecord(existing.key(), true);

      if (command.onDuplicate() == OnDuplicate.UPDATE) {
        update(evaluator.onDuplicate(command, given, row.values(), existing, updates));
        return false;
      }
      if (replacesInPlace(duplicate.index())) {
        if (Updates.differ(existing.values(), row.values())) {
          writer.update(table, existing, row.values(), table.table().columns());
          affected++;
        }
        return true;
      }
      writer.delete(table, existing);
      affected++;
    }
    return true;
  }

  private void update(Target target) {
    long reportedBefore = lastKey;
    boolean changed = updates.apply(target);
    affected += changed ? 2 : statement.settings.foundRows() ? 1 : 0;
    answer(changed ? Row.of(target.values()) : target.row());
    lastKey = changed ? lastKey : reportedBefore;
  }

  /**
   * The server updates rather than deletes if no other duplicate can follow and nothing cascades.
   */
  private boolean replacesInPlace(KeyOrder index) {
    List<KeyOrder> indexes = table.layout().indexes();
    for (KeyOrder later : indexes.subList(indexes.indexOf(index) + 1, indexes.size())) {
      if (later.isUnique()) {
        return false;
      }
    }
    return table.definition().links(statement.store.committed()).toChildren().isEmpty();
  }

  private void answer(Row row) {
    lastKey = counted == null ? 0 : row.values()[counted.position()].toLong();
    if (!command.returning().isEmpty()) {
      returned.add(evaluator.returning(command.returning(), command.target(), row));
    }
  }
}
