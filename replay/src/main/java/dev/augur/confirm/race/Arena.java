package dev.augur.confirm.race;

import dev.augur.confirm.compare.Noise;
import dev.augur.confirm.copy.Contents;
import dev.augur.confirm.copy.RecordedPast;
import dev.augur.confirm.copy.RecordedTables;
import dev.augur.confirm.copy.ScratchCopy;
import dev.augur.confirm.copy.TableLinks;
import dev.augur.proxy.RecorderOptions;
import dev.augur.proxy.Upstream;
import dev.augur.proxy.relay.Clock;
import dev.augur.proxy.snapshot.ServerSettings;
import dev.augur.proxy.steer.SteeringProxy;
import dev.augur.proxy.wire.Collations;
import dev.augur.replay.ServerLink;
import dev.augur.trace.Database;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.InputException;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A scratch copy of some databases, behind a proxy that leads every connection into it. Closing it,
 * from any thread or by ending the JVM, drops the copy. Its methods throw {@link InputException} if
 * the server fails.
 */
public final class Arena implements AutoCloseable {

  private static final String GRANT = "GRANT ALL ON `augur\\_replay\\_%`.* TO ";

  private final Upstream upstream;
  private final Switchboard board = new Switchboard();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Thread cleanUp = new Thread(this::closeOnExit, "augur-confirm-clean-up");
  private final ScratchCopy copy;
  private final Director director;
  private final SteeringProxy.Settings settings;
  private final Noise noise;
  private volatile @Nullable SteeringProxy proxy;
  private volatile boolean closed;
  private int runs;

  private interface Work<T> {
    T get() throws SQLException, InterruptedException;
  }

  /** Copies the databases: these rows, in the tables that the server has today. */
  public Arena(Upstream upstream, List<Database> databases) {
    this.upstream = upstream;
    try {
      copy =
          new ScratchCopy(
              upstream, databases.stream().map(Database::name).toList(), board::obstacle);
    } catch (SQLException failure) {
      throw explain(failure);
    }
    Runtime.getRuntime().addShutdownHook(cleanUp);
    boolean made = false;
    try (Connection reader = upstream.connector().apply(new Properties())) {
      director = new Director(board, new LockWaits(copy.open(true), upstream.user()));
      Clock clock = new Clock();
      Server server = ServerSettings.server(reader, clock::now, notice -> {});
      Collations collations =
          new Collations(
              ServerSettings.collations(reader),
              server.variables().getOrDefault("collation_server", "binary"));
      settings = new SteeringProxy.Settings(server, collations, clock, copy.detour());
      noise = new Noise(server.clockOffset());
      copy.create(databases, reader, notes::add);
      made = true;
    } catch (SQLException failure) {
      throw explain(failure);
    } finally {
      if (!made) {
        close();
      }
    }
  }

  /** Copies the databases with the rows that they hold now. */
  public static Arena copyOf(Upstream upstream, List<String> databases) {
    Arena arena =
        new Arena(
            upstream,
            databases.stream()
                .map(name -> new Database(name, "utf8mb4_bin", List.of(), List.of()))
                .toList());
    try {
      arena.copy.takeLiveRows();
      return arena;
    } catch (SQLException failure) {
      arena.close();
      throw arena.explain(failure);
    }
  }

  /** Runs the trace's writes on the copy, which must hold its snapshot and have no clients yet. */
  public RecordedPast relive(Trace trace) {
    return onServer(
        () -> {
          if (RecordedTables.create(trace, copy)) {
            readSchema();
          }
          return new RecordedPast(trace, copy);
        });
  }

  /** Lets the application in. Returns the address that was bound. */
  public InetSocketAddress listen(
      InetSocketAddress address, RecorderOptions.Certificate certificate) {
    onServer(
        () -> {
          copy.markCounters();
          return copy;
        });
    SteeringProxy started = new SteeringProxy(upstream, certificate, address, settings, board);
    proxy = started;
    return started.address();
  }

  /** Takes in the tables and programs that clients have created, altered or dropped in the copy. */
  public void followSchema() {
    if (board.takeDefinitions()) {
      onServer(
          () -> {
            readSchema();
            copy.markCounters();
            return copy;
          });
    }
  }

  private void readSchema() throws SQLException {
    try (Connection reader = upstream.connector().apply(new Properties())) {
      copy.followSchema(reader, notes::add);
    }
  }

  /** What the copy holds now. */
  public Contents contents() {
    catchUp();
    return onServer(copy::read);
  }

  public void restore(Contents contents) {
    catchUp();
    onServer(
        () -> {
          copy.restore(contents);
          return contents;
        });
  }

  private void catchUp() {
    board.takeUnread().forEach(gist -> copy.touched(links().written(gist)));
  }

  /** Performs the actions on what the copy holds now. */
  public List<Performance> perform(List<Action> actions, List<Stint> turns) {
    runs++;
    List<Performance> performances = onServer(() -> director.perform(actions, turns));
    requireGrant();
    return performances;
  }

  /** Fails if the server has kept the application's own login out of the copy. */
  public void requireGrant() {
    String denial = board.denial();
    if (denial != null) {
      Matcher account = Pattern.compile("'[^']*'@'[^']*'").matcher(denial);
      throw new InputException(
          "the application may not use the scratch database; it needs "
              + GRANT
              + (account.find() ? account.group() : "its user"));
    }
  }

  public TableLinks links() {
    return copy.links();
  }

  Noise noise() {
    return noise;
  }

  /** How often one action was performed alone, or several in a race. */
  public int runs() {
    return runs;
  }

  /** Sentences on how the copy differs from the real databases. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** What the proxy kept the application from doing. */
  public List<String> obstacles() {
    return board.obstacles();
  }

  private <T> T onServer(Work<T> work) {
    try {
      return work.get();
    } catch (SQLException failure) {
      throw explain(failure);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InputException("interrupted", interrupted);
    }
  }

  private InputException explain(SQLException failure) {
    String advice =
        failure.getErrorCode() == ErrorCodes.DATABASE_ACCESS_DENIED
            ? "; Augur needs " + GRANT + upstream.user()
            : "";
    return new InputException(
        closed
            ? "interrupted"
            : upstream
                + (ServerLink.isLost(failure) ? ": lost the connection: " : ": ")
                + ServerLink.message(failure)
                + advice,
        failure);
  }

  @Override
  public void close() {
    try {
      drop();
    } finally {
      try {
        Runtime.getRuntime().removeShutdownHook(cleanUp);
      } catch (IllegalStateException ignored) {
        // The hook is running.
      }
    }
  }

  private synchronized void drop() {
    closed = true;
    SteeringProxy listening = proxy;
    proxy = null;
    if (listening != null) {
      // The application's open transactions would hold the databases.
      listening.close();
    }
    try {
      copy.close();
    } catch (SQLException | InputException failure) {
      throw new InputException(
          "%s: cannot drop %s (%s); the next run will"
              .formatted(
                  upstream, String.join(", ", copy.databases()), ServerLink.message(failure)),
          failure);
    }
  }

  private void closeOnExit() {
    try {
      drop();
    } catch (InputException failure) {
      System.err.println("augur: " + failure.getMessage());
    }
  }
}
