package dev.augur.benchmarks.workload;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** One session of a workload. */
public final class Client implements AutoCloseable {
  private static final int ROWS_PER_INSERT = 500;

  private final Connection connection;
  private String comment = "";

  public Client(Connection connection) {
    this.connection = connection;
  }

  /** The statements of one transaction. */
  interface Body {
    void run() throws SQLException;
  }

  void transaction(Body body) throws SQLException {
    update("BEGIN");
    body.run();
    update("COMMIT");
  }

  public void rollback() throws SQLException {
    update("ROLLBACK");
  }

  /** Tags the statements from here on as one request, in sqlcommenter's form. */
  void beginRequest(int number, String route) {
    comment = " /*request_id='" + number + "',route='" + route + "'*/";
  }

  void endRequest() {
    comment = "";
  }

  List<ResponseRow> query(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters);
        ResultSet result = statement.executeQuery()) {
      List<ResponseRow> rows = new ArrayList<>();
      while (result.next()) {
        Map<String, String> cells = new HashMap<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          String cell = result.getString(column);
          if (cell != null) {
            cells.put(result.getMetaData().getColumnLabel(column), cell);
          }
        }
        rows.add(new ResponseRow(cells));
      }
      return rows;
    }
  }

  ResponseRow one(String sql, Object... parameters) throws SQLException {
    return query(sql, parameters).get(0);
  }

  int update(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters)) {
      return statement.executeUpdate();
    }
  }

  /** Returns the generated key. */
  int insert(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters)) {
      statement.executeUpdate();
      try (ResultSet keys = statement.getGeneratedKeys()) {
        keys.next();
        return keys.getInt(1);
      }
    }
  }

  /** Runs statements that are separated by semicolons. */
  void script(String statements) throws SQLException {
    for (String sql : statements.strip().split(";")) {
      update(sql);
    }
  }

  /** Inserts the rows numbered from 1 to {@code count}. */
  void fill(String table, int count, IntFunction<List<Object>> row) throws SQLException {
    for (int first = 1; first <= count; first += ROWS_PER_INSERT) {
      List<String> tuples = new ArrayList<>();
      List<Object> parameters = new ArrayList<>();
      for (int number = first; number <= count && number < first + ROWS_PER_INSERT; number++) {
        List<Object> cells = row.apply(number);
        tuples.add("(" + String.join(",", Collections.nCopies(cells.size(), "?")) + ")");
        parameters.addAll(cells);
      }
      update("INSERT INTO " + table + " VALUES " + String.join(",", tuples), parameters.toArray());
    }
  }

  private PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
    PreparedStatement statement =
        connection.prepareStatement(sql + comment, Statement.RETURN_GENERATED_KEYS);
    for (int position = 0; position < parameters.length; position++) {
      statement.setObject(position + 1, parameters[position]);
    }
    return statement;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
