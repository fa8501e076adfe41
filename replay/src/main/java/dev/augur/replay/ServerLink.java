package dev.augur.replay;

import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;

/** One connection to the server, which sends SQL exactly as it is given. */
public final class ServerLink implements AutoCloseable {
  private static final Map<String, String> OPTIONS =
      Map.of(
          "allowMultiQueries",
          "false",
          "allowLocalInfile",
          "false",
          "jdbcCompliantTruncation",
          "false",
          "tinyInt1isBit",
          "false",
          "yearIsDateType",
          "false",
          "connectionTimeZone",
          "UTC",
          "forceConnectionTimeZoneToSession",
          "false",
          "socketTimeout",
          "120000");

  private final Connection connection;

  private ServerLink(Connection connection) {
    this.connection = connection;
  }

  /**
   * @param foundRows whether an UPDATE counts the rows that it matched, or those that it changed
   */
  static ServerLink open(Function<Properties, Connection> connector, boolean foundRows) {
    Properties options = new Properties();
    options.putAll(OPTIONS);
    options.setProperty("useAffectedRows", String.valueOf(!foundRows));
    return new ServerLink(connector.apply(options));
  }

  /** Whether the connection is gone, as opposed to one statement having failed. */
  public static boolean isLost(SQLException failure) {
    return failure.getErrorCode() <= 0 || String.valueOf(failure.getSQLState()).startsWith("08");
  }

  /** The server's message, without the driver's prefix. */
  public static String message(Exception failure) {
    return String.valueOf(failure.getMessage()).replaceFirst("^\\(conn=-?\\d+\\) ", "");
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = newStatement()) {
      statement.execute(sql);
    }
  }

  public void execute(List<String> statements) throws SQLException {
    for (String sql : statements) {
      execute(sql);
    }
  }

  /** The response, an error included. The server stops a statement that runs past the limit. */
  Response respond(String sql, int seconds) throws SQLException {
    try (Statement statement = newStatement()) {
      statement.setQueryTimeout(seconds);
      if (!statement.execute(sql)) {
        return new Response.Count(statement.getLargeUpdateCount(), 0);
      }
      try (ResultSet result = statement.getResultSet()) {
        return rows(result);
      }
    } catch (SQLException failure) {
      if (isLost(failure)) {
        throw failure;
      }
      return new Response.Failure(failure.getErrorCode(), message(failure));
    }
  }

  /** The rows of a query. */
  public List<List<Cell>> query(String sql) throws SQLException {
    try (Statement statement = newStatement();
        ResultSet result = statement.executeQuery(sql)) {
      return rows(result).rows();
    }
  }

  private Statement newStatement() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    return statement;
  }

  private static Response.Rows rows(ResultSet result) throws SQLException {
    ResultSetMetaData description = result.getMetaData();
    List<String> columns = new ArrayList<>();
    for (int column = 1; column <= description.getColumnCount(); column++) {
      columns.add(description.getColumnLabel(column));
    }
    List<List<Cell>> rows = new ArrayList<>();
    while (result.next()) {
      List<Cell> row = new ArrayList<>();
      for (int column = 1; column <= columns.size(); column++) {
        row.add(cell(result, column));
      }
      rows.add(row);
    }
    return new Response.Rows(columns, rows);
  }

  private static Cell cell(ResultSet result, int column) throws SQLException {
    int type = result.getMetaData().getColumnType(column);
    if (type == Types.BIT
        || type == Types.BOOLEAN
        || type == Types.BINARY
        || type == Types.VARBINARY
        || type == Types.LONGVARBINARY
        || type == Types.BLOB) {
      byte[] bytes = result.getBytes(column);
      return bytes == null ? Cell.NULL : new Cell.Bytes(bytes);
    }
    String text = result.getString(column);
    if (text != null && type == Types.TIMESTAMP && text.contains(".")) {
      // The driver pads a fraction of a second to six digits.
      int end = text.indexOf('.') + 1 + result.getMetaData().getScale(column);
      return new Cell.Text(text.substring(0, Math.min(end, text.length())));
    }
    return text == null ? Cell.NULL : new Cell.Text(text);
  }

  /** Ends the connection at once, even from another thread and in the middle of a statement. */
  @Override
  public void close() throws SQLException {
    connection.abort(Runnable::run);
  }
}
