package dev.augur.engine.store;

import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Control;
import dev.augur.engine.value.NotModelled;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Locks on whole tables: those of LOCK TABLES, and the metadata locks of open transactions. */
final class TableLocks {
  private TableLocks() {}

  /** What LOCK TABLES gives the session: each table, and whether it is locked for writing. */
  static Map<TableName, Boolean> acquire(
      Store store, Session session, Control.LockTables command, boolean waits) {
    Map<TableName, Boolean> locks = new TreeMap<>();
    for (Control.TableLock lock : command.tables()) {
      Table table =
          lock.database() == null ? null : session.catalog().table(lock.database(), lock.table());
      if (table == null) {
        throw new NotModelled("LOCK TABLES of " + lock.table() + ", which is no known table");
      }
      if (waits) {
        awaitWhole(store, session, table, lock.write());
      }
      locks.merge(table.name(), lock.write(), Boolean::logicalOr);
    }
    return locks;
  }

  /** Waits until nobody else writes the table or, for writing, uses it at all. */
  static void awaitWhole(Store store, Session session, Table table, boolean write) {
    awaitUse(store, session, table, write);
    StoredTable stored = session.find(table);
    for (Session other : store.active()) {
      OpenTransaction open = other == session ? null : other.transaction();
      Boolean writing =
          (open == null || stored == null) ? null : open.used.get(stored.definition());
      if (writing != null && (write || writing)) {
        throw new LockWait(other.number());
      }
    }
  }

  /** Waits until no other session's LOCK TABLES forbids a statement to use the table. */
  static void awaitUse(Store store, Session session, Table table, boolean write) {
    List<Session> active = store.active();
    for (int at = 0; at < active.size() && !table.options().temporary(); at++) {
      Session other = active.get(at);
      Boolean writing = other == session ? null : other.tableLocks().get(table.name());
      if (writing != null && (write || writing)) {
        throw new LockWait(other.number());
      }
    }
  }

  /** A session that has locked tables may use only those. */
  static void requireOwn(Session session, Table table, boolean write) {
    if (!session.tableLocks().isEmpty() && !table.options().temporary()) {
      Boolean writing = session.tableLocks().get(table.name());
      if (writing == null) {
        throw Errors.notLocked(table);
      }
      if (write && !writing) {
        throw Errors.lockedForReading(table);
      }
    }
  }
}
