package dev.augur.proxy.http;

import org.jspecify.annotations.Nullable;

/** The time for which one request was in the application. The front writes it; others read it. */
public final class Turn {
  private static final long NOT_YET = Long.MAX_VALUE;

  private final int id;
  private final boolean safe;
  private final long began;
  private final @Nullable Turn beneath;
  private volatile long ended = NOT_YET;
  private volatile long closed = NOT_YET;
  private volatile boolean overtaken;

  Turn(int id, boolean safe, long began, @Nullable Turn beneath) {
    this.id = id;
    this.safe = safe;
    this.began = began;
    this.beneath = beneath;
  }

  public int id() {
    return id;
  }

  /** Whether its method, such as GET, promises to change nothing. */
  public boolean isSafe() {
    return safe;
  }

  /** Whether it took so long that the next request was let in beside it. */
  public boolean wasOvertaken() {
    return overtaken;
  }

  /** Whether the application had the request at that time, and had not yet answered it. */
  public boolean isOpenAt(long time) {
    return began <= time && time <= ended;
  }

  /**
   * Whether the application had answered, but still held the connection, as it does to clean up.
   */
  public boolean isClosingAt(long time) {
    return ended < time && time <= closed;
  }

  public long ended() {
    return ended;
  }

  long began() {
    return began;
  }

  boolean hasEnded() {
    return ended != NOT_YET;
  }

  /** The newest request that was still open when this one began. */
  @Nullable Turn beneath() {
    return beneath;
  }

  void end(long time) {
    ended = time;
  }

  void close(long time) {
    closed = time;
  }

  void overtake() {
    overtaken = true;
  }
}
