package dev.augur.junit;

import dev.augur.api.Races;
import dev.augur.api.Recording;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One recording for all the test classes that name the same database. It is analysed once, after
 * the last test, and a race fails the run.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final RecordedSuite SUITE = RecordedSuite.of(url, "root", password);
 * // The application connects to SUITE.jdbcUrl().
 * }</pre>
 */
public final class RecordedSuite
    implements BeforeTestExecutionCallback, AfterTestExecutionCallback {
  private static final Map<String, RecordedSuite> BY_URL = new ConcurrentHashMap<>();

  private final String url;
  private final String user;
  private final String password;
  private volatile Consumer<Races> judge = Races::assertNone;
  private @Nullable Recording recording;

  private RecordedSuite(String url, String user, String password) {
    this.url = url;
    this.user = user;
    this.password = password;
  }

  /** The same object for the same URL, so that a cached Spring context keeps a working port. */
  public static RecordedSuite of(String jdbcUrl, String user, String password) {
    return BY_URL.computeIfAbsent(jdbcUrl, url -> new RecordedSuite(url, user, password));
  }

  /** Replaces {@link Races#assertNone} at the end, as to apply a baseline or write a report. */
  public RecordedSuite judgedBy(Consumer<Races> otherJudge) {
    judge = otherJudge;
    return this;
  }

  /** The URL that was given, through the proxy. The first call starts the recording. */
  public synchronized String jdbcUrl() {
    if (recording == null) {
      recording = Recording.start(url, user, password);
      mark("setup");
    }
    return recording.jdbcUrl();
  }

  @Override
  @SuppressWarnings("deprecation") // JUnit 6 renames the method, and JUnit 5 has only this one.
  public void beforeTestExecution(ExtensionContext context) {
    context
        .getRoot()
        .getStore(ExtensionContext.Namespace.create(RecordedSuite.class))
        .getOrComputeIfAbsent(this, unused -> new Ending());
    mark("test");
  }

  @Override
  public void afterTestExecution(ExtensionContext context) {
    mark("setup");
  }

  /** On a connection of its own, since a marker holds for all connections to its database. */
  private void mark(String marker) {
    try (Connection connection = DriverManager.getConnection(jdbcUrl(), user, password);
        Statement statement = connection.createStatement()) {
      statement.execute("DO 0 /* augur:" + marker + " */");
    } catch (SQLException failure) {
      throw new IllegalStateException("cannot mark the test: " + failure.getMessage(), failure);
    }
  }

  private synchronized void judge() {
    try (Recording ended = recording) {
      recording = null;
      if (ended != null) {
        judge.accept(ended.predict());
      }
    }
  }

  /** JUnit closes the first kind up to 5.12, and the second from 5.13. */
  @SuppressWarnings("deprecation")
  private final class Ending implements ExtensionContext.Store.CloseableResource, AutoCloseable {
    @Override
    public void close() {
      judge();
    }
  }
}
