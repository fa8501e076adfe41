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
  private final Background thread = new Background();
  private @Nullable Background task;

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
  Exit runTask(@Nullable Purpose submitter) {
    starter = null;
    Background before = task;
    task = submitter instanceof Background job ? job : new Background();
    Exit restore = assume(submitter instanceof Request ? submitter : null);
    return threw -> {
      restore.run(threw);
      task = before;
    };
  }

  /** What a task that this thread submits now is part of. A dispatcher's thread starts new ones. */
  @Nullable Purpose bequest() {
    Request request = request();
    if (request == null) {
      return task;
    }
    // A task that submits itself for ever is a worker, once its request is over.
    return request.isOpen() ? request : null;
  }

  private Background background() {
    return task == null ? thread : task;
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
      return background();
    }
    CallStack stack = CallStack.current();
    CallStack.Entrance entrance = stack.entrance();
    if (entrance == null) {
      return stack.holdsTest() ? Purpose.Other.FIXTURE : background();
    }
    if (callFromTest == null) {
      callFromTest = new Request(entrance::method, entrance.runsCode());
    }
    return callFromTest;
  }

  private @Nullable Request request() {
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
