package dev.augur.trace.file;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.Frame;
import dev.augur.trace.Response;
import dev.augur.trace.WebRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the entries of {@code events}, defining once what many statements share. */
final class EventWriter {
  /** With these two limits, a run that never repeats itself cannot fill the heap. */
  private static final int MOST_DEFINITIONS = 16_384;

  private static final int LONGEST_SHARED_SQL = 4096;
  private static final int NONE = 0;

  private static final SerializableString SESSION = new SerializedString("session");
  private static final SerializableString TIME = new SerializedString("time");
  private static final SerializableString TOOK = new SerializedString("took");
  private static final SerializableString CONTEXT = new SerializedString("context");
  private static final SerializableString SQL = new SerializedString("sql");
  private static final SerializableString PARAMETERS = new SerializedString("parameters");
  private static final SerializableString RESPONSE = new SerializedString("response");
  private static final SerializableString COLUMNS = new SerializedString("columns");
  private static final SerializableString ROWS = new SerializedString("rows");

  private final JsonGenerator json;
  private final ValueWriter values;
  private final Map<Object, Integer> definitions = new HashMap<>();
  private int lastDefinition;
  private int lastCursor;

  EventWriter(JsonGenerator json, ValueWriter values) {
    this.json = json;
    this.values = values;
  }

  void write(Event event) throws IOException {
    if (event instanceof Event.Statement statement) {
      statement(statement, NONE);
      return;
    }
    if (event instanceof Event.Open open) {
      begin("open", event);
      json.writeBooleanField("foundRows", open.foundRows());
      json.writeStringField("collation", open.collation());
    } else if (event instanceof Event.Gap gap) {
      begin("gap", event);
      json.writeStringField("reason", gap.reason());
    } else if (event instanceof Event.Ping) {
      begin("ping", event);
    } else {
      begin(event instanceof Event.Reset ? "reset" : "close", event);
    }
    json.writeEndObject();
  }

  int openCursor(Event.Statement statement) throws IOException {
    statement(statement, ++lastCursor);
    return lastCursor;
  }

  void fetched(int cursor, Response response) throws IOException {
    int columns = shareColumns(response);
    begin("fetched");
    json.writeNumberField("cursor", cursor);
    json.writeFieldName(RESPONSE);
    response(response, columns);
    json.writeEndObject();
  }

  void request(WebRequest request) throws IOException {
    begin("http");
    json.writeFieldName("http");
    WebRequestJson.write(json, request);
    json.writeEndObject();
  }

  void reassign(int request, List<Integer> positions) throws IOException {
    begin("reassign");
    json.writeNumberField("request", request);
    json.writeArrayFieldStart("positions");
    for (int position : positions) {
      json.writeNumber(position);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void statement(Event.Statement statement, int cursor) throws IOException {
    boolean prepared = !statement.parameters().isEmpty();
    int sql = prepared ? shareSql(statement.sql()) : NONE;
    int context = shareContext(statement.context());
    int columns = shareColumns(statement.response());
    int frames = shareFrames(statement.frames());
    json.writeStartObject();
    number(SESSION, statement.session());
    number(TIME, statement.time());
    number(TOOK, statement.time() - statement.sent());
    number(CONTEXT, context);
    if (statement.request() != WebRequest.NONE) {
      json.writeNumberField("request", statement.request());
    }
    if (frames != NONE) {
      json.writeNumberField("frames", frames);
    }
    if (sql == NONE) {
      json.writeFieldName(SQL);
      json.writeString(statement.sql());
    } else {
      number(SQL, sql);
    }
    if (prepared) {
      json.writeFieldName(PARAMETERS);
      values.cells(statement.parameters());
    }
    if (cursor != NONE) {
      json.writeNumberField("cursor", cursor);
    }
    json.writeFieldName(RESPONSE);
    response(statement.response(), columns);
    json.writeEndObject();
  }

  private void response(Response response, int sharedColumns) throws IOException {
    json.writeStartObject();
    if (response instanceof Response.Rows rows) {
      rows(rows, sharedColumns);
    } else if (response instanceof Response.Count count) {
      count(count);
    } else if (response instanceof Response.Failure failure) {
      json.writeNumberField("error", failure.code());
      json.writeStringField("message", failure.message());
    } else if (response instanceof Response.Several several) {
      json.writeArrayFieldStart("parts");
      for (Response part : several.parts()) {
        response(part, NONE);
      }
      json.writeEndArray();
    } else {
      json.writeStringField("unseen", ((Response.Unseen) response).reason());
    }
    json.writeEndObject();
  }

  private void rows(Response.Rows rows, int sharedColumns) throws IOException {
    if (sharedColumns == NONE) {
      values.strings("columns", rows.columns());
    } else {
      number(COLUMNS, sharedColumns);
    }
    json.writeFieldName(ROWS);
    json.writeStartArray();
    for (List<Cell> row : rows.rows()) {
      values.cells(row);
    }
    json.writeEndArray();
  }

  private void count(Response.Count count) throws IOException {
    json.writeNumberField("affected", count.affected());
    long key = count.generatedKey();
    if (Long.compareUnsigned(key, TraceFormat.LARGEST_EXACT_INTEGER) > 0) {
      json.writeStringField("generatedKey", Long.toUnsignedString(key));
    } else if (key != 0) {
      json.writeNumberField("generatedKey", key);
    }
  }

  private int shareSql(String sql) throws IOException {
    return sql.length() > LONGEST_SHARED_SQL
        ? NONE
        : share(sql, () -> json.writeStringField("sql", sql));
  }

  private int shareContext(Context context) throws IOException {
    return share(context, () -> values.context(context));
  }

  private int shareColumns(Response response) throws IOException {
    return response instanceof Response.Rows rows
        ? share(rows.columns(), () -> values.strings("columns", rows.columns()))
        : NONE;
  }

  /** Each frame is defined once, and each stack once as a list of those. */
  private int shareFrames(List<Frame> frames) throws IOException {
    if (frames.isEmpty()) {
      return NONE;
    }
    Integer known = definitions.get(frames);
    if (known != null) {
      return known;
    }
    int[] ids = new int[frames.size()];
    for (int index = 0; index < ids.length; index++) {
      Frame frame = frames.get(index);
      ids[index] = share(frame, () -> frame(frame));
    }
    return share(
        frames,
        () -> {
          json.writeFieldName("frames");
          json.writeArray(ids, 0, ids.length);
        });
  }

  private void frame(Frame frame) throws IOException {
    json.writeObjectFieldStart("frame");
    json.writeStringField("path", frame.path());
    json.writeNumberField("line", frame.line());
    json.writeStringField("method", frame.method());
    json.writeEndObject();
  }

  private interface Definition {
    void write() throws IOException;
  }

  private int share(Object value, Definition definition) throws IOException {
    Integer known = definitions.get(value);
    if (known != null) {
      return known;
    }
    if (definitions.size() == MOST_DEFINITIONS) {
      definitions.clear();
    }
    definitions.put(value, ++lastDefinition);
    begin("define");
    json.writeNumberField("id", lastDefinition);
    definition.write();
    json.writeEndObject();
    return lastDefinition;
  }

  private void begin(String type, Event event) throws IOException {
    begin(type);
    number(SESSION, event.session());
    number(TIME, event.time());
  }

  private void begin(String type) throws IOException {
    json.writeStartObject();
    json.writeStringField("type", type);
  }

  private void number(SerializableString key, long value) throws IOException {
    json.writeFieldName(key);
    json.writeNumber(value);
  }
}
