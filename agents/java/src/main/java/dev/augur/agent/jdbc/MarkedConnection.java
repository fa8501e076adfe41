package dev.augur.agent.jdbc;

import static dev.augur.agent.support.Reflection.call;
import static dev.augur.agent.support.Reflection.get;

import dev.augur.agent.activity.Background;
import dev.augur.agent.activity.Purpose;
import dev.augur.agent.activity.Request;
import dev.augur.agent.activity.TestRun;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A connection to the proxy, and what its markers have said so far. A request is named by a marker
 * and not in each statement, since a prepared statement may outlive it.
 */
public final class MarkedConnection {
  /** A test's marker holds for all connections to one database. */
  private static final Map<String, TestRun.Test> TESTS = new ConcurrentHashMap<>();

  private static final ThreadLocal<Boolean> SENDING = ThreadLocal.withInitial(() -> false);

  private final WeakReference<Object> connection;
  private final String url;
  private volatile @Nullable Purpose said;

  MarkedConnection(Object connection, String url) {
    this.connection = new WeakReference<>(connection);
    this.url = url;
  }

  /** Whether the statement that this thread is sending is a marker. */
  static boolean isSending() {
    return SENDING.get();
  }

  void announce(Purpose purpose) {
    TestRun.Test test = TestRun.latest();
    boolean newTest = test.number() > 0 && !test.equals(TESTS.put(url, test));
    if (newTest) {
      mark("test " + test.name());
      mark("application");
    }
    if (newTest || purpose != said) {
      said = purpose;
      if (purpose instanceof Request request) {
        send(comment("request " + request.name()) + " /*request_id='" + request.id() + "'*/");
      } else {
        mark(purpose instanceof Background work ? "end " + work.id() : "fixture");
      }
    }
  }

  public void mark(String marker) {
    send(comment(marker));
  }

  public boolean autocommits() {
    Object open = connection.get();
    return open == null || (Boolean) get(open, "getAutoCommit");
  }

  /** A name must neither end the comment, nor look like a parameter to the driver. */
  private static String comment(String marker) {
    return "/* augur:" + marker.replaceAll("[^\\p{L}\\p{N} /{}.#:_()\\[\\]-]", "_") + " */";
  }

  private void send(String comments) {
    Object open = connection.get();
    if (open == null) {
      return;
    }
    SENDING.set(true);
    try {
      Object statement = get(open, "createStatement");
      try {
        call(statement, "execute", "DO 0 " + comments);
      } finally {
        call(statement, "close");
      }
    } finally {
      SENDING.set(false);
    }
  }
}
