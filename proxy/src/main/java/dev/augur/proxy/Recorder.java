package dev.augur.proxy;

import dev.augur.proxy.http.HttpFront;
import dev.augur.proxy.http.Turnstile;
import dev.augur.proxy.relay.Clock;
import dev.augur.proxy.relay.Journal;
import dev.augur.proxy.relay.Relay;
import dev.augur.proxy.relay.Tls;
import dev.augur.proxy.session.Globals;
import dev.augur.proxy.snapshot.ServerSettings;
import dev.augur.proxy.snapshot.Snapshot;
import dev.augur.proxy.wire.Collations;
import dev.augur.trace.InputException;
import dev.augur.trace.Server;
import dev.augur.trace.file.Draft;
import dev.augur.trace.file.TraceFiles;
import dev.augur.trace.file.TraceWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A running proxy that writes a trace. */
public final class Recorder implements AutoCloseable {
  private final Relay relay;
  private final @Nullable HttpFront front;
  private final Journal journal;
  private final Scribe scribe;
  private final Thread thread;
  private final InetSocketAddress address;
  private final Snapshot snapshot;

  private Recorder(
      Relay relay,
      @Nullable HttpFront front,
      Journal journal,
      Scribe scribe,
      InetSocketAddress address,
      Snapshot snapshot) {
    this.relay = relay;
    this.front = front;
    this.journal = journal;
    this.scribe = scribe;
    this.address = address;
    this.snapshot = snapshot;
    this.thread = new Thread(scribe, "augur-scribe");
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Takes the snapshot, and then listens.
   *
   * @throws InputException if it cannot, in which case no file was made or changed
   */
  public static Recorder start(RecorderOptions options) {
    return start(options, UnaryOperator.identity());
  }

  /** Tests pass a {@code disk} that is slow or fills up. */
  static Recorder start(RecorderOptions options, UnaryOperator<OutputStream> disk) {
    Upstream upstream = options.upstream();
    Set<String> said = ConcurrentHashMap.newKeySet();
    Consumer<String> notices =
        notice -> {
          if (said.add(notice)) {
            options.notices().accept(notice);
          }
        };
    InetSocketAddress server = upstream.resolve();
    Tls tls =
        new Tls(
            server,
            upstream.verifies(),
            upstream.authority(),
            options.certificate().chain(),
            options.certificate().key());
    Clock clock = new Clock();
    Journal journal = new Journal(clock);
    Relay relay = new Relay(server, tls, journal, notices);
    // Gathering and writing a body copies it a few times.
    Turnstile turns = new Turnstile(Runtime.getRuntime().maxMemory() / 8);
    HttpFront front = null;
    TraceWriter writer = null;
    Recorder recorder = null;
    try (Draft draft = Draft.create(options.output(), options.overwrite())) {
      Snapshot snapshot;
      Scribe scribe;
      try (Connection connection = upstream.connect()) {
        Server settings = ServerSettings.server(connection, clock::now, notices);
        Collations collations =
            new Collations(
                ServerSettings.collations(connection),
                settings.variables().getOrDefault("collation_server", "binary"));
        snapshot = new Snapshot(connection, options.selection(), notices);
        writer = new TraceWriter(disk.apply(draft.output()), settings);
        snapshot.write(writer, options.progress());
        scribe =
            new Scribe(
                journal, clock, writer, options, new Globals(settings), collations, turns, notices);
      }
      writer.beginEvents();
      writer.flush();
      InetSocketAddress address = relay.listen(options.listen());
      if (options.front() != null) {
        front = new HttpFront(options.front(), turns, clock, journal::lastTraffic, notices);
      }
      draft.publish();
      recorder = new Recorder(relay, front, journal, scribe, address, snapshot);
      return recorder;
    } catch (SQLException failure) {
      throw upstream.explain(failure);
    } catch (IOException failure) {
      throw new InputException(options.output() + ": " + TraceFiles.cause(failure), failure);
    } finally {
      if (recorder == null) {
        if (front != null) {
          front.close();
        }
        journal.close();
        relay.close();
        discard(writer);
      }
    }
  }

  public InetSocketAddress address() {
    return address;
  }

  public int port() {
    return address.getPort();
  }

  /** Where the HTTP front listens, if there is one. */
  public @Nullable InetSocketAddress frontAddress() {
    return front == null ? null : front.address();
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  /** Closes every connection and finishes the trace. It may be called again. */
  public synchronized Summary finish() {
    scribe.stopping();
    if (front != null) {
      front.close();
    }
    relay.close();
    journal.close();
    try {
      thread.join();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while finishing the trace", interrupted);
    }
    return scribe.summary();
  }

  /** The default databases of the recorded statements, once the trace is finished. */
  public Set<String> databasesUsed() {
    return new TreeSet<>(scribe.databasesUsed());
  }

  /** Finishes the trace, and fails if it does not hold the whole run. */
  @Override
  public void close() {
    String failure = finish().failure();
    if (failure != null) {
      throw new InputException(failure + "; the trace holds only the start of the run");
    }
  }

  private static void discard(@Nullable TraceWriter writer) {
    try {
      if (writer != null) {
        writer.close();
      }
    } catch (IOException ignored) {
      // The file is already gone, and the failure that led here is the one to report.
    }
  }
}
