package dev.augur.agent.jdbc;

import static dev.augur.agent.support.Reflection.get;

import dev.augur.agent.activity.Activity;
import dev.augur.agent.activity.Purpose;
import dev.augur.agent.project.CallStack;
import dev.augur.agent.support.Exit;
import dev.augur.agent.support.WeakIdentityMap;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Labels what a driver is about to send, on connections to the proxy and no others. */
public final class Statements {
  private static final @Nullable ProxyAddress PROXY = ProxyAddress.fromEnvironment();
  private static final WeakIdentityMap<Optional<MarkedConnection>> CONNECTIONS =
      new WeakIdentityMap<>();

  /** A driver's methods call each other, and only the outermost is the application's. */
  private static final ThreadLocal<Boolean> EXECUTING = ThreadLocal.withInitial(() -> false);

  private Statements() {}

  /** The text to prepare or run in place of the application's. */
  public static String label(Object connection, String sql) {
    return MarkedConnection.isSending() || !FrameComment.fits(sql) || marked(connection) == null
        ? sql
        : FrameComment.added(sql, CallStack.current());
  }

  /**
   * Sends the markers that must come before a statement, and then lets the listener add its own.
   */
  public static Exit execute(Object statement, BiConsumer<MarkedConnection, Purpose> listener) {
    if (EXECUTING.get() || MarkedConnection.isSending()) {
      return Exit.NOTHING;
    }
    MarkedConnection connection = marked(get(statement, "getConnection"));
    if (connection != null) {
      Purpose purpose = Activity.current().purpose();
      connection.announce(purpose);
      listener.accept(connection, purpose);
    }
    EXECUTING.set(true);
    return threw -> EXECUTING.set(false);
  }

  private static @Nullable MarkedConnection marked(Object connection) {
    Optional<MarkedConnection> known = CONNECTIONS.get(connection);
    if (known == null) {
      String url = (String) get(get(connection, "getMetaData"), "getURL");
      known =
          PROXY != null && PROXY.isReachedBy(url)
              ? Optional.of(new MarkedConnection(connection, url))
              : Optional.empty();
      CONNECTIONS.put(connection, known);
    }
    return known.orElse(null);
  }
}
