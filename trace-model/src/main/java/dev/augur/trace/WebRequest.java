package dev.augur.trace;

import java.util.List;

/**
 * An HTTP request that the recorder passed to the application. Its target, headers and body may
 * hold secrets, so reports show only its route.
 *
 * @param id what its statements carry; from 1
 * @param target the path and query, as sent
 * @param route a name without keys or tokens, such as {@code POST /orders/{id}}
 * @param headers in the order sent, without those that describe the connection or frame the body
 * @param body without chunking, but still in its {@code Content-Encoding}
 * @param status the application's, or {@link #UNANSWERED}
 * @param began when it was let in, on the events' clock
 * @param ended when its response ended, or became a stream
 * @param streamed whether the answer was an upgrade or an event stream, which need never end
 * @param overlapped whether another request ran meanwhile, which makes it less certain whose each
 *     statement is
 */
public record WebRequest(
    int id,
    String method,
    String target,
    String route,
    List<Header> headers,
    Cell.Bytes body,
    int status,
    long began,
    long ended,
    boolean streamed,
    boolean overlapped) {
  /** In place of an id, for a statement that belongs to no request. */
  public static final int NONE = 0;

  /** In place of a status, if the application gave none. */
  public static final int UNANSWERED = 0;

  /** One header line. */
  public record Header(String name, String value) {}

  public WebRequest {
    headers = List.copyOf(headers);
  }

  /** Leaves the secrets out. */
  @Override
  public String toString() {
    return route + " (request " + id + ")";
  }
}
