package dev.augur.proxy.http;

import dev.augur.trace.WebRequest;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the front hands to the recorder: when each request ran, and the requests that have ended. It
 * counts the bodies' bytes from their arrival until they are written, which bounds the heap.
 */
public final class Turnstile {
  private final NavigableMap<Long, Turn> byBeginning = new TreeMap<>();
  private final Queue<WebRequest> unwritten = new ConcurrentLinkedQueue<>();
  private final AtomicLong held = new AtomicLong();
  private final long capacity;
  private int count;
  private volatile boolean keeping = true;

  /** Holds at most {@code capacity} bytes of bodies at once. */
  public Turnstile(long capacity) {
    this.capacity = capacity;
  }

  /** The request that was let in last of those that were open at that time. */
  public synchronized @Nullable Turn openAt(long time) {
    Map.Entry<Long, Turn> latest = byBeginning.floorEntry(time);
    Turn turn = latest == null ? null : latest.getValue();
    while (turn != null && !turn.isOpenAt(time)) {
      turn = turn.beneath();
    }
    return turn;
  }

  public synchronized int count() {
    return count;
  }

  /** Hands over the requests that have ended since the last call. */
  public void drain(Consumer<WebRequest> writer) {
    for (WebRequest request = unwritten.poll(); request != null; request = unwritten.poll()) {
      writer.accept(request);
      release(request.body().bytes().length);
    }
  }

  /** Nobody will write requests any more, and the front is to go on without. */
  public void stopKeeping() {
    keeping = false;
    drain(lost -> {});
  }

  synchronized Turn begin(boolean safe, long time) {
    Turn turn = new Turn(++count, safe, time, openAt(time));
    byBeginning.put(time, turn);
    return turn;
  }

  /** Takes over the bytes that were reserved for the body. */
  void ended(WebRequest request) {
    unwritten.add(request);
    if (!keeping) {
      drain(lost -> {});
    }
  }

  int bodyLimit() {
    return (int) Math.min(FrontOptions.BODY_LIMIT, capacity);
  }

  boolean reserve(int bytes) {
    if (held.addAndGet(bytes) <= capacity) {
      return true;
    }
    release(bytes);
    return false;
  }

  void release(int bytes) {
    held.addAndGet(-bytes);
  }
}
