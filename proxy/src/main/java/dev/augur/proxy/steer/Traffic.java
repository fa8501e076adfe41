package dev.augur.proxy.steer;

import dev.augur.trace.Event;

/**
 * Decides when statements and answers pass. It is called on the relay's threads, and never waits.
 */
public interface Traffic {
  /** Whether a statement may go to the server now. If not, {@link Line#resume} asks again. */
  boolean admits(Line line, String sql);

  /** Whether an answer may go to the client now. If not, {@link Line#resume} asks again. */
  boolean delivers(Line line);

  /** A statement has ended on the server. It is spelled as the application spelled it. */
  void ran(Line line, Event.Statement statement);

  /** The server has answered in full, which one packet of several statements does once. */
  void answered(Line line);

  void closed(Line line);

  /** The server refused the application's login a database, in these words. */
  void denied(String message);

  /** The application cannot work in the scratch databases, for a reason that the user can mend. */
  void obstacle(String reason);
}
