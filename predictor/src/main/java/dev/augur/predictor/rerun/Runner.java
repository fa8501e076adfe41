package dev.augur.predictor.rerun;

import dev.augur.engine.bind.Bound;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.SessionSettings;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs events one at a time, on a store that can be copied to try another order. */
final class Runner {
  /** What {@link #run} returns when the event did not have to wait. */
  static final int RAN = Integer.MIN_VALUE;

  /**
   * One connection.
   *
   * @param number its session's, on the store
   * @param login what it had at login
   * @param snapshot the event at which its transaction took a snapshot, or {@link Timeline#NONE}
   */
  private record Link(int number, SessionSettings login, boolean open, int snapshot) {}

  private final KnownStatements statements;
  private final Store store;
  private final Map<Integer, Link> links;
  private Marks marks;
  private int stepCount;

  Runner(KnownStatements statements, State start) {
    this(statements, new Store(start), new HashMap<>(), Marks.NONE, 0);
  }

  private Runner(
      KnownStatements statements,
      Store store,
      Map<Integer, Link> links,
      Marks marks,
      int stepCount) {
    this.statements = statements;
    this.store = store;
    this.links = links;
    this.marks = marks;
    this.stepCount = stepCount;
  }

  Runner copy() {
    return new Runner(statements, store.copy(), new HashMap<>(links), marks, stepCount);
  }

  State committed() {
    return store.committed();
  }

  /** The event at which the connection's open transaction took its snapshot. */
  int snapshotOf(int session) {
    Link link = links.get(session);
    return link == null ? Timeline.NONE : link.snapshot();
  }

  /** Whether the step reads a table whose rows are not all known. */
  boolean doubtsRowsOf(Step step) {
    return marks.first(step.footprint().reads()) != null;
  }

  /**
   * Runs the event, unless it would wait for a lock and is not forced.
   *
   * @return {@link #RAN}, or the connection that holds the lock
   */
  int run(int id, boolean force) {
    Event event = statements.timeline().event(id);
    if (event instanceof Event.Statement statement) {
      return runStatement(id, statement, force);
    }
    if (event instanceof Event.Open open) {
      close(event.session());
      open(
          event.session(),
          usualSettings(open.foundRows()).withCollation(Collation.named(open.collation())));
    } else if (event instanceof Event.Close) {
      close(event.session());
    } else if (event instanceof Event.Reset) {
      Link old = close(event.session());
      SessionSettings login = old == null ? usualSettings(true) : old.login();
      Dialect dialect = login.dialect();
      open(
          event.session(),
          dialect.isMariaDb() ? login : login.withCollation(dialect.serverCollation()));
    }
    return RAN;
  }

  private SessionSettings usualSettings(boolean foundRows) {
    return SessionSettings.of(committed().catalog().dialect(), foundRows);
  }

  private Link open(int session, SessionSettings settings) {
    Link link = new Link(store.open(settings).number(), settings, false, Timeline.NONE);
    links.put(session, link);
    return link;
  }

  private @Nullable Link close(int session) {
    Link link = links.remove(session);
    if (link != null) {
      store.session(link.number()).close();
      marks = marks.afterTransaction(session, true, committed().catalog());
    }
    return link;
  }

  private int runStatement(int id, Event.Statement statement, boolean force) {
    Link known = links.get(statement.session());
    Link link = known != null ? known : open(statement.session(), usualSettings(true));
    Session session = store.session(link.number());
    State before = store.committed();
    SessionSettings settings = session.settings();
    Catalog catalog = session.catalog();
    Bound bound = statements.bind(statement, settings.dialect(), catalog);
    Command command = bound.shape().command();
    Footprint footprint = statements.footprints().of(bound.shape(), catalog);
    Call call =
        new Call(
            command,
            bound.literals(),
            statement.context().isolation(),
            statements.serverValues(id, statement, command),
            stepCount + 1);
    Outcome ofProgram = statements.programs().run(statements, id, bound, store, session);
    // A call that still has to wait when it is forced is not modelled.
    ofProgram = force && ofProgram != null && ofProgram.isBlocked() ? null : ofProgram;
    Attempts attempts =
        new Attempts(store, session, statements.responses(), statement, footprint, force);
    // When a bulk execution fails, all of it is undone, and the error does not say which part
    // failed.
    Attempt attempt =
        ofProgram != null
            ? new Attempt(call, ofProgram, Step.Fidelity.EXACT, null)
            : statement.response() instanceof Response.Failure failure
                    && statements.timeline().isInBulk(id)
                ? attempts.refused(call, failure)
                : attempts.run(call);
    if (attempt.outcome().result() instanceof Result.Blocked blocked) {
      return connectionOf(blocked.holder());
    }
    boolean open = isOpen(link, session, attempt, footprint);
    if (attempt.isDoubtful() && command instanceof Command.SchemaStatement definition) {
      footprint = Footprints.ofUnfollowed(definition, catalog);
    }
    attempt = judge(id, statement, footprint, attempt, open);
    if (link.open() && (!open || attempt.outcome().committed())) {
      boolean rolledBack = attempt.call().command() instanceof Control.Rollback;
      marks = marks.afterTransaction(statement.session(), rolledBack, committed().catalog());
    }
    int snapshot =
        !session.hasSnapshot()
            ? Timeline.NONE
            : link.snapshot() == Timeline.NONE || attempt.outcome().committed()
                ? id
                : link.snapshot();
    if (open != link.open() || snapshot != link.snapshot()) {
      links.put(statement.session(), new Link(link.number(), link.login(), open, snapshot));
    }
    statements.ran(
        id,
        new Step(
            ++stepCount,
            statement,
            bound,
            footprint,
            attempt.call(),
            attempt.outcome(),
            before,
            settings,
            open,
            Set.copyOf(session.namedLocks()),
            definesTemporary(attempt.outcome(), catalog, session.catalog()),
            attempt.fidelity(),
            attempt.reason()));
    return RAN;
  }

  /** Without autocommit, a transaction also begins with what the store did not run. */
  private static boolean isOpen(Link link, Session session, Attempt attempt, Footprint footprint) {
    Command command = attempt.call().command();
    if (session.inTransaction() || session.settings().autocommit()) {
      return session.inTransaction();
    }
    boolean ends =
        attempt.outcome().committed()
            || command instanceof Control.Commit
            || command instanceof Control.Rollback
            || command instanceof Control.Administer
            || command instanceof Command.SchemaStatement;
    return !ends
        && (link.open() || footprint.touchesTables() || command instanceof Control.Savepoint);
  }

  private static boolean definesTemporary(Outcome outcome, Catalog before, Catalog after) {
    for (TableName name : outcome.redefined()) {
      for (Catalog catalog : List.of(before, after)) {
        Table table = catalog.table(name);
        if (table != null && table.options().temporary()) {
          return true;
        }
      }
    }
    return false;
  }

  private int connectionOf(int number) {
    for (Map.Entry<Integer, Link> entry : links.entrySet()) {
      if (entry.getValue().number() == number) {
        return entry.getKey();
      }
    }
    throw new IllegalStateException("A closed session holds a lock: " + number);
  }

  /** Weighs the attempt against the marks, and marks what it leaves in doubt. */
  private Attempt judge(
      int id, Event.Statement statement, Footprint footprint, Attempt attempt, boolean open) {
    Command command = attempt.call().command();
    if (command instanceof Command.SchemaStatement schema && attempt.isExact()) {
      statements.footprints().schemaChanged();
      marks =
          marks.afterRedefining(
              attempt.outcome().redefined(), keepsRows(schema), committed().catalog());
    }
    Marks.Mark mark = marks.first(footprint.reads());
    if (attempt.isExact() && mark != null && command instanceof Command.Data data) {
      if (!marks.isVouchedFor(data)) {
        attempt = attempt.judged(Step.Fidelity.UNSUPPORTED, mark.doubt());
      } else if (!(data instanceof Command.Insert)) {
        attempt = attempt.judged(Step.Fidelity.ASSUMED, mark.doubt());
      }
    } else if (attempt.fidelity() == Step.Fidelity.MISMATCH && mark != null) {
      attempt = attempt.judged(Step.Fidelity.MISMATCH, mark.doubt());
    }
    if (attempt.fidelity() == Step.Fidelity.MISMATCH && footprint.writes().isEmpty()) {
      correct(statement, footprint, attempt);
    } else if (attempt.isDoubtful() && command instanceof Control.Commit) {
      marks =
          marks.with(
              statements.writtenByTransaction(id),
              "a transaction's end was not seen",
              Marks.NOBODY);
    } else if (attempt.isDoubtful() && mayHaveWritten(statement, command)) {
      marks =
          marks.with(
              footprint.writes(),
              "an earlier write is not modelled",
              open ? statement.session() : Marks.NOBODY);
    }
    return attempt;
  }

  private static boolean keepsRows(Command.SchemaStatement schema) {
    Lexer lexer = new Lexer(schema.sql(), true);
    Token first = lexer.next();
    while (first != null && !first.isCode()) {
      first = lexer.next();
    }
    return first != null && !first.is("TRUNCATE") && !first.is("DROP");
  }

  private static boolean mayHaveWritten(Event.Statement statement, Command command) {
    return !(command instanceof Command.Unmodelled unmodelled
        && !unmodelled.touchesAny()
        && statement.response() instanceof Response.Failure);
  }

  /** After a read that gave other rows, takes the true ones from it or marks its table. */
  private void correct(Event.Statement statement, Footprint footprint, Attempt attempt) {
    RevealedRows revealed = RevealedRows.of(attempt.call().command(), committed());
    if (revealed != null && statement.response() instanceof Response.Rows rows) {
      List<Change> corrections = revealed.corrections(attempt.outcome(), rows);
      if (corrections == null) {
        marks =
            marks.with(
                footprint.reads(),
                "an earlier read showed a write that was not recorded",
                Marks.NOBODY);
      } else {
        store.overwrite(corrections);
      }
    }
  }
}
