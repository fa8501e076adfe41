package dev.augur.replay;

import dev.augur.replay.plan.ReplayPlan;
import dev.augur.replay.sql.ScratchNames;
import dev.augur.trace.ErrorCodes;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;

/**
 * All that replay has on the server: its connections and its databases. It may be closed from any
 * thread. Creating a table takes far longer than filling one, so tables stay between witnesses.
 */
public final class Scratch implements AutoCloseable {

  /** Equal to no table's INSERT statements. */
  private static final List<String> UNKNOWN_ROWS = List.of("");

  private final Function<Properties, Connection> connector;
  private final String prefix =
      ScratchNames.FAMILY + HexFormat.of().toHexDigits(new SecureRandom().nextLong());
  private final Set<ServerLink> links = new LinkedHashSet<>();
  private final Set<String> databases = new LinkedHashSet<>();
  private final Map<String, String> definitions = new HashMap<>();

  /** Each table that may hold rows, and the statements that put them there. */
  private final Map<String, List<String>> contents = new LinkedHashMap<>();

  /** The tables that may hold deleted rows. */
  private final Set<String> worn = new LinkedHashSet<>();

  /** Stored programs are cheap to create, and one that is left over would fire. */
  private final Deque<String> programDrops = new ArrayDeque<>();

  private final ServerLink loader;
  private List<String> loaderSettings = List.of();
  private boolean closed;

  public Scratch(Function<Properties, Connection> connector) throws SQLException {
    this.connector = connector;
    this.loader = open(true, List.of());
    loader.execute(ReplayPlan.LOADING);
  }

  public String prefix() {
    return prefix;
  }

  /** A new connection with the recorded server's settings. */
  public ServerLink open(boolean foundRows, List<String> settings) throws SQLException {
    ServerLink link = ServerLink.open(connector, foundRows);
    synchronized (this) {
      links.add(link);
      if (closed) {
        release(link);
      }
    }
    try {
      apply(link, settings);
    } catch (SQLException failure) {
      release(link);
      throw failure;
    }
    return link;
  }

  public synchronized void release(ServerLink link) throws SQLException {
    links.remove(link);
    link.close();
  }

  /** A server of another make or version need not have every variable. */
  private static void apply(ServerLink link, List<String> settings) throws SQLException {
    for (String setting : settings) {
      try {
        link.execute(setting);
      } catch (SQLException failure) {
        if (failure.getErrorCode() != ErrorCodes.UNKNOWN_VARIABLE) {
          throw failure;
        }
      }
    }
  }

  /**
   * Creates what the plan needs and is not there yet, and empties the tables that it leaves out.
   */
  void create(ReplayPlan plan) throws SQLException {
    while (!programDrops.isEmpty()) {
      loader.execute(programDrops.remove());
    }
    if (!plan.settings().equals(loaderSettings) || conflictsWith(plan)) {
      loaderSettings = List.of();
      dropDatabases(loader);
      definitions.clear();
      contents.clear();
      worn.clear();
      apply(loader, plan.settings());
      loader.execute(ReplayPlan.LOADING);
      loaderSettings = plan.settings();
    }
    for (ReplayPlan.Database database : plan.databases()) {
      createDatabase(database);
    }
    loader.execute(plan.sequences());
    Set<String> leftOver = new LinkedHashSet<>(contents.keySet());
    for (ReplayPlan.Table table : plan.tables()) {
      leftOver.remove(table.name());
      define(table.name(), table.database(), table.create());
    }
    plan.programs().forEach(program -> programDrops.add(program.drop()));
    try {
      loader.execute(plan.programCreation());
    } finally {
      loader.execute(ReplayPlan.LOADING);
    }
    for (ReplayPlan.View view : plan.views()) {
      define(view.name(), view.database(), view.create());
    }
    for (String table : leftOver) {
      fill(table, List.of());
    }
  }

  private boolean conflictsWith(ReplayPlan plan) {
    Map<String, String> wanted = new HashMap<>();
    plan.databases().forEach(database -> wanted.put(database.name(), database.create()));
    plan.tables().forEach(table -> wanted.put(table.name(), table.create()));
    plan.views().forEach(view -> wanted.put(view.name(), view.create()));
    return definitions.entrySet().stream()
        .anyMatch(
            made -> !wanted.getOrDefault(made.getKey(), made.getValue()).equals(made.getValue()));
  }

  /** Only a database whose CREATE succeeded is ever ours to use and to drop. */
  public synchronized void createDatabase(ReplayPlan.Database database) throws SQLException {
    if (!databases.contains(database.name())) {
      loader.execute(database.create());
      databases.add(database.name());
      definitions.put(database.name(), database.create());
    }
  }

  private void define(String name, String database, String create) throws SQLException {
    if (!definitions.containsKey(name)) {
      loader.execute(List.of("USE " + database, create));
      definitions.put(name, create);
    }
  }

  /**
   * Clears away the rows that earlier runs deleted. InnoDB keeps them for a while and locks them
   * like any other, so an interleaving could block on one.
   */
  void purge(ReplayPlan plan) throws SQLException {
    for (ReplayPlan.Table table : plan.tables()) {
      if (worn.remove(table.name())) {
        loader.execute("TRUNCATE " + table.name());
        contents.remove(table.name());
      }
    }
  }

  /** Puts the plan's starting rows in place for one run. */
  void load(ReplayPlan plan) throws SQLException {
    for (ReplayPlan.Table table : plan.tables()) {
      fill(table.name(), table.inserts());
      if (table.written()) {
        contents.put(table.name(), UNKNOWN_ROWS);
        worn.add(table.name());
      }
    }
  }

  /** What the last run has committed. */
  LeftRows inspect(ReplayPlan plan) throws SQLException {
    return LeftRows.read(loader, plan);
  }

  private void fill(String table, List<String> inserts) throws SQLException {
    if (inserts.equals(contents.getOrDefault(table, List.of()))) {
      return;
    }
    if (contents.put(table, UNKNOWN_ROWS) != null) {
      worn.add(table);
      loader.execute("DELETE FROM " + table);
    }
    loader.execute(inserts);
    if (inserts.isEmpty()) {
      contents.remove(table);
    } else {
      contents.put(table, inserts);
    }
  }

  private synchronized void dropDatabases(ServerLink link) throws SQLException {
    for (String database : List.copyOf(databases)) {
      link.execute("DROP DATABASE IF EXISTS " + database);
      databases.remove(database);
    }
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  /** The databases that are still on the server. */
  public synchronized List<String> databases() {
    return List.copyOf(databases);
  }

  @Override
  public synchronized void close() throws SQLException {
    closed = true;
    for (ServerLink link : new ArrayList<>(links)) {
      release(link);
    }
    if (!databases.isEmpty()) {
      try (ServerLink cleaner = ServerLink.open(connector, true)) {
        cleaner.execute("SET foreign_key_checks = 0, lock_wait_timeout = 30");
        dropDatabases(cleaner);
      }
    }
  }
}
