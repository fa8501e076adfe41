package dev.augur.trace.file;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.augur.trace.Database;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a trace's outermost object, and decides what to say when it is not a sound trace. */
final class TraceReader {
  private static final String FOREIGN = "not an Augur trace";

  private final JsonParser parser;
  private final JsonValues json;
  private final SnapshotReader snapshot;
  private final EventReader events;

  private boolean ours;
  private @Nullable Long version;
  private @Nullable Server server;
  private @Nullable List<Database> databases;
  private boolean eventsBegan;
  private boolean finished;
  private JsonValues.@Nullable Mismatch firstMismatch;

  private TraceReader(JsonParser parser) {
    this.parser = parser;
    this.json = new JsonValues(parser);
    CellReader cells = new CellReader(json);
    this.snapshot = new SnapshotReader(json, cells);
    this.events = new EventReader(json, cells);
  }

  static Trace read(TraceInput input) throws IOException {
    try (JsonParser parser = TraceFormat.JSON.createParser(input)) {
      return new TraceReader(parser).trace(input);
    } catch (CharConversionException notText) {
      throw new IOException(FOREIGN, notText);
    }
  }

  private Trace trace(TraceInput input) throws IOException {
    try {
      document();
    } catch (StreamConstraintsException excess) {
      throw new IOException(
          parser.getParsingContext().getNestingDepth() >= TraceFormat.MAXIMUM_DEPTH
              ? "nested more than " + TraceFormat.MAXIMUM_DEPTH + " levels deep, which no trace is"
              : "holds a number or a key longer than any in a trace",
          excess);
    } catch (JsonProcessingException broken) {
      if (!input.exhausted()) {
        throw new IOException(ours ? "damaged JSON at " + json.position() : FOREIGN, broken);
      }
      if (ours && (server == null || databases == null || !eventsBegan)) {
        throw new IOException("cut short before its first event", broken);
      }
      finished = false;
    }
    if (!ours || version == null) {
      throw new IOException(FOREIGN);
    }
    if (firstMismatch != null) {
      throw new IOException("damaged trace: " + firstMismatch.getMessage(), firstMismatch);
    }
    if (server == null || databases == null || !eventsBegan) {
      throw new IOException("damaged trace: it needs \"server\", \"databases\" and \"events\"");
    }
    return new Trace(server, databases, events.events(), events.requests(), finished);
  }

  private void document() throws IOException {
    JsonToken first = parser.nextToken();
    if (first != JsonToken.START_OBJECT) {
      parser.skipChildren();
      throw new IOException(first == null ? "the file is empty" : FOREIGN);
    }
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      try {
        section(key);
      } catch (JsonValues.Mismatch mismatch) {
        // With sorted keys the version comes last, and a newer version is the better explanation.
        firstMismatch = firstMismatch == null ? mismatch : firstMismatch;
        while (parser.getParsingContext().getNestingDepth() > 1) {
          parser.nextToken();
        }
      }
      if (ours && version != null && version > TraceFormat.VERSION) {
        throw new IOException(
            "written in format version %d, but this Augur reads up to version %d; upgrade Augur"
                .formatted(version, TraceFormat.VERSION));
      }
    }
    expectEnd();
  }

  private void section(String key) throws IOException {
    switch (key) {
      case "format" -> ours = json.string().equals(TraceFormat.NAME);
      case "version" -> version = json.integer();
      case "server" -> server = snapshot.server();
      case "databases" -> databases = json.list(snapshot::database);
      case "events" -> {
        eventsBegan = true;
        events.readAll();
      }
      case "finished" -> finished = json.flag();
      default -> json.skip();
    }
  }

  /** Two traces joined by {@code cat} must not pass for the first alone. */
  private void expectEnd() throws IOException {
    if (parser.nextToken() != null) {
      throw new IOException(
          ours ? "more follows the trace's end; join traces with augur merge" : FOREIGN);
    }
  }
}
