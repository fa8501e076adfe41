package dev.augur.confirm.copy;

import dev.augur.proxy.snapshot.ObjectDefinitions;
import dev.augur.trace.Database;
import dev.augur.trace.text.Quoting;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads the real databases, and changes nothing. */
final class LiveDatabases {
  private LiveDatabases() {}

  /**
   * The recorded rows in the tables as the server defines them today, since the application may
   * have been given an index or a column since. What the server lacks stays as it was recorded.
   */
  static Database current(Connection connection, Database recorded, Consumer<String> notices)
      throws SQLException {
    connection.setCatalog(recorded.name());
    Map<String, Database.Table> tables = new LinkedHashMap<>();
    recorded.tables().forEach(table -> tables.put(table.name(), table));
    List<String> names =
        column(connection, "SHOW FULL TABLES WHERE Table_type NOT LIKE '%VIEW'", 1);
    for (String name : names) {
      String definition = column(connection, "SHOW CREATE TABLE " + Quoting.name(name), 2).get(0);
      Database.Table old = tables.get(name);
      tables.put(
          name,
          old == null
              ? new Database.Table(name, definition, List.of(), List.of(), false)
              : new Database.Table(name, definition, old.columns(), old.rows(), old.rowsOmitted()));
    }
    return new Database(
        recorded.name(),
        column(connection, "SELECT @@collation_database", 1).get(0),
        List.copyOf(tables.values()),
        names.isEmpty()
            ? recorded.objects()
            : ObjectDefinitions.read(connection, recorded.name(), notices));
  }

  static List<String> column(Connection connection, String query, int column) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        values.add(result.getString(column));
      }
    }
    return values;
  }
}
