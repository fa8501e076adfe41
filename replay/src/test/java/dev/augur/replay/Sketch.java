package dev.augur.replay;

import dev.augur.predictor.result.Witness;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.Database.StoredObject;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes down a witness, right or wrong, without the predictor. Units are A, B, C and so on. */
final class Sketch {
  static final Response DONE = count(0);

  /** 2031-02-03 04:05:06.789012. */
  private static final long NOW = 1_927_857_906_789_012L;

  private final Map<String, List<Database.Table>> tables = new LinkedHashMap<>();
  private final Map<String, List<StoredObject>> objects = new HashMap<>();
  private final Map<String, String> variables = new HashMap<>();
  private final List<Witness.Step> steps = new ArrayList<>();
  private final List<String> setUp = new ArrayList<>();
  private String database;
  private IsolationLevel level = IsolationLevel.REPEATABLE_READ;
  private long nextKey;
  private List<Integer> nextMadeAnew = List.of();
  private boolean foundRows = true;
  private boolean sessionOrder;
  private boolean portable;

  static Replayer replayer() {
    return Replayer.connect(TestServer.shared().address(), TestServer.shared()::open);
  }

  /** A database whose table {@code account} holds (1, 100) and (2, 200). */
  static Sketch accounts(String database) {
    return new Sketch()
        .in(database)
        .table(
            "account", "id INT PRIMARY KEY, balance INT", "id balance", row(1, 100), row(2, 200));
  }

  /** Makes this the database of the tables and steps that follow. */
  Sketch in(String name) {
    database = name;
    tables.putIfAbsent(name, new ArrayList<>());
    objects.putIfAbsent(name, new ArrayList<>());
    return this;
  }

  @SafeVarargs
  final Sketch table(String name, String elements, String columns, List<Cell>... rows) {
    return define(name, "CREATE TABLE `" + name + "` (" + elements + ")", columns, List.of(rows));
  }

  Sketch define(String name, String definition, String columns, List<List<Cell>> rows) {
    tables
        .get(database)
        .add(new Database.Table(name, definition, List.of(columns.split(" ")), rows, false));
    return this;
  }

  Sketch object(StoredObject.Kind kind, String name, String definition) {
    objects.get(database).add(new StoredObject(kind, name, definition));
    return this;
  }

  Sketch variable(String name, String value) {
    variables.put(name, value);
    return this;
  }

  Sketch setUp(String statement) {
    setUp.add(statement);
    return this;
  }

  Sketch at(IsolationLevel isolation) {
    level = isolation;
    return this;
  }

  Sketch countingChangedRows() {
    foundRows = false;
    return this;
  }

  Sketch inSessionOrder() {
    sessionOrder = true;
    return this;
  }

  Sketch portable() {
    portable = true;
    return this;
  }

  Sketch nextKey(long key) {
    nextKey = key;
    return this;
  }

  Sketch nextMakesAnew(Integer... columns) {
    nextMadeAnew = List.of(columns);
    return this;
  }

  Sketch step(char unit, String sql, Response response) {
    steps.add(
        new Witness.Step(
            unit - 'A',
            sql,
            database,
            level,
            response,
            null,
            null,
            NOW,
            nextKey,
            nextMadeAnew,
            true,
            Witness.Step.SUPPLIED,
            List.of()));
    nextKey = 0;
    nextMadeAnew = List.of();
    return this;
  }

  /** Both units read a balance of the table, and then both write it. */
  Sketch lostUpdate(String table) {
    String read = "SELECT balance FROM " + table + " WHERE id = 1";
    return step('A', "BEGIN", DONE)
        .step('A', read, value(100))
        .step('B', "BEGIN", DONE)
        .step('B', read, value(100))
        .step('B', "UPDATE " + table + " SET balance = 125 WHERE id = 1", count(1))
        .step('B', "COMMIT", DONE)
        .step('A', "UPDATE " + table + " SET balance = 110 WHERE id = 1", count(1))
        .step('A', "COMMIT", DONE);
  }

  Witness witness() {
    List<Database> databases = new ArrayList<>();
    tables.forEach(
        (name, held) ->
            databases.add(new Database(name, "utf8mb4_general_ci", held, objects.get(name))));
    List<Witness.Unit> units = new ArrayList<>();
    for (int unit = 0;
        unit <= steps.stream().mapToInt(Witness.Step::unit).max().orElse(0);
        unit++) {
      List<Integer> follows = sessionOrder && unit > 0 ? List.of(unit - 1) : List.of();
      units.add(
          new Witness.Unit(
              String.valueOf((char) ('A' + unit)),
              "a test",
              null,
              foundRows,
              setUp,
              follows,
              unit,
              WebRequest.NONE));
    }
    String version = TestServer.shared().isMariaDb() ? "10.11.0-MariaDB" : "8.4.0";
    Trace trace =
        new Trace(new Server(version, variables, Map.of(), 0), databases, List.of(), true);
    return new Witness(trace, units, steps, portable);
  }

  static Response count(long affected) {
    return new Response.Count(affected, 0);
  }

  static Response value(Object value) {
    return rows(row(value));
  }

  @SafeVarargs
  static Response rows(List<Cell>... rows) {
    return new Response.Rows(List.of(), List.of(rows));
  }

  static List<Cell> row(Object... values) {
    return Stream.of(values)
        .map(value -> value instanceof Cell cell ? cell : new Cell.Text(value.toString()))
        .toList();
  }
}
