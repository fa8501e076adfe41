package dev.augur.confirm.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.augur.proxy.Upstream;
import dev.augur.proxy.steer.Detour;
import dev.augur.replay.Scratch;
import dev.augur.replay.ServerLink;
import dev.augur.replay.plan.InsertSql;
import dev.augur.replay.plan.ReplayPlan;
import dev.augur.replay.sql.RefusedSql;
import dev.augur.replay.sql.ScratchNames;
import dev.augur.replay.sql.TableDefinition;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.text.Quoting;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Scratch databases with the tables of real ones, and what they hold. It may be closed from any
 * thread.
 */
public final class ScratchCopy implements AutoCloseable {
  /** Sets these databases apart from replay's, which hold no lock while they are in use. */
  private static final String MARK = "app";

  private static final Pattern COPY =
      Pattern.compile("(" + ScratchNames.FAMILY + "\\w{16}" + MARK + ")_\\d+");
  private static final Pattern NEXT_KEY = Pattern.compile("\n\\).* AUTO_INCREMENT=(\\d+)");
  private static final int KEYS_PER_DELETE = 500;

  private final Scratch scratch;
  private final ServerLink link;
  private final ScratchNames names;
  private final List<CopiedTable> tables = new ArrayList<>();
  private final List<CopiedTable> sequences = new ArrayList<>();
  private final Set<CopiedTable> stale = new HashSet<>();
  private Contents known = Contents.EMPTY;
  private TableLinks links = new TableLinks(List.of(), List.of());
  private final Detour detour;

  /** Logs in, and creates nothing yet. */
  public ScratchCopy(Upstream upstream, List<String> databases, Consumer<String> obstacles)
      throws SQLException {
    scratch = new Scratch(upstream.connector());
    names = new ScratchNames(scratch.prefix() + MARK, databases);
    link = open(true);
    link.execute(
        List.of(
            ReplayPlan.LOADING,
            "SET " + StoredPrograms.QUIET + " = 1, time_zone = @@global.time_zone, autocommit = 1",
            "SET innodb_lock_wait_timeout = 60, lock_wait_timeout = 60, sql_select_limit = DEFAULT",
            "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED",
            "DO GET_LOCK('" + names.prefix() + "', 0)"));
    List<String> all = link.query("SHOW DATABASES").stream().map(row -> text(row.get(0))).toList();
    dropAbandoned(all);
    Map<String, String> copies = new HashMap<>();
    IntStream.range(0, databases.size()).forEach(at -> copies.put(databases.get(at), names.at(at)));
    detour = new Detour(copies, all, names.prefix() + "_absent", obstacles);
  }

  /** A run that was killed, or whose server died, could not drop its own. Its lock is free. */
  private void dropAbandoned(List<String> databases) throws SQLException {
    for (String database : databases) {
      Matcher copy = COPY.matcher(database);
      if (copy.matches()
          && text(link.query("SELECT IS_FREE_LOCK('" + copy.group(1) + "')").get(0).get(0))
              .equals("1")) {
        link.execute("DROP DATABASE IF EXISTS " + database);
      }
    }
  }

  /**
   * Creates the databases, with the given rows in the tables that the server has today.
   *
   * @param reader a connection on which the real databases' definitions are read
   */
  public void create(List<Database> recorded, Connection reader, Consumer<String> notices)
      throws SQLException {
    List<String> existing = LiveDatabases.column(reader, "SHOW DATABASES", 1);
    List<Database> databases = new ArrayList<>();
    for (Database old : recorded) {
      Database database =
          existing.contains(old.name()) ? LiveDatabases.current(reader, old, notices) : old;
      String name = names.at(databases.size());
      databases.add(database);
      scratch.createDatabase(
          new ReplayPlan.Database(
              name,
              "CREATE DATABASE " + name + " COLLATE " + Quoting.string(database.collation())));
      link.execute("USE " + name);
      for (Database.Table table : database.tables()) {
        createTable(name, table, old, notices);
      }
    }
    for (int at = 0; at < databases.size(); at++) {
      link.execute("USE " + names.at(at));
      StoredPrograms.create(link, databases.get(at).objects(), detour, notices);
    }
    links = new TableLinks(tables, databases);
    stale.addAll(tables);
  }

  private void createTable(
      String database, Database.Table table, Database recorded, Consumer<String> notices)
      throws SQLException {
    try {
      link.execute(TableDefinition.of(names, database, table.name(), table.definition()).sql());
    } catch (RefusedSql refusal) {
      notices.accept("The scratch database lacks " + table.name() + ". " + refusal.getMessage());
      return;
    }
    CopiedTable copy = describe(database, table.name());
    Set<String> absent =
        table.columns().stream()
            .filter(column -> !copy.columns().contains(column))
            .map(Gist::lower)
            .collect(toSet());
    for (String insert : InsertSql.of(copy.qualified(), table, absent)) {
      // A unique index that came after the recording may turn some of its rows away.
      link.execute("INSERT IGNORE" + insert.substring("INSERT".length()));
    }
    if (table.rowsOmitted()) {
      notices.accept(table.name() + " began empty, since the trace lacks its rows.");
    }
    for (Database.Table old : recorded.tables()) {
      Matcher next = NEXT_KEY.matcher(old.name().equals(table.name()) ? old.definition() : "");
      if (next.find()) {
        link.execute("ALTER TABLE " + copy.qualified() + " AUTO_INCREMENT = " + next.group(1));
      }
    }
    track(copy, table);
  }

  private void track(CopiedTable copy, Database.Table table) {
    // Like a counter, a sequence only ever runs on.
    (table.definition().contains(" SEQUENCE=1") ? sequences : tables).add(copy);
  }

  /** Reads the copy's own definitions anew, after clients have changed them. */
  public void followSchema(Connection reader, Consumer<String> notices) throws SQLException {
    tables.clear();
    sequences.clear();
    List<Database> databases = new ArrayList<>();
    for (int at = 0; at < names.databases().size(); at++) {
      String name = names.at(at);
      Database database =
          LiveDatabases.current(reader, new Database(name, "", List.of(), List.of()), notices);
      databases.add(database);
      for (Database.Table table : database.tables()) {
        track(describe(name, table.name()), table);
      }
      link.execute("USE " + name);
      StoredPrograms.quieten(link, database.objects(), detour);
    }
    links = new TableLinks(tables, databases);
    known = Contents.EMPTY;
    stale.clear();
    stale.addAll(tables);
  }

  private CopiedTable describe(String database, String name) throws SQLException {
    String qualified = database + "." + Quoting.name(name);
    List<String> columns = new ArrayList<>();
    List<Integer> key = new ArrayList<>();
    int counter = -1;
    String type = "";
    for (List<Cell> column : link.query("SHOW COLUMNS FROM " + qualified)) {
      String extra = text(column.get(5));
      if (extra.contains("auto_increment")) {
        counter = columns.size();
        type = text(column.get(1)).split("[^a-z]", 2)[0];
      }
      if (!extra.matches(".*(VIRTUAL|STORED) GENERATED.*")) {
        if (text(column.get(3)).equals("PRI")) {
          key.add(columns.size());
        }
        columns.add(text(column.get(0)));
      }
    }
    return new CopiedTable(name, qualified, columns, key, counter, type);
  }

  /** Fills the empty copy from the real databases. At this link's level, reading locks no row. */
  public void takeLiveRows() throws SQLException {
    for (int at = 0; at < names.databases().size(); at++) {
      for (CopiedTable table : tables) {
        if (table.qualified().startsWith(names.at(at) + ".")) {
          link.execute(
              "INSERT INTO %s (%s) SELECT %2$s FROM %s.%s"
                  .formatted(
                      table.qualified(),
                      table.allColumns(),
                      Quoting.name(names.databases().get(at)),
                      Quoting.name(table.name())));
        }
      }
    }
  }

  /**
   * Makes the counters run on from numbers that nothing else holds, so that a new key is known
   * anywhere.
   */
  public void markCounters() throws SQLException {
    for (CopiedTable sequence : sequences) {
      // The recorded reads that drew from it were not run again. SETVAL never goes back.
      link.execute("DO SETVAL(" + sequence.qualified() + ", 731001700)");
    }
    int count = 0;
    for (CopiedTable table : tables) {
      if (table.counter() >= 0 && !table.counterType().equals("tinyint")) {
        long next =
            table.counterType().equals("smallint")
                ? 21_317 + 101L * count
                : 7_310_017 + 10_007L * (count % 100);
        // The server goes no lower than the greatest key.
        link.execute("ALTER TABLE " + table.qualified() + " AUTO_INCREMENT = " + next);
        count++;
      }
    }
  }

  public Detour detour() {
    return detour;
  }

  public TableLinks links() {
    return links;
  }

  ScratchNames names() {
    return names;
  }

  /** Another connection, which is closed with the copy. */
  public ServerLink open(boolean foundRows) throws SQLException {
    return scratch.open(foundRows, List.of());
  }

  void release(ServerLink other) throws SQLException {
    scratch.release(other);
  }

  /** Says that these tables may have changed. Only they are read again. */
  public void touched(Collection<CopiedTable> changed) {
    stale.addAll(changed);
  }

  /** The committed rows. */
  public Contents read() throws SQLException {
    Map<CopiedTable, Map<List<Cell>, List<Cell>>> fresh = new HashMap<>();
    for (CopiedTable table : stale) {

      fresh.put(
          table,
          table.index(link.query("SELECT " + table.allColumns() + " FROM " + table.qualified())));
    }
    stale.clear();
    known = known.withTables(fresh);
    return known;
  }

  /** Changes only the rows that differ. */
  public void restore(Contents wanted) throws SQLException {
    Map<CopiedTable, List<RowChange>> changes = new TreeMap<>();
    read()
        .changesTo(wanted)
        .forEach(
            change ->
                changes.computeIfAbsent(change.table(), table -> new ArrayList<>()).add(change));
    link.execute("BEGIN");
    for (Map.Entry<CopiedTable, List<RowChange>> entry : changes.entrySet()) {
      CopiedTable table = entry.getKey();
      List<List<Cell>> rows = new ArrayList<>();
      if (table.key().isEmpty()) {
        link.execute("DELETE FROM " + table.qualified());
        rows.addAll(wanted.rows(table).values());
      } else {
        delete(table, entry.getValue().stream().filter(change -> change.before() != null).toList());
        entry.getValue().stream().map(RowChange::after).filter(Objects::nonNull).forEach(rows::add);
      }
      Database.Table content = new Database.Table(table.name(), "", table.columns(), rows, false);
      for (String insert : InsertSql.of(table.qualified(), content, Set.of())) {
        // A state that was pieced together may hold a unique value twice.
        link.execute("REPLACE" + insert.substring("INSERT".length()));
      }
    }
    link.execute("COMMIT");
    known = wanted;
  }

  private void delete(CopiedTable table, List<RowChange> rows) throws SQLException {
    for (int from = 0; from < rows.size(); from += KEYS_PER_DELETE) {
      link.execute(
          rows.subList(from, Math.min(rows.size(), from + KEYS_PER_DELETE)).stream()
              .map(row -> row.key().stream().map(Quoting::literal).collect(joining(", ", "(", ")")))
              .collect(
                  joining(
                      ", ",
                      "DELETE FROM %s WHERE (%s) IN ("
                          .formatted(table.qualified(), table.names(table.key().stream())),
                      ")")));
    }
  }

  /** A cell of one of the server's own listings. */
  public static String text(Cell cell) {
    if (cell instanceof Cell.Bytes bytes) {
      return new String(bytes.bytes(), UTF_8);
    }
    return cell instanceof Cell.Text text ? text.text() : "";
  }

  /** The databases that are still on the server. */
  public List<String> databases() {
    return scratch.databases();
  }

  @Override
  public void close() throws SQLException {
    scratch.close();
  }
}
