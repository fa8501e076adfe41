package dev.augur.trace;

import java.util.List;

/**
 * Something that happened on one connection. Times are microseconds since 1970, on the recorder's
 * monotonic clock.
 */
public sealed interface Event {
  int session();

  /** When the event ended. */
  long time();

  /**
   * A successful login.
   *
   * @param foundRows whether an UPDATE's count means rows matched ({@code CLIENT_FOUND_ROWS})
   *     rather than rows changed
   * @param collation the connection's collation at login
   */
  record Open(int session, long time, boolean foundRows, String collation) implements Event {}

  /**
   * One statement and its response. A packet of several statements, or a bulk execution, gives one
   * event for each.
   *
   * @param sql with {@code ?} where a prepared statement has parameters
   * @param request the id of the HTTP request that caused it, or {@link WebRequest#NONE}
   * @param frames the application's calls that led to it, innermost first; empty without an agent
   */
  record Statement(
      int session,
      long sent,
      long time,
      String sql,
      List<Cell> parameters,
      Response response,
      Context context,
      int request,
      List<Frame> frames)
      implements Event {
    public Statement {
      parameters = List.copyOf(parameters);
      frames = List.copyOf(frames);
    }

    /** A statement whose request and code are unknown. */
    public Statement(
        int session,
        long sent,
        long time,
        String sql,
        List<Cell> parameters,
        Response response,
        Context context) {
      this(session, sent, time, sql, parameters, response, context, WebRequest.NONE, List.of());
    }

    public Statement withResponse(Response other) {
      return new Statement(session, sent, time, sql, parameters, other, context, request, frames);
    }

    public Statement withRequest(int other) {
      return new Statement(session, sent, time, sql, parameters, response, context, other, frames);
    }
  }

  /** {@code COM_PING}, which pools send between requests. */
  record Ping(int session, long time) implements Event {}

  /** {@code COM_RESET_CONNECTION} or {@code COM_CHANGE_USER}: rolls back and clears the session. */
  record Reset(int session, long time) implements Event {}

  /** The connection ended, which rolls back its open transaction. */
  record Close(int session, long time) implements Event {}

  /** Traffic was relayed but not recorded. */
  record Gap(int session, long time, String reason) implements Event {}
}
