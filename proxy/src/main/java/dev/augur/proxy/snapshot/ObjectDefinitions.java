package dev.augur.proxy.snapshot;

import dev.augur.proxy.session.Passwords;
import dev.augur.trace.Database.StoredObject;
import dev.augur.trace.text.Quoting;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** Reads a database's views and stored programs. */
public final class ObjectDefinitions {
  private static final String LIST =
      """
      SELECT 'VIEW', table_name, 0 FROM information_schema.tables WHERE table_schema = ? AND table_type = 'VIEW'
      UNION ALL SELECT routine_type, routine_name, 0 FROM information_schema.routines
        WHERE routine_schema = ? AND routine_type IN ('PROCEDURE', 'FUNCTION')
      UNION ALL SELECT 'EVENT', event_name, 0 FROM information_schema.events WHERE event_schema = ?
      UNION ALL SELECT 'TRIGGER', trigger_name, action_order FROM information_schema.triggers WHERE trigger_schema = ?
      """;

  private ObjectDefinitions() {}

  /** The connection's default must be that database. */
  public static List<StoredObject> read(
      Connection connection, String database, Consumer<String> notices) throws SQLException {
    return read(new SnapshotQueries(connection), database, notices);
  }

  /** Triggers come in the order in which they fire. */
  static List<StoredObject> read(SnapshotQueries queries, String database, Consumer<String> notices)
      throws SQLException {
    List<List<String>> found = new ArrayList<>();
    // A UNION would mix collations that MySQL refuses to mix.
    for (String query : LIST.split("UNION ALL")) {
      found.addAll(queries.rows(query + " ORDER BY 3, 2", database));
    }
    List<StoredObject> objects = new ArrayList<>();
    for (List<String> row : found) {
      StoredObject.Kind kind = StoredObject.Kind.valueOf(row.get(0));
      String definition = definition(queries, kind, row.get(1));
      if (definition.isEmpty()) {
        notices.accept("the server does not show the definition of " + database + "." + row.get(1));
      }
      objects.add(
          new StoredObject(
              kind,
              row.get(1),
              Objects.requireNonNullElse(Passwords.redact(definition, true), definition)));
    }
    return objects;
  }

  private static String definition(SnapshotQueries queries, StoredObject.Kind kind, String name)
      throws SQLException {
    int column =
        switch (kind) {
          case VIEW -> 1;
          case EVENT -> 3;
          default -> 2;
        };
    try {
      return queries.rows("SHOW CREATE " + kind + " " + Quoting.name(name)).get(0).get(column);
    } catch (java.sql.SQLSyntaxErrorException denied) {
      // A missing privilege has this class of SQLSTATE.
      return "";
    }
  }
}
