package dev.augur.trace.file;

import dev.augur.trace.Database;
import dev.augur.trace.Event;
import dev.augur.trace.InputException;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins the traces of several recorders that stood in front of one server.
 *
 * <p>The server's clock is the one that all recorders saw, so it aligns theirs. The starting state
 * is that of the trace with the earliest event: its snapshot is the one known to precede all
 * events.
 */
public final class Merge {
  /** A trace, and what error messages call it. */
  public record Part(String name, Trace trace) {
    private long start() {
      return trace.events().isEmpty()
          ? Long.MAX_VALUE
          : trace.events().get(0).time() + trace.server().clockOffset();
    }
  }

  private Merge() {}

  public static Trace of(List<Part> given) {
    List<Part> parts = given.stream().sorted(Comparator.comparingLong(Part::start)).toList();
    Server server = parts.get(0).trace().server();
    Map<String, Database> databases = new LinkedHashMap<>();
    List<Event> events = new ArrayList<>();
    List<WebRequest> requests = new ArrayList<>();
    List<Map<Integer, Integer>> requestIds = requestIds(parts);
    int sessionsBefore = 0;
    for (int index = 0; index < parts.size(); index++) {
      Trace trace = parts.get(index).trace();
      for (Part earlier : parts.subList(0, index)) {
        checkCompatible(earlier, parts.get(index));
      }
      trace.databases().forEach(database -> databases.putIfAbsent(database.name(), database));
      long shift = trace.server().clockOffset() - server.clockOffset();
      Map<Integer, Integer> numbers = new HashMap<>();
      Map<Integer, Integer> ids = requestIds.get(index);
      for (WebRequest request : trace.requests()) {
        requests.add(moved(request, ids.getOrDefault(request.id(), WebRequest.NONE), shift));
      }
      for (Event event : trace.events()) {
        numbers.putIfAbsent(event.session(), sessionsBefore + numbers.size() + 1);
        events.add(moved(event, numbers.getOrDefault(event.session(), 0), shift, ids));
      }
      sessionsBefore += numbers.size();
    }
    // The sort is stable, so a session's events with equal times keep their order.
    events.sort(Comparator.comparingLong(Event::time));
    boolean finished = parts.stream().allMatch(part -> part.trace().finished());
    return new Trace(server, List.copyOf(databases.values()), events, requests, finished);
  }

  private static void checkCompatible(Part earlier, Part later) {
    String names = earlier.name() + " and " + later.name();
    Trace first = earlier.trace();
    Trace second = later.trace();
    if (!first.server().version().equals(second.server().version())) {
      throw new InputException(names + ": recorded on different servers, whose versions differ");
    }
    if (!first.events().isEmpty() && first.events().equals(second.events())) {
      throw new InputException(names + ": the same recording twice");
    }
  }

  /** For each part, the new id of each request. They rise in the order in which all began. */
  private static List<Map<Integer, Integer>> requestIds(List<Part> parts) {
    record Beginning(long time, int part, int id) {}
    List<Beginning> beginnings = new ArrayList<>();
    List<Map<Integer, Integer>> ids = new ArrayList<>();
    for (Part part : parts) {
      long offset = part.trace().server().clockOffset();
      for (WebRequest request : part.trace().requests()) {
        beginnings.add(new Beginning(request.began() + offset, ids.size(), request.id()));
      }
      ids.add(new HashMap<>());
    }
    beginnings.sort(Comparator.comparingLong(Beginning::time));
    int last = WebRequest.NONE;
    for (Beginning beginning : beginnings) {
      ids.get(beginning.part()).put(beginning.id(), ++last);
    }
    return ids;
  }

  private static WebRequest moved(WebRequest request, int id, long shift) {
    return new WebRequest(
        id,
        request.method(),
        request.target(),
        request.route(),
        request.headers(),
        request.body(),
        request.status(),
        request.began() + shift,
        request.ended() + shift,
        request.streamed(),
        request.overlapped());
  }

  private static Event moved(
      Event event, int session, long shift, Map<Integer, Integer> requestIds) {
    long time = event.time() + shift;
    if (event instanceof Event.Statement statement) {
      return new Event.Statement(
          session,
          statement.sent() + shift,
          time,
          statement.sql(),
          statement.parameters(),
          statement.response(),
          statement.context(),
          requestIds.getOrDefault(statement.request(), WebRequest.NONE),
          statement.frames());
    }
    if (event instanceof Event.Open open) {
      return new Event.Open(session, time, open.foundRows(), open.collation());
    }
    if (event instanceof Event.Gap gap) {
      return new Event.Gap(session, time, gap.reason());
    }
    if (event instanceof Event.Ping) {
      return new Event.Ping(session, time);
    }
    return event instanceof Event.Reset
        ? new Event.Reset(session, time)
        : new Event.Close(session, time);
  }
}
