package dev.augur.agent.spring;

import static dev.augur.agent.support.Reflection.call;
import static dev.augur.agent.support.Reflection.get;

import dev.augur.agent.activity.Activity;
import dev.augur.agent.activity.Purpose;
import dev.augur.agent.activity.Request;
import dev.augur.agent.jdbc.MarkedConnection;
import dev.augur.agent.support.ApplicationFailure;
import dev.augur.agent.support.Exit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The transaction that Spring keeps around a test. The application's own join it, so their bounds
 * never reach the server, and an ORM keeps its writes and answers reads from memory.
 */
public final class TestTransaction {
  private static final ThreadLocal<@Nullable TestTransaction> OF_THREAD = new ThreadLocal<>();

  private final Sessions sessions;

  /** The transactions that have begun inside it, outermost first. */
  private final List<TransactionTerms> nested = new ArrayList<>();

  private @Nullable MarkedConnection connection;
  private @Nullable Request request;
  private boolean beginMarked;

  private TestTransaction(Sessions sessions) {
    this.sessions = sessions;
  }

  public static Exit start(Object springContext) {
    Sessions sessions = new Sessions(springContext.getClass().getClassLoader());
    return threw -> OF_THREAD.set(threw ? null : new TestTransaction(sessions));
  }

  public static Exit end() {
    OF_THREAD.remove();
    return Exit.NOTHING;
  }

  /** The application asks for a transaction. */
  public static Exit begin(@Nullable Object springDefinition) {
    TestTransaction test = OF_THREAD.get();
    if (test == null) {
      return Exit.NOTHING;
    }
    test.startAfresh();
    TransactionTerms definition = TransactionTerms.of(springDefinition);
    return threw -> {
      if (!threw) {
        test.nested.add(definition);
      }
    };
  }

  /** The application ends the transaction that it began last. */
  public static Exit complete(Object status, boolean commits) {
    TestTransaction test = OF_THREAD.get();
    if (test == null || test.nested.isEmpty()) {
      return Exit.NOTHING;
    }
    int last = test.nested.size() - 1;
    if (test.applicationTransaction() == last) {
      test.finish(commits && !(Boolean) get(status, "isLocalRollbackOnly"), status);
    }
    return threw -> test.nested.remove(last);
  }

  /** A session is about to be used, perhaps outside any transaction of the application's. */
  public static Exit useSession() {
    TestTransaction test = OF_THREAD.get();
    if (test != null) {
      test.startAfresh();
    }
    return Exit.NOTHING;
  }

  /** Marks the test's transaction, and the application's inside it, when they first send SQL. */
  public static void beforeStatement(MarkedConnection sender, Purpose purpose) {
    TestTransaction test = OF_THREAD.get();
    if (test == null || test.nested.stream().anyMatch(TransactionTerms::suspends)) {
      return;
    }
    if (test.connection == null && !sender.autocommits()) {
      test.connection = sender;
      sender.mark("sandbox");
    }
    int transaction = test.applicationTransaction();
    if (sender == test.connection
        && transaction >= 0
        && !test.beginMarked
        && purpose != Purpose.Other.FIXTURE) {
      test.beginMarked = true;
      sender.mark(("begin " + test.nested.get(transaction).isolation()).strip());
    }
  }

  /** The place in {@link #nested} of what would be a real transaction in production, or -1. */
  private int applicationTransaction() {
    for (int at = 0; at < nested.size() && !nested.get(at).suspends(); at++) {
      if (nested.get(at).wouldBegin()) {
        return at;
      }
    }
    return -1;
  }

  /** In production a request finds nothing in its sessions. */
  private void startAfresh() {
    Activity activity = Activity.current();
    if (nested.isEmpty()
        && activity.purpose() instanceof Request current
        && current != request
        && current.runsCode()) {
      request = current;
      Exit restore = activity.assume(Purpose.Other.FIXTURE);
      try {
        sessions.flush();
        sessions.forgetEntities();
        sessions.forgetQueries();
      } finally {
        restore.run(false);
      }
    }
  }

  /** A write that the server refuses fails the commit, as it would in production. */
  private void finish(boolean commits, Object status) {
    boolean committed = false;
    try {
      // What a test saves for itself waits, as it does without the agent, until a request begins.
      if (commits
          && !nested.get(nested.size() - 1).readOnly()
          && !(Boolean) get(status, "isRollbackOnly")
          && Activity.current().purpose() != Purpose.Other.FIXTURE) {
        // Through the status, Spring translates the ORM's exceptions as a commit does.
        call(status, "flush");
        sessions.flush();
      }
      committed = commits;
      sessions.forgetQueries();
    } catch (ApplicationFailure refused) {
      nested.remove(nested.size() - 1);
      throw new FailedCommit(refused);
    } finally {
      if (beginMarked && connection != null) {
        beginMarked = false;
        connection.mark(committed ? "commit" : "rollback");
      }
    }
  }
}
