package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.SpecialIndex;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.Walk;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes single rows, index by index as InnoDB does: each with its foreign keys, its search for
 * duplicates and its waits.
 */
final class RowWriter {
  private final RunningStatement statement;
  private final ForeignKeys foreignKeys;

  /** REPLACE and ON DUPLICATE KEY UPDATE lock the duplicates that they find exclusively. */
  private final boolean resolvesDuplicates;

  private final boolean checksKeysFirst;

  /** A row that has the same unique key as the one to be written. */
  record Duplicate(KeyOrder index, Row row) {}

  RowWriter(RunningStatement statement, Evaluator evaluator, boolean resolvesDuplicates) {
    this.statement = statement;
    this.resolvesDuplicates = resolvesDuplicates;
    checksKeysFirst = statement.settings.dialect().checksForeignKeysFirst();
    foreignKeys = new ForeignKeys(statement, evaluator, this);
  }

  /** Refuses a table whose duplicates the store cannot find. */
  static void requireModelled(Table table) {
    for (SpecialIndex index : table.specialIndexes()) {
      if (index.unique()) {
        throw new NotModelled("the unique index " + index.name() + " on an expression");
      }
    }
  }

  /**
   * Inserts the row, unless there is a duplicate.
   *
   * @param placed the row whose place in each index decides which gap locks it waits for
   */
  @Nullable Duplicate insert(StoredTable table, Row row, Row placed) {
    return write(table, new Change(table.table(), null, row), placed);
  }

  /** Updates a row that the transaction has locked. */
  void update(StoredTable table, Row before, Value[] values, List<Column> assigned) {
    KeyOrder clustered = table.layout().clustered();
    Value[] key =
        clustered.changes(before.values(), values) ? clustered.columnsOf(values) : before.key();
    Row after = new Row(key, values, statement.call.number());
    Duplicate duplicate = write(table, new Change(table.table(), before, after, assigned), after);
    if (duplicate != null) {
      throw Errors.duplicate(duplicate.index, after);
    }
  }

  /** Deletes a row that the transaction has locked. */
  void delete(StoredTable table, Row row) {
    write(table, new Change(table.table(), row, null), row);
  }

  private @Nullable Duplicate write(StoredTable table, Change change, Row placed) {
    Row before = change.before();
    Row after = change.after();
    List<KeyOrder> indexes = table.layout().indexes();
    int done = 0;
    foreignKeys.enter(change);
    try {
      if (checksKeysFirst) {
        checkForeignKeys(table, change);
      }
      for (; done < indexes.size(); done++) {
        KeyOrder index = indexes.get(done);
        if (index.isTouchedBy(before, after)) {
          if (before != null) {
            removeEntry(table, index, change);
          }
          Duplicate duplicate = after == null ? null : check(table, index, before, after);
          if (duplicate != null) {
            return duplicate;
          }
          if (after != null && (mayWait() || statement.transaction.locks.isOn(index))) {
            new IndexLocks(statement, table, index).awaitInsert(index.entry(placed));
          }
        }
      }
    } finally {
      foreignKeys.leave();
      if (done < indexes.size() && statement.locksUndone() && table.layout().isTransactional()) {
        statement.transaction.keepLocks(indexes.subList(0, done), before, after);
        statement.transaction.keepLocks(indexes.subList(done, done + 1), before, null);
      }
    }
    statement.write(table, change);
    return null;
  }

  private void checkForeignKeys(StoredTable table, Change change) {
    Row before = change.before();
    Row after = change.after();
    for (KeyOrder index : table.layout().indexes()) {
      if (before != null && index.isTouchedBy(before, after)) {
        foreignKeys.checkChildren(table, index, change);
      }
    }
    for (KeyOrder index : table.layout().indexes()) {
      if (after != null && index.isTouchedBy(before, after)) {
        foreignKeys.checkParents(table, index, before, after);
      }
    }
  }

  private void removeEntry(StoredTable table, KeyOrder index, Change change) {
    if (!index.isClustered() && mayWait()) {
      new IndexLocks(statement, table, index)
          .await(index.entry(requireNonNull(change.before())), true);
    }
    if (!checksKeysFirst) {
      foreignKeys.checkChildren(table, index, change);
    }
  }

  private @Nullable Duplicate check(
      StoredTable table, KeyOrder index, @Nullable Row replaced, Row row) {
    if (!checksKeysFirst) {
      foreignKeys.checkParents(table, index, null, row);
    }
    if (!index.isUnique()) {
      return null;
    }
    IndexLocks locks = new IndexLocks(statement, table, index);
    Row duplicate =
        index.isClustered()
            ? sameKey(table, locks, replaced, row)
            : sameColumns(index, locks, replaced, row);
    return duplicate == null ? null : new Duplicate(index, duplicate);
  }

  private @Nullable Row sameKey(
      StoredTable table, IndexLocks locks, @Nullable Row replaced, Row row) {
    Row existing = statement.currentRows(table).get(row.key());
    if (existing != null || locks.isMarked(row.key())) {
      locks.lockRecord(row.key(), resolvesDuplicates);
    }
    return existing != null && isSame(table.layout().clustered(), existing, replaced)
        ? null
        : existing;
  }

  /** Locks nothing unless some entry, deleted or not, has the same columns. */
  private @Nullable Row sameColumns(
      KeyOrder index, IndexLocks locks, @Nullable Row replaced, Row row) {
    Value[] columns = index.columnsOf(row.values());
    if (!index.isUniqueFor(columns)) {
      return null;
    }
    Walk walk = locks.walk(Cut.before(columns), false);
    boolean found = false;
    boolean more = walk.advance();
    for (; more && index.compare(columns, walk.entry()) == 0; more = walk.advance()) {
      found = true;
      locks.lockNextKey(walk.entry(), resolvesDuplicates);
      Row existing = walk.row();
      if (existing != null && !isSame(index, existing, replaced)) {
        return existing;
      }
    }
    if (found && more && (statement.isMariaDb() || resolvesDuplicates)) {
      locks.lockNextKey(walk.entry(), resolvesDuplicates);
    } else if (found) {
      locks.lockGap(Cut.after(columns), resolvesDuplicates);
    }
    return null;
  }

  private static boolean isSame(KeyOrder index, Row existing, @Nullable Row replaced) {
    return replaced != null && index.compare(index.entry(existing), index.entry(replaced)) == 0;
  }

  private boolean mayWait() {
    return statement.waits && statement.store.hasOthersActive(statement.session);
  }
}
