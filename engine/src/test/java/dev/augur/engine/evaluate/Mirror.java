package dev.augur.engine.evaluate;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Server;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs each statement on the real server and on a store, and collects where they disagree. */
final class Mirror implements AutoCloseable {
  /** How much of a query's answer SQL settles. */
  enum Answer {
    ROWS_IN_ORDER,
    ROWS,
    /** The store must accept the server's choice. */
    OPEN
  }

  private static final String NOT_SUPPORTED_YET = "error 1235";

  private final TestDatabase database = TestServer.shared().createDatabase();
  private final Connection connection;
  private final Server server;
  private final StoreRunner store;
  private final List<String> disagreements = new ArrayList<>();

  Mirror() throws SQLException {
    connection = database.connect();
    onServer("ALTER DATABASE COLLATE utf8mb4_general_ci");
    onServer("SET NAMES utf8mb4 COLLATE utf8mb4_general_ci");
    onServer("SET sql_mode = 'STRICT_TRANS_TABLES'");
    Map<String, String> variables =
        Map.of(
            "sql_mode",
            "STRICT_TRANS_TABLES",
            "collation_server",
            "utf8mb4_general_ci",
            "collation_connection",
            "utf8mb4_general_ci");
    String version = database.query("SELECT VERSION()").get(0).get(0);
    server = new Server(version, variables, Map.of(), 0);
    store = new StoreRunner(server, database.name());
  }

  /** Both servers give some wrong answers when they rewrite subqueries under outer joins. */
  void stopRewritingSubqueries() {
    onServer("SET optimizer_switch = 'semijoin=off,derived_merge=off'");
  }

  /**
   * The set operators that the server gets right. In INTERSECT and EXCEPT, MySQL 9.6 takes a NULL
   * on the right for a number if the column on the left is NOT NULL.
   */
  List<String> soundSetOperators() {
    return Dialect.of(server).isRecentMySql()
        ? List.of(" UNION ", " UNION ALL ")
        : List.of(" UNION ", " UNION ALL ", " UNION ALL ", " INTERSECT ", " EXCEPT ");
  }

  List<String> disagreements() {
    return disagreements;
  }

  /** For set-up, whose counts do not matter but which must succeed. */
  void prepare(String sql) {
    List<Object> answers = List.of(onServer(sql), store.answer(sql, null));
    if (!answers.stream().allMatch(Long.class::isInstance)) {
      throw new AssertionError(sql + " gave " + answers);
    }
  }

  /** Says whether the server ran the statement without an error. */
  @SuppressWarnings("unchecked")
  boolean compare(String sql, Answer answer) {
    Object expected = onServer(sql);
    if (expected.equals(NOT_SUPPORTED_YET)) {
      return false;
    }
    Object actual;
    try {
      boolean open = answer == Answer.OPEN && expected instanceof List;
      actual = store.answer(sql, open ? (List<List<String>>) expected : null);
    } catch (NotModelled refusal) {
      actual = "not modelled: " + refusal.reason();
    }
    if (!comparable(expected, answer).equals(comparable(actual, answer))) {
      disagreements.add(sql + "\n  server: " + expected + "\n  store:  " + actual + "\n");
    }
    return !(expected instanceof String);
  }

  /** Says whether the query, which must have no effect, ran on both and so was compared. */
  boolean compareIfBothRun(String query) {
    try {
      store.run(query, null);
    } catch (NotModelled refusal) {
      return false;
    }
    return onServer(query) instanceof List && compare(query, Answer.ROWS);
  }

  private static Object comparable(Object answer, Answer settled) {
    return answer instanceof List<?> rows && settled != Answer.ROWS_IN_ORDER
        ? rows.stream().map(Object::toString).sorted().toList()
        : answer;
  }

  private Object onServer(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      if (!statement.execute(sql)) {
        return statement.getLargeUpdateCount();
      }
      ResultSet result = statement.getResultSet();
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException error) {
      return "error " + error.getErrorCode();
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
    database.close();
  }
}
