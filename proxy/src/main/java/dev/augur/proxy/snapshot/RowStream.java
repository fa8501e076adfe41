package dev.augur.proxy.snapshot;

import dev.augur.trace.Cell;
import dev.augur.trace.text.Quoting;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Streams one table's rows, spelled as the text protocol spells them. */
final class RowStream {
  /** Takes each row. */
  interface Receiver {
    void row(List<Cell> cells) throws IOException;
  }

  private static final Pattern BYTES = Pattern.compile("(var)?binary|.*blob");
  private static final Pattern RAW =
      Pattern.compile("bit|vector|geom.*|(multi)?(point|linestring|polygon)");
  private static final Pattern VERBATIM =
      Pattern.compile("(var)?char|.*text|json|enum|set|float|double");

  private final String table;
  private final List<String> names = new ArrayList<>();
  private final List<String> expressions = new ArrayList<>();
  private final List<Boolean> binary = new ArrayList<>();

  /** Names each column, since {@code SELECT *} leaves the invisible ones out. */
  RowStream(SnapshotQueries queries, String table) throws SQLException {
    this.table = Quoting.name(table);
    for (List<String> column : queries.rows("SHOW COLUMNS FROM " + this.table)) {
      String name = Quoting.name(column.get(0));
      String type = column.get(1).split("[^a-z]", 2)[0];
      boolean raw = RAW.matcher(type).matches();
      boolean bytes = BYTES.matcher(type).matches();
      names.add(column.get(0));
      binary.add(raw || bytes);
      // The driver would respell times and some numbers, so the server turns them into strings.
      expressions.add(
          raw
              ? "CAST(" + name + " AS BINARY)"
              : bytes || VERBATIM.matcher(type).matches() ? name : "CONCAT(" + name + ")");
    }
  }

  List<String> names() {
    return names;
  }

  /** If the receiver fails, the connection is cut, since closing would read all remaining rows. */
  void stream(Connection connection, Receiver receiver) throws SQLException, IOException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    statement.setFetchSize(64);
    ResultSet result =
        statement.executeQuery("SELECT " + String.join(", ", expressions) + " FROM " + table);
    boolean whole = false;
    try {
      while (result.next()) {
        Cell[] cells = new Cell[names.size()];
        for (int index = 0; index < cells.length; index++) {
          cells[index] = cell(result, index);
        }
        receiver.row(Arrays.asList(cells));
      }
      whole = true;
    } finally {
      if (whole) {
        statement.close();
      } else {
        connection.abort(Runnable::run);
      }
    }
  }

  private Cell cell(ResultSet result, int index) throws SQLException {
    if (binary.get(index)) {
      byte[] bytes = result.getBytes(index + 1);
      return bytes == null ? Cell.NULL : new Cell.Bytes(bytes);
    }
    String text = result.getString(index + 1);
    return text == null ? Cell.NULL : new Cell.Text(text);
  }
}
