package dev.augur.confirm;

import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.Gist;
import dev.augur.confirm.copy.TableLinks;
import dev.augur.confirm.race.Performance;
import dev.augur.confirm.race.Status;
import dev.augur.confirm.race.Stint;
import dev.augur.trace.Event;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A recorded request that can be sent again, with what it did in the recording.
 *
 * @param points where each of its statements stands, by the index of its event
 * @param written the tables that it wrote, or tried to
 * @param reached the tables that it read or wrote
 * @param writeShapes with the route, they tell requests that run the same code
 */
record Visit(
    WebRequest request,
    Resend action,
    Map<Integer, Stint.Point> points,
    Set<CopiedTable> written,
    Set<CopiedTable> reached,
    Set<String> writeShapes) {
  /** The requests that sent SQL, by id. A stream is left out, since it need never end. */
  static Map<Integer, Visit> all(Trace trace, URI application, TableLinks links) {
    Map<Integer, Visit> visits = new TreeMap<>();
    Map<Integer, Map<String, Integer>> occurrences = new HashMap<>();
    for (int index = 0; index < trace.events().size(); index++) {
      if (trace.events().get(index) instanceof Event.Statement statement) {
        WebRequest request = trace.request(statement.request());
        if (request == null || request.streamed() || request.status() == WebRequest.UNANSWERED) {
          continue;
        }
        Visit visit =
            visits.computeIfAbsent(
                request.id(),
                id ->
                    new Visit(
                        request,
                        new Resend(application, request),
                        new HashMap<>(),
                        new TreeSet<>(),
                        new TreeSet<>(),
                        new TreeSet<>()));
        Gist gist = Gist.of(statement.sql());
        int occurrence =
            occurrences
                .computeIfAbsent(request.id(), id -> new HashMap<>())
                .merge(gist.shape(), 1, Integer::sum);
        visit.points.put(index, new Stint.Point(gist.shape(), occurrence));
        visit.written.addAll(links.written(gist));
        visit.reached.addAll(links.reached(gist));
        if (gist.writes()) {
          visit.writeShapes.add(gist.shape());
        }
      }
    }
    return visits;
  }

  int id() {
    return request.id();
  }

  /**
   * Whether it asks for no change. One that was turned away may still change something next time.
   */
  boolean onlyAsks() {
    return request.method().matches("GET|HEAD|OPTIONS");
  }

  boolean isHarmless() {
    return onlyAsks() && writeShapes.isEmpty();
  }

  boolean getsItsWay(Performance performance) {
    return performance.status().succeeded() && (onlyAsks() || performance.wrote());
  }

  /** Whether a new run is as good as the recorded one, or better. */
  boolean didItsWork(Performance performance) {
    Status recorded = Resend.status(request.status());
    Status now = performance.status();
    return !performance.sent().isEmpty()
        && (now.kind() == recorded.kind()
            || (now.succeeded() && (performance.wrote() || !recorded.succeeded())))
        && (performance.wrote() || writeShapes.isEmpty());
  }
}
