package dev.augur.replay.differential;

import dev.augur.testkit.TestDatabase;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.IsolationLevel;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;

/** Connections on which an oracle runs statements one at a time, none of which may wait. */
final class Sessions implements AutoCloseable {
  private static final int COUNT = 3;

  private static final Set<Integer> ENDINGS =
      Set.of(
          ErrorCodes.LOCK_WAIT_TIMEOUT,
          ErrorCodes.INTERRUPTED,
          ErrorCodes.DUPLICATE_ENTRY,
          ErrorCodes.RECORD_CHANGED);

  private final boolean mariaDb;
  private final List<Connection> connections = new ArrayList<>();
  private final List<Statement> sessions = new ArrayList<>();
  private final Statement loader;
  private final LockWatch watch;
  private List<Program.Table> tables;
  private IsolationLevel level;

  Sessions(TestDatabase database) throws SQLException {
    mariaDb = database.server().isMariaDb();
    watch = new LockWatch(database.server());
    loader = open(database);
    for (int session = 0; session < COUNT; session++) {
      Statement statement = open(database);
      statement.execute("SET innodb_lock_wait_timeout = " + (mariaDb ? 0 : 50));
      sessions.add(statement);
    }
  }

  private Statement open(TestDatabase database) throws SQLException {
    Connection connection = database.connect();
    connections.add(connection);
    return connection.createStatement();
  }

  /** Replaces the database's tables with these. */
  void load(List<Program.Table> next) throws SQLException {
    tables = next;
    loader.execute("DROP TABLE IF EXISTS t, u");
    for (Program.Table table : tables) {
      loader.execute(table.create());
    }
    reset(false);
  }

  /**
   * Puts the starting rows back.
   *
   * @param freshTables whether to use TRUNCATE. DELETE is far quicker, but the rows that it leaves
   *     for InnoDB to purge split the gaps between the others, and so change who waits.
   */
  void reset(boolean freshTables) throws SQLException {
    for (Program.Table table : tables) {
      loader.execute((freshTables ? "TRUNCATE " : "DELETE FROM ") + table.name());
      for (String sql : table.fill()) {
        loader.execute(sql);
      }
    }
  }

  void use(IsolationLevel isolation, boolean autocommit) throws SQLException {
    level = isolation;
    for (Statement session : sessions) {
      session.execute("SET SESSION TRANSACTION ISOLATION LEVEL " + level.sql());
      session.execute("SET autocommit = " + autocommit);
    }
  }

  /** The response, or none if the statement would wait or meets a conflict. */
  Optional<List<String>> send(int session, String statement) throws SQLException {
    // A timeout of zero turns semi-consistent reads off.
    boolean needsTimeout =
        mariaDb && level == IsolationLevel.READ_COMMITTED && statement.startsWith("UPDATE");
    String sql =
        needsTimeout ? "SET STATEMENT innodb_lock_wait_timeout = 50 FOR " + statement : statement;
    boolean mayWait =
        mariaDb
            ? needsTimeout
            : !List.of("BEGIN", "COMMIT", "ROLLBACK").contains(sql)
                && (!sql.startsWith("SELECT") || sql.endsWith("UPDATE") || sql.endsWith("MODE"));
    Statement sender = sessions.get(session);
    long id = sender.getConnection().unwrap(org.mariadb.jdbc.Connection.class).getThreadId();
    Future<?> watching = mayWait ? watch.watch(id) : null;
    try {
      long start = System.nanoTime();
      List<String> response = respond(sender, sql);
      watch.took(System.nanoTime() - start);
      return Optional.of(response);
    } catch (SQLException failure) {
      if (ENDINGS.contains(failure.getErrorCode())) {
        return Optional.empty();
      }
      throw failure;
    } finally {
      if (watching != null) {
        watching.cancel(false);
      }
    }
  }

  /** What is committed, table by table. */
  List<List<String>> rows() throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    for (Program.Table table : tables) {
      rows.add(respond(loader, "SELECT * FROM " + table.name()));
    }
    return rows;
  }

  /** The count, or the rows in sorted order, each with spaces between its cells. */
  static List<String> respond(Statement statement, String sql) throws SQLException {
    if (!statement.execute(sql)) {
      return List.of(String.valueOf(statement.getUpdateCount()));
    }
    List<String> rows = new ArrayList<>();
    try (ResultSet result = statement.getResultSet()) {
      while (result.next()) {
        List<String> cells = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          cells.add(result.getString(column));
        }
        rows.add(String.join(" ", cells));
      }
    }
    rows.sort(null);
    return rows;
  }

  @Override
  public void close() throws SQLException {
    watch.close();
    for (Connection connection : connections) {
      connection.close();
    }
  }
}
