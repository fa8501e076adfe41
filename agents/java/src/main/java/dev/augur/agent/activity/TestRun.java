package dev.augur.agent.activity;

import dev.augur.agent.support.Exit;
import java.util.concurrent.atomic.AtomicInteger;

/** How far JUnit has come. Tests may run in parallel, and the application on other threads. */
public final class TestRun {
  /** A test, with the set-up before it. Two runs of one method are different tests. */
  public record Test(int number, String name) {}

  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final AtomicInteger BODIES = new AtomicInteger();
  private static final ThreadLocal<Boolean> AROUND_BODY = ThreadLocal.withInitial(() -> false);
  private static final AtomicInteger RUNNERS = new AtomicInteger();
  private static volatile Test latest = new Test(0, "");

  private TestRun() {}

  /** JUnit takes a thread, and whatever that does outside a test's body is set-up. */
  public static Exit enterRunner() {
    RUNNERS.incrementAndGet();
    Exit restore = aroundBody(true);
    return threw -> {
      RUNNERS.decrementAndGet();
      restore.run(threw);
    };
  }

  public static Exit enterTest(String name) {
    latest = new Test(COUNT.incrementAndGet(), name);
    return enterRunner();
  }

  public static Exit enterBody() {
    BODIES.incrementAndGet();
    Exit restore = aroundBody(false);
    return threw -> {
      BODIES.decrementAndGet();
      restore.run(threw);
      Activity.current().testCalls();
    };
  }

  private static Exit aroundBody(boolean value) {
    boolean before = AROUND_BODY.get();
    AROUND_BODY.set(value);
    return threw -> AROUND_BODY.set(before);
  }

  /** Number 0 until the first test. */
  public static Test latest() {
    return latest;
  }

  static boolean isSettingUp() {
    return RUNNERS.get() > 0 && (BODIES.get() == 0 || AROUND_BODY.get());
  }
}
