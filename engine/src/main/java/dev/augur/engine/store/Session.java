package dev.augur.engine.store;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.lock.Locks;
import dev.augur.engine.store.tree.SmallMap;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.IsolationLevel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One connection to a store. */
public final class Session {
  private final Store store;
  private final int number;
  private SessionMemory memory;
  private @Nullable OpenTransaction transaction;

  /** From LOCK TABLES: each table, and whether it is locked for writing. */
  private Map<TableName, Boolean> tableLocks = Map.of();

  private TemporaryTables temporary = TemporaryTables.NONE;
  private boolean active;
  private @Nullable Waiting waiting;

  /**
   * A statement that was left waiting.
   *
   * @param before the session's transaction before it
   * @param view what it goes on reading at READ COMMITTED, if it had begun to
   */
  private record Waiting(@Nullable OpenTransaction before, @Nullable State view) {}

  Session(Store store, int number, SessionSettings settings) {
    this.store = store;
    this.number = number;
    memory = SessionMemory.of(settings);
  }

  Session(Store store, Session original) {
    this.store = store;
    number = original.number;
    memory = original.memory;
    transaction = original.transaction;
    tableLocks = original.tableLocks;
    temporary = original.temporary;
    active = original.active;
    waiting = original.waiting;
  }

  public int number() {
    return number;
  }

  public SessionSettings settings() {
    return memory.settings();
  }

  public boolean inTransaction() {
    return transaction != null;
  }

  /** Whether the open transaction has taken the snapshot that its plain reads use. */
  public boolean hasSnapshot() {
    return transaction != null && transaction.snapshot != null;
  }

  /** The names that the session holds by GET_LOCK. */
  public Set<String> namedLocks() {
    return memory.namedLocks().keySet();
  }

  /** What statements are bound against: the committed schema and the session's temporary tables. */
  public Catalog catalog() {
    return temporary.over(store.committed().catalog());
  }

  /** The committed state with the session's own uncommitted writes. */
  public State view() {
    State view = store.committed();
    for (int at = 0; transaction != null && at < transaction.writes.size(); at++) {
      Definition definition = transaction.writes.key(at);
      StoredTable table = view.find(definition.table.name());
      if (table != null && table.definition() == definition) {
        view = view.with(table.with(transaction.writes.value(at).overCommitted(table.rows())));
      }
    }
    return view;
  }

  /**
   * Runs a statement, unless it would have to wait.
   *
   * @throws NotModelled if the store cannot tell what the server would do. Nothing has changed
   */
  public Outcome execute(Call call) {
    return run(call, true);
  }

  /**
   * Runs a statement that the server is known to have run. It takes its locks, but waits for none.
   * SKIP LOCKED still skips, and GET_LOCK of a name that another session holds gives 0.
   */
  public Outcome force(Call call) {
    return run(call, false);
  }

  /**
   * Leaves a statement that would wait half-way, with the row locks that it has got and its place
   * in the queue for the next. The session must next {@link #execute} it again, which ends the wait
   * or says that it goes on.
   *
   * @return whether the wait can make any difference beyond the statement's running later
   */
  public boolean leaveWaiting(Call call) {
    if (!(call.command() instanceof Command.Data command)) {
      return false;
    }
    OpenTransaction working = transaction == null ? store.begin(false, false) : transaction.copy();
    OpenTransaction untouched = working.copy();
    try {
      new SessionEnvironment(new RunningStatement(store, this, working, call, true), memory)
          .run(command);
      return false;
    } catch (LockWait expected) {
      // An INSERT has read its source, or taken the view of it, before it writes any row.
      boolean hasRead =
          call.level() == IsolationLevel.READ_COMMITTED
              && command instanceof Command.Insert
              && command.accesses().size() > 1;
      waiting = new Waiting(transaction, hasRead ? store.committed() : null);
      transaction = working;
      noteActivity();
      return hasRead
          || working.locks != untouched.locks
          || working.writes != untouched.writes
          || working.queued != Locks.NONE;
    }
  }

  /** What a statement that has waited reads at READ COMMITTED, if not the latest commit. */
  @Nullable State viewBeforeWait() {
    return waiting == null ? null : waiting.view;
  }

  /** Rolls back and gives up every lock. */
  public void close() {
    end(false);
    memory = SessionMemory.of(settings());
    tableLocks = Map.of();
    noteActivity();
    store.forget(this);
  }

  private Outcome run(Call call, boolean waits) {
    OpenTransaction halfWay = transaction;
    transaction = waiting == null ? transaction : waiting.before;
    Outcome outcome;
    try {
      outcome = dispatch(call, waits);
    } catch (LockWait wait) {
      outcome = Outcome.of(new Result.Blocked(wait.holder), false);
    } catch (SqlError error) {
      outcome = Outcome.of(new Result.Failed(error.code(), error.getMessage()), false);
    }
    if (outcome.isBlocked()) {
      transaction = halfWay;
    } else {
      waiting = null;
    }
    noteActivity();
    return outcome;
  }

  private Outcome dispatch(Call call, boolean waits) {
    Command command = call.command();
    if (command instanceof Command.Data data) {
      return data instanceof Command.Insert insert && insert.target().isCreated()
          ? createAndFill(insert, call, waits)
          : data(data, call, waits);
    }
    if (command instanceof Command.SchemaStatement statement) {
      return new SchemaChanges(store, this, call).apply(statement, waits);
    }
    if (command instanceof Command.Unmodelled unmodelled) {
      throw new NotModelled(unmodelled.reason());
    }
    return Outcome.ok(control((Control) command, call.level(), waits));
  }

  /** The table stays only if its rows go in. */
  private Outcome createAndFill(Command.Insert insert, Call call, boolean waits) {
    Table table = insert.target().table();
    TemporaryTables before = temporary;
    temporary =
        temporary.with(
            StoredTable.empty(new Definition(table, store.committed().catalog().dialect()), 1));
    boolean filled = false;
    try {
      Outcome outcome = data(insert, call, waits);
      filled = !(outcome.result() instanceof Result.Failed);
      return filled ? outcome.redefining(List.of(table.name())) : outcome;
    } finally {
      temporary = filled ? temporary : before;
    }
  }

  private Outcome data(Command.Data command, Call call, boolean waits) {
    OpenTransaction working =
        transaction == null ? store.begin(settings().autocommit(), false) : transaction.copy();
    RunningStatement statement = new RunningStatement(store, this, working, call, waits);
    SessionEnvironment environment = new SessionEnvironment(statement, memory);
    Result result = environment.run(command);
    memory = environment.memory(result);
    if (transaction != null || working.used.size() > 0) {
      transaction = working;
    }
    commit(statement.immediateWrites());
    boolean failed = result instanceof Result.Failed;
    boolean committed = working.autocommit && !failed;
    if (working.autocommit
        || (result instanceof Result.Failed error && error.code() == ErrorCodes.RECORD_CHANGED)) {
      end(committed);
    }
    return new Outcome(result, environment.reads(), statement.changes(), committed);
  }

  /** Returns whether it committed. */
  private boolean control(Control command, IsolationLevel level, boolean waits) {
    if (command instanceof Control.Begin begin) {
      boolean committed = end(true);
      tableLocks = Map.of();
      transaction = store.begin(false, begin.readOnly());
      if (begin.consistentSnapshot() && level == IsolationLevel.REPEATABLE_READ) {
        transaction.snapshot = store.committed();
      }
      return committed;
    } else if (command instanceof Control.Commit commit) {
      return endAndChain(true, commit.chain());
    } else if (command instanceof Control.Rollback rollback) {
      return endAndChain(false, rollback.chain());
    } else if (command instanceof Control.SetVariables set) {
      boolean wasAutocommit = settings().autocommit();
      memory = memory.with(Variables.set(settings(), set));
      return !wasAutocommit && settings().autocommit() && end(true);
    } else if (command instanceof Control.LockTables lock) {
      tableLocks = TableLocks.acquire(store, this, lock, waits);
      return end(true);
    } else if (command instanceof Control.UnlockTables) {
      boolean held = !tableLocks.isEmpty();
      tableLocks = Map.of();
      return held && end(true);
    } else if (command instanceof Control.Administer) {
      return end(true);
    } else if (!(command instanceof Control.Ignored)) {
      savepoint(command, level);
    }
    return false;
  }

  private void savepoint(Control command, IsolationLevel level) {
    OpenTransaction working =
        transaction == null ? store.begin(settings().autocommit(), false) : transaction.copy();
    if (command instanceof Control.Savepoint savepoint) {
      working.save(savepoint.name());
    } else if (command instanceof Control.Release release) {
      working.savepoints = working.savepoint(release.name()).earlier();
    } else if (command instanceof Control.RollbackTo rollback) {
      working.rollBackTo(rollback.name(), OpenTransaction.locksUndone(settings().dialect(), level));
    }
    transaction = working.autocommit ? null : working;
  }

  private boolean endAndChain(boolean commit, boolean chain) {
    boolean readOnly = transaction != null && transaction.readOnly;
    boolean committed = end(commit);
    transaction = chain ? store.begin(false, readOnly) : null;
    return committed;
  }

  /** Ends the open transaction, if any, and returns whether that was a commit. */
  boolean end(boolean commit) {
    if (transaction == null) {
      return false;
    }
    if (commit) {
      commit(transaction.writes);
    }
    transaction = null;
    store.purge();
    return commit;
  }

  private void commit(SmallMap<Definition, TableWrites> writes) {
    for (int at = 0; at < writes.size(); at++) {
      Definition definition = writes.key(at);
      StoredTable table = find(definition.table);
      // The table may have been dropped since, if it is temporary or the DROP was forced.
      if (table == null || table.definition() != definition) {
        continue;
      }
      if (definition.table.options().temporary()) {
        temporary = temporary.with(table.with(writes.value(at).overCommitted(table.rows())));
      } else {
        store.commit(table, writes.value(at), this);
      }
    }
  }

  private void noteActivity() {
    boolean now = transaction != null || !tableLocks.isEmpty() || !memory.namedLocks().isEmpty();
    if (now && !active) {
      store.activate(this);
    } else if (active && !now) {
      store.deactivate(this);
    }
    active = now;
  }

  /** The committed table that has this one's name and is as temporary. */
  @Nullable StoredTable find(Table table) {
    return table.options().temporary()
        ? temporary.find(table.name())
        : store.committed().find(table.name());
  }

  boolean isActive() {
    return active;
  }

  @Nullable OpenTransaction transaction() {
    return transaction;
  }

  Map<TableName, Boolean> tableLocks() {
    return tableLocks;
  }

  TemporaryTables temporary() {
    return temporary;
  }

  void setTemporary(TemporaryTables tables) {
    temporary = tables;
  }
}
