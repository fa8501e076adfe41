package dev.augur.agent.activity;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The application's own work outside any request: one thread's, or one task's of a pool. It may be
 * an endless loop, so it is no unit. It only keeps apart what shares the pool's connections.
 */
public final class Background implements Purpose {
  private static final AtomicLong COUNT = new AtomicLong();

  private final long number = COUNT.incrementAndGet();

  Background() {}

  public String id() {
    return Request.PROCESS + "-" + number;
  }
}
