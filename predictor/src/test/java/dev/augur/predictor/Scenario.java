package dev.augur.predictor;

import dev.augur.engine.bind.Binder;
import dev.augur.engine.bind.Bound;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.ServerValues;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.SessionSettings;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.Dialect;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.unit.Units;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Database;
import dev.augur.trace.Event;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a trace with no server, by running SQL on the store.
 *
 * <pre>
 * Scenario.schema("CREATE TABLE t (id INT PRIMARY KEY, n INT); INSERT INTO t VALUES (1, 0)")
 *     .session("BEGIN", "SELECT n FROM t", "COMMIT")       // a connection of its own
 *     .request("SELECT n FROM t", "UPDATE t SET n = 1")    // the same, with a request_id tag
 *     .on("a", "BEGIN").on("b", "BEGIN").on("a", "COMMIT") // connections that interleave
 *     .trace();
 * </pre>
 */
public final class Scenario {
  public static final String DATABASE = "test";

  private static final long STEP_MICROS = 100;

  private final Server server = Dialect.MARIADB.server();
  private final Binder binder = new Binder(Dialect.MARIADB);
  private final Map<String, Session> sessions = new LinkedHashMap<>();
  private final List<Event> events = new ArrayList<>();
  private final List<Database> databases;
  private Store store;
  private IsolationLevel level = IsolationLevel.REPEATABLE_READ;
  private long clock = 1_800_000_000_000_000L;
  private boolean foundRows = true;
  private int anonymous;

  private Scenario(String script) {
    Database empty = new Database(DATABASE, "utf8mb4_general_ci", List.of(), List.of());
    store = new Store(State.of(server, List.of(empty)));
    int start = 0;
    for (Token token : Lexer.code(script + ";", true)) {
      if (token.is(";")) {
        String sql = script.substring(start, token.start()).strip();
        if (!sql.isEmpty() && run("", sql) instanceof Response.Failure failure) {
          throw new IllegalArgumentException(sql + ": " + failure.message());
        }
        start = Math.min(token.end(), script.length());
      }
    }
    State filled = store.committed();
    databases = filled.toDatabases(table -> filled.rows(table.name()));
    store = new Store(State.of(server, databases));
    sessions.clear();
    events.clear();
  }

  /** Starts from the tables and rows that the statements, parted by semicolons, make. */
  public static Scenario schema(String script) {
    return new Scenario(script);
  }

  /** The level of all that follows. It starts as REPEATABLE READ. */
  public Scenario at(IsolationLevel isolation) {
    level = isolation;
    return this;
  }

  /** Later connections count the rows that an UPDATE changes, not those that it matches. */
  public Scenario countingChangedRows() {
    foundRows = false;
    return this;
  }

  /** Runs the statements on a new connection, and closes it. */
  public Scenario session(String... sql) {
    String name = "#" + ++anonymous;
    return on(name, sql).close(name);
  }

  /** A {@link #session} that runs the statements between BEGIN and COMMIT. */
  public Scenario transaction(String... sql) {
    String name = "#" + ++anonymous;
    return on(name, "BEGIN").on(name, sql).on(name, "COMMIT").close(name);
  }

  /** A {@link #session} whose statements carry one new request_id. */
  public Scenario request(String... sql) {
    String tag = " /*request_id='r" + (anonymous + 1) + "'*/";
    return session(Arrays.stream(sql).map(text -> text + tag).toArray(String[]::new));
  }

  /** Runs the statements on the named connection, which stays open. Numbers count from 1. */
  public Scenario on(String connection, String... sql) {
    for (String text : sql) {
      run(connection, text);
    }
    return this;
  }

  /** Records a response without running the statement, as for SQL that the store does not model. */
  public Scenario answered(String connection, String sql, Response response) {
    Session session = connect(connection);
    events.add(statement(session, sql, response));
    return this;
  }

  /** Records a bulk execution, which has one answer for all its values, without running it. */
  public Scenario bulk(String connection, String sql, Response response, int... values) {
    Event.Statement whole = statement(connect(connection), sql, response);
    for (int value : values) {
      List<Cell> parameters = List.of(new Cell.Numeric(String.valueOf(value)));
      events.add(
          new Event.Statement(
              whole.session(),
              whole.sent(),
              whole.time(),
              sql,
              parameters,
              response,
              whole.context()));
    }
    return this;
  }

  /** Runs a statement that the trace does not show, as one that bypasses the proxy. */
  public Scenario unrecorded(String sql) {
    int recorded = events.size();
    session(sql);
    events.subList(recorded, events.size()).clear();
    return this;
  }

  public Scenario ping(String connection) {
    events.add(new Event.Ping(connect(connection).number() + 1, tick()));
    return this;
  }

  public Scenario close(String connection) {
    Session session = sessions.remove(connection);
    session.close();
    events.add(new Event.Close(session.number() + 1, tick()));
    return this;
  }

  public Scenario pause(Duration duration) {
    clock += duration.toNanos() / 1000;
    return this;
  }

  /** The response to the latest statement. */
  public Response response() {
    int last = events.size() - 1;
    while (!(events.get(last) instanceof Event.Statement)) {
      last--;
    }
    return ((Event.Statement) events.get(last)).response();
  }

  public Trace trace() {
    return new Trace(server, databases, events, true);
  }

  public RecordedRun recording() {
    return Rerun.of(trace());
  }

  /** In session order, as the paper has them. */
  public Units units() {
    return Units.of(recording(), UnitOptions.defaults().withSessionOrder(true));
  }

  private Session connect(String connection) {
    Session session = sessions.get(connection);
    if (session == null) {
      session = store.open(SessionSettings.of(Dialect.MARIADB, foundRows));
      sessions.put(connection, session);
      events.add(new Event.Open(session.number() + 1, tick(), foundRows, "utf8mb4_general_ci"));
    }
    return session;
  }

  /** A statement that would wait for a lock is recorded as timing out. */
  private Response run(String connection, String sql) {
    Session session = connect(connection);
    Event.Statement sent = statement(session, sql, Result.OK.toResponse());
    Bound bound = binder.bind(sent, session.catalog());
    ServerValues values = ServerValues.recorded(sent.sent(), 0);
    Call call = new Call(bound.shape().command(), bound.literals(), level, values, events.size());
    Response response = session.execute(call).result().toResponse();
    events.add(statement(session, sql, response));
    return response;
  }

  private Event.Statement statement(Session session, String sql, Response response) {
    Context context =
        new Context(
            DATABASE, level, true, session.settings().autocommit(), session.inTransaction(), null);
    return new Event.Statement(
        session.number() + 1, tick(), tick(), sql, List.of(), response, context);
  }

  private long tick() {
    clock += STEP_MICROS;
    return clock;
  }
}
