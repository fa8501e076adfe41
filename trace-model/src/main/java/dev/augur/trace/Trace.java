package dev.augur.trace;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One recorded run: the server, what it held at the start, and what each session did.
 *
 * @param events in the order in which they ended; each session's own are in the order it sent them
 * @param requests what the HTTP front saw, by rising id, which is the order in which they began.
 *     Every request that a statement names is here
 * @param finished false when the recorder stopped before it could close the file
 */
public record Trace(
    Server server,
    List<Database> databases,
    List<Event> events,
    List<WebRequest> requests,
    boolean finished) {
  public Trace {
    databases = List.copyOf(databases);
    events = List.copyOf(events);
    requests = requests.stream().sorted(Comparator.comparingInt(WebRequest::id)).toList();
  }

  /** A run that was recorded without the HTTP front. */
  public Trace(Server server, List<Database> databases, List<Event> events, boolean finished) {
    this(server, databases, events, List.of(), finished);
  }

  /** The request with this id, or null for {@link WebRequest#NONE}. */
  public @Nullable WebRequest request(int id) {
    int low = 0;
    int high = requests.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (requests.get(middle).id() < id) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < requests.size() && requests.get(low).id() == id ? requests.get(low) : null;
  }
}
