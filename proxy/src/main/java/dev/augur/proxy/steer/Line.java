package dev.augur.proxy.steer;

/** One connection of the application. Its methods may be called from any thread. */
public interface Line {
  /** What {@code CONNECTION_ID()} gives on it. */
  long serverThread();

  /** Offers what is held to {@link Traffic} again. */
  void resume();

  /** Sends a ROLLBACK whose answer the client never sees. {@link Traffic} hears of it as usual. */
  void rollBack();

  void close();
}
