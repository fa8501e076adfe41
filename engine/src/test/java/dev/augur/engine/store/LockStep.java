package dev.augur.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.value.NotModelled;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends each statement to the real server and to a store, and fails unless they answer alike. */
final class LockStep implements AutoCloseable {
  private final ServerClients server = new ServerClients();
  private final StoreClients model;
  private final List<String> history = new ArrayList<>();

  LockStep(String... setUp) {
    Map<String, String> variables = new HashMap<>();
    variables.put("sql_mode", server.value("@@sql_mode"));
    if (hasSnapshotIsolation()) {
      variables.put("innodb_snapshot_isolation", server.value("@@innodb_snapshot_isolation"));
    }
    model =
        new StoreClients(
            new Server(server.value("VERSION()"), variables, Map.of(), 0),
            server.database(),
            server.value("@@collation_database"));
    succeed(0, setUp);
  }

  /** Runs a script in a database of its own. */
  static void check(String lines) throws SQLException {
    try (LockStep both = new LockStep()) {
      both.script(lines);
    }
  }

  boolean hasSnapshotIsolation() {
    return !server.value("@@innodb_snapshot_isolation").startsWith("error");
  }

  /** The common answer, as {@link StoreClients#describe} spells it. */
  String send(int client, String sql) {
    Response real = server.send(client, sql);
    if (sql.startsWith("ALTER") && real instanceof Response.Count) {
      // The count tells only whether the server copied the table.
      real = Result.OK.toResponse();
    }
    long key = real instanceof Response.Count count ? count.generatedKey() : 0;
    String expected = StoreClients.describe(real);
    history.add(client + ": " + sql + " -> " + expected);
    String actual;
    try {
      Outcome outcome = model.session(client).execute(model.call(client, sql, key));
      actual = StoreClients.describe(outcome.result().toResponse());
    } catch (NotModelled refusal) {
      actual = "that it does not model " + refusal.reason();
    }
    if (!actual.equals(expected)) {
      throw new AssertionError(String.join("\n", history) + "\nbut the store says: " + actual);
    }
    return actual;
  }

  void succeed(int client, String... statements) {
    for (String sql : statements) {
      script(client + ": " + sql);
    }
  }

  /** Runs a line such as {@code 1: SELECT 2 -> 2}. One without an arrow is meant to succeed. */
  boolean goesAsWritten(String line) {
    String[] parts = line.substring(3).split(" ->", -1);
    String answer = send(line.charAt(0) - '0', parts[0]);
    return parts.length == 1
        ? !answer.startsWith("error") && !answer.equals("waits")
        : answer.equals(parts[1].strip());
  }

  void script(String lines) {
    for (String line : lines.lines().toList()) {
      assertThat(goesAsWritten(line)).as(() -> String.join("\n", history)).isTrue();
    }
  }

  /** Whether the server would search a range of an index, rather than scan. */
  boolean usesIndex(String sql) {
    return StoreClients.describe(server.send(0, "EXPLAIN " + sql)).matches(".*,(range|ref),.*");
  }

  void setLevel(int client, IsolationLevel level) {
    model.setLevel(client, level);
    succeed(client, "SET SESSION TRANSACTION ISOLATION LEVEL " + level.sql());
  }

  /** Starts the history that a failure shows afresh. */
  void forgetHistory() {
    history.clear();
  }

  @Override
  public void close() throws SQLException {
    server.close();
  }
}
