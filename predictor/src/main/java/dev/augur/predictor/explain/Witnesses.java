package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Witness;
import dev.augur.predictor.unit.Callers;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns an execution into plain data, once for all the races that it shows. Thread-safe. */
final class Witnesses {
  /** Microseconds between the statements of a witness's trace. */
  private static final long TICK = 10;

  private final Execution execution;
  private final Narration wording;
  private final List<Witness.Unit> units = new ArrayList<>();
  private final List<Witness.Step> steps = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private final RecordedEvents recordedEvents;
  private long time;
  private @Nullable Trace trace;

  Witnesses(Execution execution, Narration wording, RecordedEvents recordedEvents) {
    this.recordedEvents = recordedEvents;
    this.execution = execution;
    this.wording = wording;
    time = execution.moves().get(0).step().statement().sent();
  }

  /** {@code notable} are the indexes of the moves that the report is about. */
  Witness about(Set<Integer> notable, boolean portable) {
    Trace shared = trace();
    List<Witness.Step> marked = new ArrayList<>(steps);
    relevant(notable).forEach(at -> marked.set(at, steps.get(at).asRelevant()));
    return new Witness(shared, units, marked, portable);
  }

  private synchronized Trace trace() {
    if (trace == null) {
      wording.lanes().forEach(this::addUnit);
      execution.moves().forEach(this::addStep);
      Server server = execution.window().start().catalog().dialect().server();
      trace = new Trace(server, StartingRows.of(execution), events, true);
    }
    return trace;
  }

  private void addUnit(int index) {
    Unit unit = execution.window().units().get(index);
    List<String> setUp = new ArrayList<>();
    unit.settings()
        .variables()
        .forEach(
            (name, value) -> {
              if (!name.equals("autocommit")) {
                setUp.add(
                    "SET "
                        + (name.startsWith("@")
                            ? "@" + Quoting.name(name.substring(1))
                            : "SESSION " + name)
                        + " = "
                        + settingOf(name, value));
              }
            });
    List<Integer> follows =
        wording.lanes().stream()
            .filter(other -> execution.window().precedes(other, index))
            .map(wording.lanes()::indexOf)
            .toList();
    String description = (Twins.isTwin(unit) ? "a copy of the " : "") + unit.name();
    units.add(
        new Witness.Unit(
            wording.unit(index),
            description,
            unit.caller(),
            unit.settings().foundRows(),
            setUp,
            follows,
            Twins.recordedNumber(unit),
            requestOf(unit)));
    if (follows.isEmpty()) {
      events.add(
          new Event.Open(
              session(index),
              time,
              unit.settings().foundRows(),
              unit.settings().dialect().connectionCollation().name()));
      Context context =
          new Context(null, unit.steps().get(0).call().level(), true, true, false, null);
      setUp.forEach(sql -> addEvent(index, sql, Result.OK.toResponse(), context));
    }
  }

  private static int requestOf(Unit unit) {
    return unit.steps().stream()
        .mapToInt(step -> step.statement().request())
        .filter(request -> request != WebRequest.NONE)
        .findFirst()
        .orElse(WebRequest.NONE);
  }

  /** The server takes no quoted number for a numeric setting. */
  private static String settingOf(String name, Value value) {
    return !name.startsWith("@") && !value.isNull() && value.text().matches("\\d+")
        ? value.text()
        : value.sql();
  }

  private int session(int unit) {
    List<Integer> follows = units.get(wording.lanes().indexOf(unit)).follows();
    return 1 + (follows.isEmpty() ? wording.lanes().indexOf(unit) : follows.get(0));
  }

  /**
   * Adds the changed responses, the other writes to the same tables, and the bounds of the
   * transactions around all of these.
   */
  private Set<Integer> relevant(Set<Integer> notable) {
    Set<Integer> relevant = new HashSet<>(notable);
    Set<TableName> tables = new HashSet<>();
    notable.forEach(at -> tables.addAll(execution.moves().get(at).step().footprint().writes()));
    Map<Integer, List<Integer>> open = new HashMap<>();
    for (int at = 0; at < execution.moves().size(); at++) {
      Move move = execution.moves().get(at);
      if (move.divergent()
          || move.outcome().writes().stream()
              .anyMatch(change -> tables.contains(change.table().name()))) {
        relevant.add(at);
      }
      List<Integer> transaction = open.computeIfAbsent(move.unit(), unused -> new ArrayList<>());
      transaction.add(at);
      if (relevant.contains(at)) {
        relevant.add(transaction.get(0));
      }
      if (!move.step().leavesOpen()) {
        if (!Collections.disjoint(transaction, relevant)) {
          relevant.add(at);
        }
        transaction.clear();
      }
    }
    return relevant;
  }

  private void addStep(Move move) {
    Step recorded = move.step();
    Result result = move.outcome().result();
    String database = recorded.statement().context().database();
    String recordedSql =
        recorded.call().literals().equals(move.call().literals())
            ? null
            : recorded.bound().shape().render(recorded.call().literals());
    steps.add(
        new Witness.Step(
            wording.lanes().indexOf(move.unit()),
            move.sql(),
            database,
            move.call().level(),
            named(result, move),
            move.divergent() ? named(recorded.outcome().result(), move) : null,
            recordedSql,
            move.call().serverValues().now(),
            generatedKey(move),
            serverMadeColumns(result),
            false,
            recordedEvents.indexOf(recorded),
            Callers.of(recorded).frames()));
    addEvent(
        move.unit(),
        move.sql(),
        result.toResponse(),
        new Context(
            database,
            move.call().level(),
            true,
            true,
            recorded.leavesOpen(),
            wording.unit(move.unit())));
  }

  /** The store numbers an output that has no name, where a reader wants its expression. */
  private static Response named(Result result, Move move) {
    Response response = result.toResponse();
    if (!(response instanceof Response.Rows rows)
        || rows.columns().stream().noneMatch(name -> name.startsWith("#"))) {
      return response;
    }
    List<String> items = ColumnLists.selected(move.sql());
    List<String> names = new ArrayList<>(rows.columns());
    for (int at = 0; items.size() == names.size() && at < names.size(); at++) {
      names.set(at, names.get(at).startsWith("#") ? items.get(at) : names.get(at));
    }
    return new Response.Rows(names, rows.rows());
  }

  private void addEvent(int unit, String sql, Response response, Context context) {
    time += TICK;
    events.add(
        new Event.Statement(session(unit), time, time + 1, sql, List.of(), response, context));
  }

  private static long generatedKey(Move move) {
    for (Outcome outcome : List.of(move.outcome(), move.step().outcome())) {
      for (Change change : outcome.writes()) {
        Column key = change.table().autoIncrementColumn();
        if (change.before() == null
            && key != null
            && (!(outcome.result() instanceof Result.Count count) || count.generatedKey() != 0)) {
          return outcome.result() instanceof Result.Count count
              ? count.generatedKey()
              : change.row().values()[key.position()].toLong();
        }
      }
    }
    return 0;
  }

  private static List<Integer> serverMadeColumns(Result result) {
    if (!(result instanceof Result.Rows rows)) {
      return List.of();
    }
    return IntStream.range(0, rows.outputs().size())
        .filter(column -> rows.rows().stream().anyMatch(row -> row[column] instanceof ServerMade))
        .boxed()
        .toList();
  }
}
