package dev.augur.engine.store;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.rows.TableRows;
import dev.augur.engine.store.tree.SmallMap;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** One execution of a statement: which rows it sees, and what it has read and written so far. */
final class RunningStatement {
  final Store store;
  final Session session;
  final OpenTransaction transaction;
  final Call call;

  /** The call's command, or that of a trigger while it runs. */
  private Command running;

  private SmallMap<KeyCounter, KeySource> sharedKeys = SmallMap.empty();

  /** False if the statement is forced. */
  final boolean waits;

  final SessionSettings settings;
  private final List<Read> reads = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>(0);

  /** Writes to tables without transactions. */
  private SmallMap<Definition, TableWrites> immediate = SmallMap.empty();

  /** A point to which writes can be undone. */
  record Mark(SmallMap<Definition, TableWrites> writes, int changes) {}

  RunningStatement(
      Store store, Session session, OpenTransaction transaction, Call call, boolean waits) {
    this.store = store;
    this.session = session;
    this.transaction = transaction;
    this.call = call;
    running = call.command();
    this.waits = waits;
    settings = session.settings();
  }

  boolean isMariaDb() {
    return settings.dialect().isMariaDb();
  }

  boolean locksGaps() {
    return LockMode.locksGapsAt(call.level());
  }

  /** Takes the metadata locks on the statement's tables, as the server does before it reads. */
  void open(Command.Data command) {
    openTables(command);
    for (Command.Data triggered : command.triggers().statements()) {
      if (!session.tableLocks().isEmpty() && !triggered.accesses().isEmpty()) {
        throw new NotModelled("a trigger that uses tables under LOCK TABLES");
      }
      openTables(triggered);
    }
  }

  private void openTables(Command.Data command) {
    for (TableAccess access : command.accesses()) {
      Table table = access.table();
      Definition definition = stored(table).definition();
      definition.requireKnownEngine();
      boolean write = access.lockMode() == LockMode.EXCLUSIVE;
      if (write && transaction.readOnly && !table.options().temporary()) {
        throw Errors.readOnly();
      }
      TableLocks.requireOwn(session, table, write);
      if (waits) {
        TableLocks.awaitUse(store, session, table, write);
      }
      if (settings.snapshotIsolation() && call.level() == IsolationLevel.SERIALIZABLE) {
        takeSnapshot();
      }
      Boolean held = transaction.used.get(definition);
      if (held == null || (write && !held)) {
        transaction.used = transaction.used.with(definition, write);
      }
    }
  }

  Command running() {
    return running;
  }

  boolean isInTrigger() {
    return running != call.command();
  }

  /** Runs a trigger's statement as a part of this one. */
  void runNested(Command.Data command, Runnable work) {
    Command outer = running;
    running = command;
    try {
      work.run();
    } finally {
      running = outer;
    }
  }

  /** No response shows the keys of a trigger's inserts, which are numbered through all firings. */
  KeySource keys(KeyCounter counter, long first, long step) {
    return isInTrigger()
        ? sharedKeys(counter, step)
        : new KeySource(
            counter, call.serverValues(), store.committed().keysAreSealed(), first, step);
  }

  /** One source for all the uses that this statement makes of the counter. */
  KeySource sharedKeys(KeyCounter counter, long step) {
    KeySource keys = sharedKeys.get(counter);
    if (keys == null) {
      keys =
          new KeySource(counter, call.serverValues(), store.committed().keysAreSealed(), 0, step);
      sharedKeys = sharedKeys.with(counter, keys);
    }
    return keys;
  }

  StoredTable stored(Table table) {
    StoredTable stored = session.find(table);
    if (stored == null || stored.table() != table) {
      throw new NotModelled("the table " + table + ", whose definition differs at this point");
    }
    return stored;
  }

  /** What writes and locking reads see: the latest commit and the transaction's own writes. */
  TableRows currentRows(StoredTable table) {
    TableWrites own = writesTo(table).get(table.definition());
    return own == null ? table.rows() : own.overCommitted(table.rows());
  }

  /** What a plain read sees. */
  TableRows visibleRows(StoredTable table) {
    State earlier = session.viewBeforeWait();
    if (!table.layout().isTransactional()
        || (call.level() == IsolationLevel.READ_COMMITTED && earlier == null)) {
      return currentRows(table);
    }
    if (call.level() == IsolationLevel.READ_UNCOMMITTED) {
      return dirtyRows(table);
    }
    TableRows base = earlier == null ? snapshotRows(table) : rowsIn(earlier, table);
    if (base == table.rows()) {
      return currentRows(table);
    }
    TableWrites own = transaction.writes.get(table.definition());
    return own == null ? base : own.overSnapshot(base);
  }

  /** The table in the transaction's snapshot, which is taken now if there is none. */
  TableRows snapshotRows(StoredTable table) {
    return rowsIn(takeSnapshot(), table);
  }

  private static TableRows rowsIn(State state, StoredTable table) {
    StoredTable old = state.find(table.table().name());
    return old != null && old.definition() == table.definition() ? old.rows() : table.rows();
  }

  private State takeSnapshot() {
    if (transaction.snapshot == null) {
      transaction.snapshot = store.committed();
    }
    return transaction.snapshot;
  }

  private TableRows dirtyRows(StoredTable table) {
    TableRows rows = currentRows(table);
    for (Session other : store.active()) {
      OpenTransaction open = other == session ? null : other.transaction();
      TableWrites writes = open == null ? null : open.writes.get(table.definition());
      rows = writes == null ? rows : writes.over(rows);
    }
    return rows;
  }

  void read(TableAccess access, Row row) {
    reads.add(new Read(access, row));
  }

  void write(StoredTable table, Change change) {
    SmallMap<Definition, TableWrites> writes = writesTo(table);
    TableWrites earlier = writes.get(table.definition());
    writes =
        writes.with(table.definition(), new TableWrites(earlier, change.before(), change.after()));
    if (table.layout().isTransactional()) {
      transaction.writes = writes;
    } else {
      immediate = writes;
    }
    changes.add(change);
  }

  private SmallMap<Definition, TableWrites> writesTo(StoredTable table) {
    return table.layout().isTransactional() ? transaction.writes : immediate;
  }

  boolean locksUndone() {
    return OpenTransaction.locksUndone(settings.dialect(), call.level());
  }

  boolean hasWritten() {
    return !changes.isEmpty();
  }

  Mark mark() {
    return new Mark(transaction.writes, changes.size());
  }

  /** Undoes the writes since the mark, as far as their tables allow. Locks stay. */
  void undo(Mark mark) {
    transaction.undo(mark.writes, locksUndone());
    changes.subList(mark.changes, changes.size()).removeIf(change -> change.table().isInnoDb());
  }

  /** Writes one row. Under IGNORE, a broken constraint undoes only that, and false is returned. */
  boolean attempt(boolean ignore, Runnable write) {
    Mark start = mark();
    try {
      write.run();
      return true;
    } catch (SqlError error) {
      if (!ignore || !Errors.isIgnorable(error)) {
        throw error;
      }
      undo(start);
      return false;
    }
  }

  SmallMap<Definition, TableWrites> immediateWrites() {
    return immediate;
  }

  List<Read> reads() {
    return reads.size() <= 2 ? List.copyOf(reads) : Collections.unmodifiableList(reads);
  }

  /** Those to the statement's own table come before those of its triggers. */
  List<Change> changes() {
    if (call.command() instanceof Command.Data data && !data.triggers().isEmpty()) {
      Table own = data.targets().get(0).table();
      changes.sort(Comparator.comparing(change -> change.table() != own));
    }
    return List.copyOf(changes);
  }
}
