package dev.augur.trace.file;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import dev.augur.trace.WebRequest;
import dev.augur.trace.text.Spelling;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Streams a trace: databases, their tables and their rows, and then events. Once {@link
 * #beginEvents} has been called, whatever was flushed is a trace that opens. For one thread.
 */
public final class TraceWriter implements Closeable {
  /** How deep the generator stands while each array is open. */
  private static final int SECTION = 2;

  private static final int TABLES = 4;

  private static final int BUFFER = 1 << 17;

  private final Fuse output;
  private final JsonGenerator json;
  private final ValueWriter values;
  private final EventWriter events;
  private boolean inEvents;

  public TraceWriter(OutputStream destination, Server server) throws IOException {
    output = new Fuse(destination, TraceFiles.MAXIMUM_BYTES);
    json = TraceFormat.JSON.createGenerator(new BufferedOutputStream(output, BUFFER));
    json.disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);
    json.setPrettyPrinter(new EntryPerLine());
    values = new ValueWriter(json);
    events = new EventWriter(json, values);
    json.writeStartObject();
    json.writeStringField("format", TraceFormat.NAME);
    json.writeNumberField("version", TraceFormat.VERSION);
    json.writeObjectFieldStart("server");
    json.writeStringField("version", server.version());
    json.writeNumberField("clockOffset", server.clockOffset());
    values.stringsByKey("variables", server.variables());
    values.stringsByKey("defaultCollations", server.defaultCollations());
    json.writeEndObject();
    json.writeArrayFieldStart("databases");
  }

  /** Writes a database, to which {@link #table} may add more tables. */
  public void database(Database database) throws IOException {
    closeDownTo(SECTION);
    json.writeStartObject();
    json.writeStringField("name", database.name());
    json.writeStringField("collation", database.collation());
    json.writeArrayFieldStart("objects");
    for (Database.StoredObject object : database.objects()) {
      json.writeStartObject();
      json.writeStringField("kind", Spelling.of(object.kind()));
      json.writeStringField("name", object.name());
      json.writeStringField("definition", object.definition());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("tables");
    for (Database.Table table : database.tables()) {
      table(table);
    }
  }

  /** Adds a table to the last database. {@link #row} may add more rows to it. */
  public void table(Database.Table table) throws IOException {
    closeDownTo(TABLES);
    json.writeStartObject();
    json.writeStringField("name", table.name());
    json.writeStringField("definition", table.definition());
    values.strings("columns", table.columns());
    if (table.rowsOmitted()) {
      json.writeBooleanField("rowsOmitted", true);
    }
    json.writeArrayFieldStart("rows");
    for (List<Cell> row : table.rows()) {
      row(row);
    }
  }

  public void row(List<Cell> row) throws IOException {
    values.cells(row);
  }

  /** Ends the snapshot, unless that was done already. */
  public void beginEvents() throws IOException {
    if (!inEvents) {
      inEvents = true;
      closeDownTo(1);
      json.writeArrayFieldStart("events");
    }
  }

  public void event(Event event) throws IOException {
    beginEvents();
    events.write(event);
  }

  /**
   * Writes a statement whose rows the client will fetch later, perhaps after other statements.
   *
   * @return the number to give to {@link #fetched}
   */
  public int openCursor(Event.Statement statement) throws IOException {
    beginEvents();
    return events.openCursor(statement);
  }

  /** Replaces the response of the statement that opened a cursor. */
  public void fetched(int cursor, Response response) throws IOException {
    events.fetched(cursor, response);
  }

  /** Writes an HTTP request, before or after its statements. */
  public void request(WebRequest request) throws IOException {
    beginEvents();
    events.request(request);
  }

  /**
   * Gives statements that were already written to another request, or to {@link WebRequest#NONE}.
   *
   * @param positions their places among the events, from 0
   */
  public void reassign(int request, List<Integer> positions) throws IOException {
    events.reassign(request, positions);
  }

  /** The bytes of JSON that have left the buffer, before compression. */
  public long size() {
    return output.written();
  }

  public void flush() throws IOException {
    json.flush();
  }

  /** Ends the document, saying whether it holds the whole run. */
  public void finish(boolean whole) throws IOException {
    beginEvents();
    json.writeEndArray();
    json.writeBooleanField("finished", whole);
    json.writeEndObject();
    json.writeRaw('\n');
  }

  @Override
  public void close() throws IOException {
    json.close();
  }

  private void closeDownTo(int depth) throws IOException {
    while (json.getOutputContext().getNestingDepth() > depth) {
      if (json.getOutputContext().inArray()) {
        json.writeEndArray();
      } else {
        json.writeEndObject();
      }
    }
  }

  /** Gives each event, table and initial row a line, for grep and diff. */
  private final class EntryPerLine extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1;
    private static final int ROWS = 6;

    @Override
    public void beforeArrayValues(JsonGenerator generator) throws IOException {
      int depth = generator.getOutputContext().getNestingDepth();
      if (depth == SECTION || (!inEvents && depth <= ROWS && !inColumns(generator))) {
        generator.writeRaw('\n');
      }
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator generator) throws IOException {
      generator.writeRaw(',');
      beforeArrayValues(generator);
    }

    private static boolean inColumns(JsonGenerator generator) {
      return "columns".equals(generator.getOutputContext().getParent().getCurrentName());
    }
  }
}
