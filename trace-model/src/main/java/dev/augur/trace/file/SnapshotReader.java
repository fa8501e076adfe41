package dev.augur.trace.file;

import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.Database.StoredObject;
import dev.augur.trace.Server;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reads a trace's {@code server} and {@code databases}. */
final class SnapshotReader {
  private final JsonValues json;
  private final CellReader cells;

  SnapshotReader(JsonValues json, CellReader cells) {
    this.json = json;
    this.cells = cells;
  }

  Server server() throws IOException {
    String version = null;
    Map<String, String> variables = Map.of();
    Map<String, String> defaultCollations = Map.of();
    long clockOffset = 0;
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "version" -> version = json.string();
        case "variables" -> variables = json.stringsByKey();
        case "defaultCollations" -> defaultCollations = json.stringsByKey();
        case "clockOffset" -> clockOffset = json.integer();
        default -> json.skip();
      }
    }
    return new Server(json.required(version, "version"), variables, defaultCollations, clockOffset);
  }

  Database database() throws IOException {
    String name = null;
    String collation = null;
    List<Database.Table> tables = List.of();
    List<StoredObject> objects = List.of();
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "name" -> name = json.string();
        case "collation" -> collation = json.string();
        case "tables" -> tables = json.list(this::table);
        case "objects" -> objects = json.list(this::storedObject);
        default -> json.skip();
      }
    }
    return new Database(
        json.required(name, "name"), json.required(collation, "collation"), tables, objects);
  }

  private Database.Table table() throws IOException {
    String name = null;
    String definition = null;
    List<String> columns = null;
    List<List<Cell>> rows = null;
    boolean rowsOmitted = false;
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "name" -> name = json.string();
        case "definition" -> definition = json.string();
        case "columns" -> columns = json.list(json::string);
        case "rows" -> rows = cells.rows();
        case "rowsOmitted" -> rowsOmitted = json.flag();
        default -> json.skip();
      }
    }
    List<String> names = json.required(columns, "columns");
    return new Database.Table(
        json.required(name, "name"),
        json.required(definition, "definition"),
        names,
        cells.checkWidth(json.required(rows, "rows"), names),
        rowsOmitted);
  }

  private StoredObject storedObject() throws IOException {
    StoredObject.Kind kind = null;
    String name = null;
    String definition = null;
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "kind" -> kind = json.constant(StoredObject.Kind.class);
        case "name" -> name = json.string();
        case "definition" -> definition = json.string();
        default -> json.skip();
      }
    }
    return new StoredObject(
        json.required(kind, "kind"),
        json.required(name, "name"),
        json.required(definition, "definition"));
  }
}
