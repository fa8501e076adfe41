package dev.augur.agent.weave;

import static dev.augur.agent.support.Reflection.get;

import dev.augur.agent.activity.Activity;
import dev.augur.agent.activity.Tasks;
import dev.augur.agent.jdbc.Statements;
import dev.augur.agent.spring.FailedCommit;
import dev.augur.agent.support.ApplicationFailure;
import dev.augur.agent.support.Exit;
import dev.augur.agent.support.Trouble;
import org.jspecify.annotations.Nullable;

/** What woven code calls. No failure of the agent's own gets past it. */
public final class Hooks {
  private static final Hook[] ALL = Hook.values();

  private Hooks() {}

  public static Object enter(int hook, Object self, @Nullable Object argument) throws Throwable {
    try {
      return ALL[hook].enter(self, argument);
    } catch (FailedCommit refused) {
      throw refused.getCause();
    } catch (RuntimeException | LinkageError failure) {
      report(failure);
      return Exit.NOTHING;
    }
  }

  public static void exit(Object entered, boolean threw) {
    try {
      ((Exit) entered).run(threw);
    } catch (RuntimeException | LinkageError failure) {
      report(failure);
    }
  }

  /** {@code self} is a connection if the text is prepared, and otherwise a statement. */
  public static @Nullable String label(Object self, @Nullable String sql, boolean prepared) {
    try {
      return sql == null
          ? null
          : Statements.label(prepared ? self : get(self, "getConnection"), sql);
    } catch (RuntimeException | LinkageError failure) {
      report(failure);
      return sql;
    }
  }

  public static void testCalls() {
    try {
      Activity.current().testCalls();
    } catch (RuntimeException | LinkageError failure) {
      report(failure);
    }
  }

  public static void run(Runnable task) {
    Exit exit = Tasks.enter(task);
    try {
      task.run();
    } finally {
      exit.run(false);
    }
  }

  private static void report(Throwable failure) {
    // A closed statement or a lost connection fails the application's own call next.
    if (!(failure instanceof ApplicationFailure)) {
      Trouble.report("failed: " + failure);
    }
  }
}
