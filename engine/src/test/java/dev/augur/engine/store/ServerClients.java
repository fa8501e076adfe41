package dev.augur.engine.store;

import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Cell;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Response;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * Sends SQL to the real server from numbered connections. A statement that is seen waiting is
 * cancelled. A lock timeout of zero would be quicker, but changes how the server locks.
 */
final class ServerClients implements AutoCloseable {
  private static final int MONITOR = -1;

  /** Is never cancelled, as its DDL may wait a moment for the purge thread. */
  private static final int SET_UP = 0;

  private static final Response WAITS = new Response.Failure(ErrorCodes.LOCK_WAIT_TIMEOUT, "");
  private static final int NOWAIT_REFUSED = 3572;

  private final TestDatabase database = TestServer.shared().createDatabase();
  private final ExecutorService sender = Executors.newSingleThreadExecutor();
  private final Map<Integer, Connection> connections = new HashMap<>();
  private final Map<Integer, String> threads = new HashMap<>();

  String database() {
    return database.name();
  }

  String value(String expression) {
    return StoreClients.describe(run(connection(MONITOR), "SELECT " + expression));
  }

  Response send(int client, String sql) {
    Connection connection = connection(client);
    if (client == SET_UP) {
      return run(connection, sql);
    }
    Future<Response> answer = sender.submit(() -> run(connection, sql));
    try {
      for (int millis = database.server().isMariaDb() ? 2 : 10;
          ;
          millis = Math.min(2 * millis, 50)) {
        try {
          return answer.get(millis, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillRunning) {
          if (isWaiting(threads.get(client))) {
            run(connection(MONITOR), "KILL QUERY " + threads.get(client));
            answer.get();
            return WAITS;
          }
        }
      }
    } catch (InterruptedException | ExecutionException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private boolean isWaiting(String thread) {
    if (database.server().isMariaDb() ? isInStatus(thread) : isInLockWaits(thread)) {
      return true;
    }
    String state = value("state FROM information_schema.processlist WHERE id = " + thread);
    return state.equals("User lock") || state.equals("Waiting for table metadata lock");
  }

  /** INFORMATION_SCHEMA.INNODB_TRX would be simpler, but it is a cache that lags. */
  private boolean isInStatus(String thread) {
    String status = StoreClients.describe(run(connection(MONITOR), "SHOW ENGINE INNODB STATUS"));
    return Stream.of(status.split("---TRANSACTION ", -1))
        .skip(1)
        .anyMatch(part -> part.contains("thread id " + thread + ",") && part.contains("LOCK WAIT"));
  }

  /** MySQL's status leaves out transactions that have only read. */
  private boolean isInLockWaits(String thread) {
    return !value(
            "1 FROM performance_schema.data_lock_waits WHERE requesting_thread_id = PS_THREAD_ID("
                + thread
                + ")")
        .isEmpty();
  }

  private static Response run(Connection connection, String sql) {
    try (java.sql.Statement statement = connection.createStatement()) {
      if (statement.execute(sql, java.sql.Statement.RETURN_GENERATED_KEYS)) {
        return rows(statement.getResultSet());
      }
      long count = statement.getUpdateCount();
      ResultSet keys = statement.getGeneratedKeys();
      return new Response.Count(count, keys.next() ? keys.getLong(1) : 0);
    } catch (SQLException error) {
      return error.getErrorCode() == NOWAIT_REFUSED
          ? WAITS
          : new Response.Failure(error.getErrorCode(), error.getMessage());
    }
  }

  private static Response rows(ResultSet result) throws SQLException {
    List<List<Cell>> rows = new ArrayList<>();
    while (result.next()) {
      List<Cell> row = new ArrayList<>();
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        String text = result.getString(column);
        row.add(text == null ? Cell.NULL : new Cell.Text(text));
      }
      rows.add(row);
    }
    return new Response.Rows(List.of(), rows);
  }

  private Connection connection(int client) {
    try {
      if (!connections.containsKey(client)) {
        Connection connection = database.connect();
        connections.put(client, connection);
        threads.put(client, StoreClients.describe(run(connection, "SELECT CONNECTION_ID()")));
      }
      return connections.get(client);
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection : connections.values()) {
      connection.close();
    }
    sender.shutdown();
    database.close();
  }
}
