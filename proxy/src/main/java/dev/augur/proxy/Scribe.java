package dev.augur.proxy;

import dev.augur.proxy.decode.ConnectionDecoder;
import dev.augur.proxy.decode.EventSink;
import dev.augur.proxy.decode.Shared;
import dev.augur.proxy.http.Turnstile;
import dev.augur.proxy.owner.Ownership;
import dev.augur.proxy.relay.Clock;
import dev.augur.proxy.relay.Journal;
import dev.augur.proxy.session.Globals;
import dev.augur.proxy.wire.Collations;
import dev.augur.proxy.wire.DecodingBudget;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.file.TraceFiles;
import dev.augur.trace.file.TraceWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that decodes the journal and writes the trace. If it cannot write, it stops
 * recording and says so, while the relay carries on.
 */
final class Scribe implements Runnable, EventSink {
  private static final long BATCH_MILLIS = 50;
  private static final long FLUSH_MICROS = 250_000;

  private final Journal journal;
  private final Clock clock;
  private final TraceWriter writer;
  private final String name;
  private final Consumer<String> notices;
  private final Shared shared;
  private final Turnstile turns;
  private final @Nullable Ownership ownership;
  private final Map<Integer, ConnectionDecoder> decoders = new HashMap<>();
  private final Set<Integer> halfClosed = new HashSet<>();
  private final Set<String> databasesUsed = new HashSet<>();
  private volatile boolean stopping;
  private int events;
  private long connections;
  private long statements;
  private long unseen;
  private long gaps;
  private @Nullable String failure;

  Scribe(
      Journal journal,
      Clock clock,
      TraceWriter writer,
      RecorderOptions options,
      Globals globals,
      Collations collations,
      Turnstile turns,
      Consumer<String> notices) {
    this.journal = journal;
    this.clock = clock;
    this.writer = writer;
    this.name = options.output().toString();
    this.notices = notices;
    this.turns = turns;
    this.ownership = options.front() == null ? null : new Ownership(turns);
    this.shared =
        new Shared(
            globals, collations, new DecodingBudget(Runtime.getRuntime().maxMemory() / 4), this);
  }

  @Override
  public void run() {
    try (writer) {
      long flushed = clock.now();
      while (journal.drain(BATCH_MILLIS, this::entry)) {
        writeRequests();
        if (clock.now() - flushed > FLUSH_MICROS) {
          flushed = clock.now();
          write(writer::flush);
        }
      }
      writeRequests();
      if (failure == null) {
        reassign();
        writer.finish(true);
      }
    } catch (IOException broken) {
      fail(TraceFiles.cause(broken));
    } catch (RuntimeException | Error crash) {
      fail("the recorder failed with " + crash.getClass().getName());
    }
  }

  /** Says that the connections which end from now on were ended by the recorder. */
  void stopping() {
    stopping = true;
  }

  /** Good once the thread has ended. */
  Summary summary() {
    return new Summary(turns.count(), connections, statements, unseen, gaps, failure);
  }

  Set<String> databasesUsed() {
    return databasesUsed;
  }

  private void entry(
      Journal.Kind kind, int connection, long time, byte[] bytes, int start, int end) {
    if (failure != null) {
      return;
    }
    ConnectionDecoder decoder = decoders.get(connection);
    if (decoder == null) {
      decoder = new ConnectionDecoder(connection, shared);
      decoders.put(connection, decoder);
    }
    switch (kind) {
      case FROM_CLIENT -> decoder.fromClient(time, bytes, start, end);
      case FROM_SERVER -> decoder.fromServer(time, bytes, start, end);
      case CLIENT_LEFT, SERVER_LEFT ->
          left(decoder, connection, time, kind == Journal.Kind.CLIENT_LEFT);
    }
  }

  /** The side that leaves first is the cause, but the other's last bytes may still come. */
  private void left(ConnectionDecoder decoder, int connection, long time, boolean client) {
    if (halfClosed.add(connection)) {
      return;
    }
    halfClosed.remove(connection);
    decoders.remove(connection);
    String reason =
        stopping
            ? "the recorder stopped"
            : client ? "the server closed a connection" : "a client left";
    if (decoder.isBusy()) {
      notices.accept(reason + " in the middle of a statement or transaction");
    }
    decoder.close(time, reason + " before the answer came");
  }

  @Override
  public void event(Event event) {
    Event owned = event instanceof Event.Statement statement ? owned(statement) : event;
    if (ownership != null && (event instanceof Event.Reset || event instanceof Event.Close)) {
      ownership.forget(event.session());
    }
    count(owned);
    write(() -> writer.event(owned));
  }

  @Override
  public int openCursor(Event.Statement statement) {
    Event.Statement owned = owned(statement);
    count(owned);
    int[] number = {0};
    write(() -> number[0] = writer.openCursor(owned));
    return number[0];
  }

  @Override
  public void fetched(int cursor, Response response) {
    unseen -= response instanceof Response.Unseen ? 0 : 1;
    write(() -> writer.fetched(cursor, response));
  }

  private Event.Statement owned(Event.Statement statement) {
    return ownership == null ? statement : ownership.assign(events, statement);
  }

  private void writeRequests() {
    turns.drain(request -> write(() -> writer.request(request)));
  }

  private void reassign() throws IOException {
    if (ownership != null) {
      for (Map.Entry<Integer, List<Integer>> moved : ownership.review().entrySet()) {
        writer.reassign(moved.getKey(), moved.getValue());
      }
    }
  }

  private void count(Event event) {
    events++;
    if (event instanceof Event.Statement statement) {
      statements++;
      unseen += statement.response() instanceof Response.Unseen ? 1 : 0;
      String database = statement.context().database();
      if (database != null) {
        databasesUsed.add(database);
      }
    } else if (event instanceof Event.Open) {
      connections++;
    } else if (event instanceof Event.Gap gap) {
      gaps++;
      notices.accept("the trace has a gap: " + gap.reason());
    }
  }

  private interface Output {
    void write() throws IOException;
  }

  private void write(Output output) {
    if (failure != null) {
      return;
    }
    try {
      output.write();
    } catch (IOException broken) {
      fail(TraceFiles.cause(broken));
    }
  }

  private void fail(String cause) {
    journal.close();
    turns.stopKeeping();
    if (failure == null) {
      failure = name + ": " + cause;
      notices.accept(failure + "; recording has stopped, and traffic is still relayed");
    }
  }
}
