package dev.augur.proxy.http;

import dev.augur.proxy.relay.Clock;
import io.netty.channel.EventLoop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one request in at a time, so that the SQL in between is that request's.
 *
 * <p>A long poll, or a request that calls its own application, waits for another request. Neither
 * can be told from a slow one, so a request that has gone quiet, or has taken very long, is
 * overtaken. All times are microseconds.
 */
final class Gate {
  /** How long a request may keep others waiting without any SQL. */
  private static final long SILENCE = 1_000_000;

  /** The same for a safe route that was overtaken before, since long polls come again and again. */
  private static final long KNOWN_POLL_SILENCE = 100_000;

  /** How long it may keep them waiting whatever the SQL, which may be a worker's. */
  private static final long LONGEST_HOLD = 4_000_000;

  /** SQL that trails a response must pause this long before the next request is let in. */
  private static final long SETTLED = 3_000;

  private static final long LONGEST_SETTLING = 50_000;
  private static final int MOST_KNOWN_POLLS = 256;

  private final EventLoop loop;
  private final Clock clock;
  private final LongSupplier lastSql;
  private final Deque<Passage> waiting = new ArrayDeque<>();
  private final Set<String> knownPolls = new HashSet<>();
  private @Nullable Passage holder;
  private @Nullable Future<?> timer;
  private long admitted;
  private long released;
  private boolean settling;

  Gate(EventLoop loop, Clock clock, LongSupplier lastSql) {
    this.loop = loop;
    this.clock = clock;
    this.lastSql = lastSql;
  }

  void enter(Passage passage) {
    waiting.add(passage);
    advance();
  }

  /** Does nothing for a request that was overtaken. */
  void leave(Passage passage) {
    if (holder == passage) {
      holder = null;
      released = clock.now();
      settling = lastSql.getAsLong() > admitted;
      advance();
    }
  }

  private void advance() {
    if (timer != null) {
      timer.cancel(false);
      timer = null;
    }
    if (waiting.isEmpty() || loop.isShuttingDown()) {
      return;
    }
    long delay = opensAt() - clock.now();
    if (delay > 0) {
      timer = loop.schedule(this::advance, delay, TimeUnit.MICROSECONDS);
      return;
    }
    if (holder != null) {
      holder.overtake();
      if (holder.request().isSafe() && knownPolls.size() < MOST_KNOWN_POLLS) {
        knownPolls.add(holder.request().route());
      }
    }
    Passage next = waiting.remove();
    holder = next;
    admitted = clock.now();
    loop.execute(next::begin);
    advance();
  }

  private long opensAt() {
    long sql = lastSql.getAsLong();
    if (holder == null) {
      return settling
          ? Math.min(Math.max(sql, released) + SETTLED, released + LONGEST_SETTLING)
          : 0;
    }
    boolean poll = knownPolls.contains(holder.request().route());
    return Math.min(
        Math.max(sql, admitted) + (poll ? KNOWN_POLL_SILENCE : SILENCE),
        admitted + (poll ? SILENCE : LONGEST_HOLD));
  }
}
