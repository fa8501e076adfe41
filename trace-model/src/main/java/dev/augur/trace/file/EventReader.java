package dev.augur.trace.file;

import com.fasterxml.jackson.core.JsonToken;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.Frame;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Repeats;
import dev.augur.trace.Response;
import dev.augur.trace.WebRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a trace's {@code events}, keeping all that came before a failure. */
final class EventReader {
  private static final long ABSENT = Long.MIN_VALUE;

  private final JsonValues json;
  private final CellReader cells;
  private final List<Event> events = new ArrayList<>();
  private final Repeats<String, String> texts = new Repeats<>(Function.identity());
  private final Repeats<Long, Response> counts =
      new Repeats<>(affected -> new Response.Count(affected, 0));
  private final Map<Integer, String> sharedSql = new HashMap<>();
  private final Map<Integer, List<String>> sharedColumns = new HashMap<>();
  private final Map<Integer, Context> sharedContexts = new HashMap<>();
  private final Map<Integer, Frame> sharedFrames = new HashMap<>();
  private final Map<Integer, List<Frame>> sharedStacks = new HashMap<>();
  private final Map<Integer, WebRequest> requests = new HashMap<>();
  private final Map<Integer, Integer> positionsByCursor = new HashMap<>();

  /** The keys of one entry, which may come in any order. */
  private static final class Entry {
    String type = "statement";
    @Nullable Integer id;
    @Nullable Integer cursor;
    @Nullable Integer session;
    long time = ABSENT;
    long took;
    @Nullable String sql;
    List<Cell> parameters = List.of();
    @Nullable Context context;
    @Nullable List<String> columns;
    @Nullable Response response;
    @Nullable Boolean foundRows;
    @Nullable String collation;
    @Nullable String reason;
    int request = WebRequest.NONE;
    @Nullable Frame frame;
    @Nullable List<Frame> frames;
    @Nullable WebRequest http;
    List<Integer> positions = List.of();
  }

  EventReader(JsonValues json, CellReader cells) {
    this.json = json;
    this.cells = cells;
  }

  /** In a trace that was cut short, a statement may name a request that was never written. */
  List<Event> events() {
    events.replaceAll(
        event ->
            event instanceof Event.Statement statement
                    && statement.request() != WebRequest.NONE
                    && !requests.containsKey(statement.request())
                ? statement.withRequest(WebRequest.NONE)
                : event);
    return events;
  }

  List<WebRequest> requests() {
    return List.copyOf(requests.values());
  }

  void readAll() throws IOException {
    json.enterArray();
    while (json.nextElement()) {
      Entry entry = entry();
      switch (entry.type) {
        case "define" -> define(entry);
        case "fetched" -> fetched(entry);
        case "http" -> request(json.required(entry.http, "http"));
        case "reassign" -> reassign(entry);
        case "statement", "open", "ping", "reset", "close", "gap" -> events.add(event(entry));
        default -> throw json.mismatch("an unknown type of event");
      }
    }
  }

  private Entry entry() throws IOException {
    Entry entry = new Entry();
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "type" -> entry.type = json.string();
        case "id" -> entry.id = json.smallInteger();
        case "cursor" -> entry.cursor = json.smallInteger();
        case "session" -> entry.session = json.smallInteger();
        case "time" -> entry.time = json.integer();
        case "took" -> entry.took = json.integer();
        case "sql" -> entry.sql = isReference() ? shared(sharedSql) : texts.of(json.string());
        case "parameters" -> entry.parameters = cells.parameters();
        case "context" -> entry.context = isReference() ? shared(sharedContexts) : context();
        case "columns" -> entry.columns = columns();
        case "response" -> entry.response = response();
        case "foundRows" -> entry.foundRows = json.flag();
        case "collation" -> entry.collation = json.string();
        case "reason" -> entry.reason = json.string();
        case "request" -> entry.request = json.smallInteger();
        case "frame" -> entry.frame = frame();
        case "frames" ->
            entry.frames = isReference() ? shared(sharedStacks) : json.list(this::frame);
        case "http" -> entry.http = WebRequestJson.read(json);
        case "positions" -> entry.positions = json.list(json::smallInteger);
        default -> json.skip();
      }
    }
    return entry;
  }

  private Event event(Entry entry) throws IOException {
    int session = json.required(entry.session, "session");
    long time = entry.time;
    if (time == ABSENT) {
      throw json.mismatch("\"time\" is missing");
    }
    return switch (entry.type) {
      case "statement" -> statement(entry, session);
      case "open" ->
          new Event.Open(
              session,
              time,
              json.required(entry.foundRows, "foundRows"),
              json.required(entry.collation, "collation"));
      case "ping" -> new Event.Ping(session, time);
      case "reset" -> new Event.Reset(session, time);
      case "close" -> new Event.Close(session, time);
      default -> new Event.Gap(session, time, json.required(entry.reason, "reason"));
    };
  }

  private Event statement(Entry entry, int session) throws IOException {
    if (entry.took < 0) {
      throw json.mismatch("a statement ends before it was sent");
    }
    if (entry.cursor != null) {
      positionsByCursor.put(entry.cursor, events.size());
    }
    return new Event.Statement(
        session,
        entry.time - entry.took,
        entry.time,
        json.required(entry.sql, "sql"),
        entry.parameters,
        json.required(entry.response, "response"),
        json.required(entry.context, "context"),
        entry.request,
        entry.frames == null ? List.of() : entry.frames);
  }

  private void request(WebRequest request) throws IOException {
    if (request.id() <= WebRequest.NONE || requests.put(request.id(), request) != null) {
      throw json.mismatch("a request's id is not positive, or is used twice");
    }
  }

  private void reassign(Entry entry) throws IOException {
    for (int position : entry.positions) {
      if (position < 0
          || position >= events.size()
          || !(events.get(position) instanceof Event.Statement statement)) {
        throw json.mismatch("a position that holds no statement");
      }
      events.set(position, statement.withRequest(entry.request));
    }
  }

  private Frame frame() throws IOException {
    if (isReference()) {
      return shared(sharedFrames);
    }
    String path = null;
    int line = 0;
    String method = "";
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "path" -> path = json.string();
        case "line" -> line = json.smallInteger();
        case "method" -> method = json.string();
        default -> json.skip();
      }
    }
    return new Frame(json.required(path, "path"), line, method);
  }

  private void define(Entry entry) throws IOException {
    Integer id = json.required(entry.id, "id");
    if (entry.sql != null) {
      sharedSql.put(id, entry.sql);
    } else if (entry.columns != null) {
      sharedColumns.put(id, entry.columns);
    } else if (entry.frame != null) {
      sharedFrames.put(id, entry.frame);
    } else if (entry.frames != null) {
      sharedStacks.put(id, entry.frames);
    } else {
      sharedContexts.put(id, json.required(entry.context, "context"));
    }
  }

  private void fetched(Entry entry) throws IOException {
    Integer position = positionsByCursor.remove(json.required(entry.cursor, "cursor"));
    if (position == null || position >= events.size()) {
      throw json.mismatch("rows of a cursor that no statement opened");
    }
    Event.Statement opener = (Event.Statement) events.get(position);
    events.set(position, opener.withResponse(json.required(entry.response, "response")));
  }

  private Context context() throws IOException {
    String database = null;
    IsolationLevel isolation = null;
    boolean backslashEscapes = true;
    Boolean autocommit = null;
    Boolean inTransaction = null;
    String unit = null;
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "database" -> database = json.string();
        case "isolation" -> isolation = json.constant(IsolationLevel.class);
        case "backslashEscapes" -> backslashEscapes = json.flag();
        case "autocommit" -> autocommit = json.flag();
        case "inTransaction" -> inTransaction = json.flag();
        case "unit" -> unit = json.string();
        default -> json.skip();
      }
    }
    return new Context(
        database,
        json.required(isolation, "isolation"),
        backslashEscapes,
        json.required(autocommit, "autocommit"),
        json.required(inTransaction, "inTransaction"),
        unit);
  }

  private Response response() throws IOException {
    List<String> columns = null;
    List<List<Cell>> rows = null;
    long affected = ABSENT;
    long generatedKey = 0;
    Integer error = null;
    String message = "";
    Response other = null;
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "columns" -> columns = columns();
        case "rows" -> rows = cells.rows();
        case "affected" -> affected = json.integer();
        case "generatedKey" -> generatedKey = unsigned();
        case "error" -> error = json.smallInteger();
        case "message" -> message = json.string();
        case "parts" -> other = new Response.Several(json.list(this::response));
        case "unseen" -> other = new Response.Unseen(json.string());
        default -> json.skip();
      }
    }
    if (columns != null) {
      return new Response.Rows(columns, cells.checkWidth(json.required(rows, "rows"), columns));
    }
    if (affected != ABSENT) {
      return generatedKey == 0 ? counts.of(affected) : new Response.Count(affected, generatedKey);
    }
    return error != null ? new Response.Failure(error, message) : json.required(other, "affected");
  }

  private long unsigned() throws IOException {
    if (!json.at(JsonToken.VALUE_STRING)) {
      return json.integer();
    }
    try {
      return Long.parseUnsignedLong(json.string());
    } catch (NumberFormatException malformed) {
      throw json.mismatch("expected an integer");
    }
  }

  private List<String> columns() throws IOException {
    return isReference() ? shared(sharedColumns) : json.list(json::string);
  }

  private boolean isReference() {
    return json.at(JsonToken.VALUE_NUMBER_INT);
  }

  private <T> T shared(Map<Integer, T> definitions) throws IOException {
    T value = definitions.get(json.smallInteger());
    if (value == null) {
      throw json.mismatch("a reference to something that was not defined");
    }
    return value;
  }
}
