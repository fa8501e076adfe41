package dev.augur.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.bind.Binder;
import dev.augur.engine.bind.Bound;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Database;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Event;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import dev.augur.trace.text.Quoting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sends SQL to a store from numbered connections. */
final class StoreClients {
  final Store store;
  private final String database;
  private final Map<Dialect, Binder> binders = new HashMap<>();
  private final Map<Integer, Session> sessions = new HashMap<>();
  private final Map<Integer, IsolationLevel> levels = new HashMap<>();
  private int calls;

  StoreClients(Server server, String database, String collation) {
    this(server, new Database(database, collation, List.of(), List.of()));
  }

  StoreClients(Server server, Database initial) {
    database = initial.name();
    store = new Store(State.of(server, List.of(initial)));
  }

  /** A store that behaves as MariaDB, after the statements. */
  static StoreClients after(String... statements) {
    StoreClients clients = new StoreClients(Dialect.MARIADB.server(), "shop", "utf8mb4_general_ci");
    for (String sql : statements) {
      assertThat(clients.send(0, sql).result()).as(sql).isNotInstanceOf(Result.Failed.class);
    }
    return clients;
  }

  Session session(int client) {
    return sessions.computeIfAbsent(
        client,
        unused -> store.open(SessionSettings.of(store.committed().catalog().dialect(), true)));
  }

  void setLevel(int client, IsolationLevel level) {
    levels.put(client, level);
  }

  void disconnect(int client) {
    session(client).close();
    sessions.remove(client);
    levels.remove(client);
  }

  Call call(int client, String sql, long generatedKey) {
    IsolationLevel level = levels.getOrDefault(client, IsolationLevel.REPEATABLE_READ);
    Context context = new Context(database, level, true, true, false, null);
    Event.Statement event =
        new Event.Statement(client, 0, 0, sql, List.of(), new Response.Count(0, 0), context);
    Binder binder = binders.computeIfAbsent(session(client).settings().dialect(), Binder::new);
    Bound bound = binder.bind(event, session(client).catalog());
    ServerValues values = ServerValues.recorded(1_700_000_000_000_000L + ++calls, generatedKey);
    return new Call(bound.shape().command(), bound.literals(), level, values, calls);
  }

  Outcome send(int client, String sql) {
    return session(client).execute(call(client, sql, 0));
  }

  /**
   * A response in one line: sorted rows as {@code 1,a;2,b}, a count, an error, or {@code waits}.
   */
  static String describe(Response response) {
    if (response instanceof Response.Rows result) {
      return result.rows().stream()
          .map(row -> row.stream().map(StoreClients::text).collect(Collectors.joining(",")))
          .sorted()
          .collect(Collectors.joining(";"));
    }
    if (response instanceof Response.Failure failure) {
      return failure.code() == ErrorCodes.LOCK_WAIT_TIMEOUT ? "waits" : "error " + failure.code();
    }
    return "count " + ((Response.Count) response).affected();
  }

  private static String text(Cell cell) {
    return cell instanceof Cell.Text text ? text.text() : Quoting.literal(cell);
  }
}
