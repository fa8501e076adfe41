package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A server: committed rows and the sessions that work on them. For one thread. */
public final class Store {
  private State committed;
  private final Map<Integer, Session> sessions = new HashMap<>();

  /** The sessions with a transaction, named locks or table locks, so the idle ones cost nothing. */
  private final List<Session> active = new ArrayList<>();

  private DeletedEntries deleted = DeletedEntries.NONE;
  private int opened;
  private long serial;

  public Store(State start) {
    committed = start;
  }

  public State committed() {
    return committed;
  }

  /** Sessions are numbered from 0, in the order of opening. */
  public Session open(SessionSettings settings) {
    Session session = new Session(this, opened++, settings);
    sessions.put(session.number(), session);
    return session;
  }

  /** An open session. */
  public Session session(int number) {
    return requireNonNull(sessions.get(number), "the session is not open");
  }

  /** An independent store at the same point. It takes time only for each open session. */
  public Store copy() {
    Store copy = new Store(committed);
    copy.deleted = deleted;
    copy.opened = opened;
    copy.serial = serial;
    sessions.forEach((number, session) -> copy.sessions.put(number, new Session(copy, session)));
    for (Session session : active) {
      copy.active.add(copy.session(session.number()));
    }
    return copy;
  }

  /** Commits changes from outside any session, whatever is locked. */
  public void overwrite(List<Change> changes) {
    committed = committed.with(changes);
  }

  List<Session> active() {
    return active;
  }

  boolean hasOthersActive(Session session) {
    return active.size() > (session.isActive() ? 1 : 0);
  }

  DeletedEntries deleted() {
    return deleted;
  }

  OpenTransaction begin(boolean autocommit, boolean readOnly) {
    return new OpenTransaction(++serial, autocommit, readOnly);
  }

  void commit(StoredTable table, TableWrites writes, Session writer) {
    committed = committed.with(table.with(writes.overCommitted(table.rows())));
    if (hasOthersActive(writer) && table.layout().isTransactional()) {
      deleted = deleted.with(table.layout(), writes);
    }
  }

  void redefine(State state) {
    committed = state;
  }

  void activate(Session session) {
    active.add(session);
  }

  void deactivate(Session session) {
    active.remove(session);
  }

  /** Called when a transaction has ended. */
  void purge() {
    if (deleted != DeletedEntries.NONE) {
      long oldest = Long.MAX_VALUE;
      for (Session session : active) {
        OpenTransaction open = session.transaction();
        oldest = open == null ? oldest : Math.min(oldest, open.serial);
      }
      deleted = oldest == Long.MAX_VALUE ? DeletedEntries.NONE : deleted.purged(oldest, serial);
    }
  }

  void forget(Session session) {
    sessions.remove(session.number());
  }
}
