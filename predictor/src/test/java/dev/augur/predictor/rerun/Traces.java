package dev.augur.predictor.rerun;

import dev.augur.trace.Cell;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Changes traces in the ways that a real recording differs from a scenario's. */
final class Traces {
  static final String ACCOUNTS =
      """
      CREATE TABLE account (id INT PRIMARY KEY, balance INT NOT NULL);
      CREATE TABLE note (id INT AUTO_INCREMENT PRIMARY KEY, text VARCHAR(40));
      INSERT INTO account VALUES (1, 100), (2, 250), (3, 40)""";

  private Traces() {}

  static Response rows(String... cells) {
    return new Response.Rows(
        List.of("a"), List.of(Stream.of(cells).<Cell>map(Cell.Text::new).toList()));
  }

  static List<Step.Fidelity> fidelities(RecordedRun recording) {
    return recording.steps().stream().map(Step::fidelity).toList();
  }

  static List<String> notModelled(RecordedRun recording) {
    return recording.steps().stream()
        .filter(step -> !step.isModelled())
        .map(step -> step.statement().sql() + ": " + step.reason())
        .toList();
  }

  /**
   * Stretches each statement around the moment at which it ran, by up to the given time but not
   * past the middle of the pauses on its connection, and orders the events by their new ends.
   */
  static Trace blurred(Trace trace, Random random, int micros) {
    Timeline timeline = new Timeline(trace.events());
    List<Event> events = new ArrayList<>();
    for (int id = 0; id < timeline.size(); id++) {
      if (timeline.event(id) instanceof Event.Statement old) {
        int previous = timeline.previous(id);
        int next = timeline.next(id);
        long earliest = (timeline.end(previous) + old.sent()) / 2;
        long latest =
            next == Timeline.NONE ? Long.MAX_VALUE : (old.time() + timeline.start(next)) / 2;
        events.add(
            timed(
                old,
                Math.max(earliest + 1, old.sent() - random.nextInt(micros)),
                Math.min(latest, old.time() + random.nextInt(micros))));
      } else {
        events.add(timeline.event(id));
      }
    }
    return sorted(trace, events);
  }

  /** Makes the response to the first statement with this text come later. */
  static Trace delayed(Trace trace, String sql, long micros) {
    return stretched(trace, sql, 0, micros);
  }

  /** Makes the first statement with this text start earlier and end later. */
  static Trace stretched(Trace trace, String sql, long before, long after) {
    List<Event> events = new ArrayList<>(trace.events());
    int at = 0;
    while (!(events.get(at) instanceof Event.Statement statement && statement.sql().equals(sql))) {
      at++;
    }
    Event.Statement old = (Event.Statement) events.get(at);
    events.set(at, timed(old, old.sent() - before, old.time() + after));
    return sorted(trace, events);
  }

  static Trace withResponse(Trace trace, String sql, Response response) {
    List<Event> events = new ArrayList<>(trace.events());
    events.replaceAll(
        event ->
            event instanceof Event.Statement old && old.sql().equals(sql)
                ? new Event.Statement(
                    old.session(), old.sent(), old.time(), sql, List.of(), response, old.context())
                : event);
    return sorted(trace, events);
  }

  private static Event timed(Event.Statement old, long sent, long time) {
    return new Event.Statement(
        old.session(), sent, time, old.sql(), old.parameters(), old.response(), old.context());
  }

  private static Trace sorted(Trace trace, List<Event> events) {
    events.sort(Comparator.comparingLong(Event::time));
    return new Trace(trace.server(), trace.databases(), events, true);
  }
}
