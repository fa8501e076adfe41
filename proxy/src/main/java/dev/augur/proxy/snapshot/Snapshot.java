package dev.augur.proxy.snapshot;

import dev.augur.trace.Database;
import dev.augur.trace.InputException;
import dev.augur.trace.file.TraceWriter;
import dev.augur.trace.text.Quoting;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Writes the chosen databases to a trace, as one consistent read that takes no row locks. */
public final class Snapshot {
  private record Listed(String database, String name, long rows, long bytes, boolean skipped) {}

  private final SnapshotQueries queries;
  private final Selection selection;
  private final Consumer<String> notices;
  private final Map<String, String> collations;
  private final List<Listed> tables = new ArrayList<>();
  private final List<String> absent;
  private long rows;

  /**
   * Lists what there is, and refuses at once if the server's statistics say that it is too large.
   */
  public Snapshot(Connection connection, Selection selection, Consumer<String> notices)
      throws SQLException {
    this.queries = new SnapshotQueries(connection);
    this.selection = selection;
    this.notices = notices;
    // MySQL would answer from statistics that it cached up to a day ago.
    if (!queries.rows("SHOW VARIABLES LIKE 'information_schema_stats_expiry'").isEmpty()) {
      queries.execute("SET information_schema_stats_expiry = 0");
    }
    collations =
        queries.pairs(
            "SELECT schema_name, default_collation_name FROM information_schema.schemata");
    absent =
        selection.databases().stream()
            .filter(
                pattern ->
                    collations.keySet().stream()
                        .noneMatch(name -> Selection.matches(pattern, name)))
            .toList();
    collations.keySet().removeIf(name -> !selection.includes(name));
    for (String database : collations.keySet()) {
      list(database);
    }
    for (String pattern : selection.skippedTables()) {
      if (tables.stream()
          .noneMatch(table -> Selection.matchesTable(pattern, table.database(), table.name()))) {
        throw new InputException("--skip-rows " + pattern + ": no recorded table has that name");
      }
    }
    checkSize(tables.stream().mapToLong(Listed::bytes).sum());
  }

  /** The names and patterns that match no database yet. */
  public List<String> absent() {
    return absent;
  }

  public int tables() {
    return tables.size();
  }

  public long rows() {
    return rows;
  }

  public void write(TraceWriter writer, SnapshotProgress progress)
      throws SQLException, IOException {
    long estimate = tables.stream().mapToLong(Listed::rows).sum();
    queries.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    queries.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    for (Map.Entry<String, String> database : collations.entrySet()) {
      String name = database.getKey();
      queries.connection().setCatalog(name);
      writer.database(
          new Database(
              name,
              database.getValue(),
              List.of(),
              ObjectDefinitions.read(queries, name, notices)));
      for (Listed table : tables) {
        if (table.database().equals(name)) {
          write(table, writer, progress, estimate);
        }
      }
    }
    queries.execute("COMMIT");
  }

  private void write(Listed table, TraceWriter writer, SnapshotProgress progress, long estimate)
      throws SQLException, IOException {
    String definition =
        queries.rows("SHOW CREATE TABLE " + Quoting.name(table.name())).get(0).get(1);
    RowStream content = new RowStream(queries, table.name());
    writer.table(
        new Database.Table(table.name(), definition, content.names(), List.of(), table.skipped()));
    if (!table.skipped()) {
      content.stream(
          queries.connection(),
          row -> {
            writer.row(row);
            checkSize(writer.size());
            progress.rows(++rows, estimate);
          });
    }
  }

  private void list(String database) throws SQLException {
    String query =
        "SELECT table_name, COALESCE(table_rows, 0), IF(table_rows > 0, data_length, 0) FROM information_schema.tables"
            + " WHERE table_schema = ? AND table_type NOT LIKE '%VIEW' AND table_type <> 'TEMPORARY'";
    List<List<String>> found = queries.rows(query, database);
    found.sort(Comparator.comparing(row -> row.get(0)));
    for (List<String> row : found) {
      tables.add(
          selection.skips(database, row.get(0))
              ? new Listed(database, row.get(0), 0, 0, true)
              : new Listed(
                  database,
                  row.get(0),
                  Long.parseLong(row.get(1)),
                  Long.parseLong(row.get(2)),
                  false));
    }
  }

  private void checkSize(long bytes) {
    if (bytes > selection.limit()) {
      String largest =
          tables.stream()
              .sorted(Comparator.comparingLong(Listed::bytes).reversed())
              .limit(3)
              .map(table -> table.database() + "." + table.name())
              .collect(Collectors.joining(", "));
      throw new InputException(
          "the snapshot would pass its limit of %d MB; use a smaller database, or leave tables out with --skip-rows (the largest: %s)"
              .formatted(selection.limit() >> 20, largest));
    }
  }
}
