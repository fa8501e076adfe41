package dev.augur.agent.activity;

import dev.augur.agent.project.CallStack;
import dev.augur.agent.support.Exit;
import org.jspecify.annotations.Nullable;

/** What one thread is doing. */
public final class Activity {
  private static final ThreadLocal<Activity> OF_THREAD =
      new InheritableThreadLocal<>() {
        @Override
        protected Activity initialValue() {
          return new Activity(null);
        }

        @Override
        protected Activity childValue(Activity parent) {
          return new Activity(parent.request());
        }
      };

  /** The request that started this thread, which may live on to serve others. */
  private @Nullable Request starter;

  private @Nullable Purpose given;
  private @Nullable Request callFromTest;
  private boolean ranTestCode;

  private Activity(@Nullable Request starter) {
    this.starter = starter;
  }

  public static Activity current() {
    return OF_THREAD.get();
  }

  /** Gives the thread's SQL a purpose, until the result is run. */
  public Exit assume(@Nullable Purpose purpose) {
    Purpose before = given;
    given = purpose;
    return threw -> given = before;
  }

  /** A pool's thread serves its task, and not the request that happened to start it. */
  Exit runTask(@Nullable Request submitter) {
    starter = null;
    return assume(submitter);
  }

  boolean isServing() {
    return given instanceof Request;
  }

  public Purpose purpose() {
    if (given != null) {
      return given;
    }
    if (TestRun.isSettingUp()) {
      return Purpose.Other.FIXTURE;
    }
    if (starter != null && starter.isOpen()) {
      return starter;
    }
    if (!ranTestCode) {
      return Purpose.Other.BACKGROUND;
    }
    CallStack stack = CallStack.current();
    CallStack.Entrance entrance = stack.entrance();
    if (entrance == null) {
      return stack.holdsTest() ? Purpose.Other.FIXTURE : Purpose.Other.BACKGROUND;
    }
    if (callFromTest == null) {
      callFromTest = new Request(entrance::method, entrance.runsCode());
    }
    return callFromTest;
  }

  @Nullable Request request() {
    return purpose() instanceof Request request ? request : null;
  }

  /**
   * A test is about to call something. So its last call into the application has returned, unless
   * that has called back into a stub or a listener of the test's.
   */
  public void testCalls() {
    ranTestCode = true;
    if (callFromTest != null && CallStack.current().entrance() == null) {
      callFromTest.close();
      callFromTest = null;
    }
  }
}
