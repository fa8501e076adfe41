package dev.augur.agent.activity;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A servlet request, or one call from a test into the application. */
public final class Request implements Purpose {
  /** Forked test processes share one recording. */
  static final String PROCESS =
      Long.toString(ProcessHandle.current().pid(), 36) + Long.toString(System.nanoTime(), 36);

  private static final AtomicLong COUNT = new AtomicLong();

  private final String id = PROCESS + "-" + COUNT.incrementAndGet();
  private final Supplier<String> namer;
  private final boolean runsCode;
  private @Nullable String name;
  private volatile boolean open = true;

  /** The name is asked for late, since a framework finds a request's route only after it began. */
  Request(Supplier<String> namer, boolean runsCode) {
    this.namer = namer;
    this.runsCode = runsCode;
  }

  public String id() {
    return id;
  }

  public synchronized String name() {
    if (name == null) {
      name = namer.get();
    }
    return name;
  }

  /** False for a test's direct call of a repository or mapper. */
  public boolean runsCode() {
    return runsCode;
  }

  boolean isOpen() {
    return open;
  }

  void close() {
    open = false;
  }
}
