package dev.augur.junit;

import dev.augur.cli.text.JdbcUrl;
import dev.augur.confirm.race.Action;
import dev.augur.confirm.race.Arena;
import dev.augur.confirm.race.Contest;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import dev.augur.proxy.RecorderOptions;
import dev.augur.proxy.Upstream;
import dev.augur.trace.InputException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * A copy of a database in which a test races its own code. The real database is only read.
 *
 * <pre>{@code
 * try (ScratchDatabase database = ScratchDatabase.copyOf(url, "root", password)) {
 *   Bank bank = new Bank(database.jdbcUrl());
 *   database.assertNoRace(() -> bank.withdraw(1, 30), () -> bank.withdraw(1, 50));
 * }
 * }</pre>
 */
public final class ScratchDatabase implements AutoCloseable {
  private final Arena arena;
  private final String jdbcUrl;
  private final List<Class<? extends Exception>> expected;

  private ScratchDatabase(Arena arena, String jdbcUrl, List<Class<? extends Exception>> expected) {
    this.arena = arena;
    this.jdbcUrl = jdbcUrl;
    this.expected = expected;
  }

  /**
   * Copies the URL's database, and listens on a free loopback port. The copy is dropped by {@link
   * #close}, or else when the JVM ends.
   *
   * @throws InputException if the server cannot be reached, or the login lacks a privilege
   */
  public static ScratchDatabase copyOf(String jdbcUrl, String user, String password) {
    JdbcUrl url = JdbcUrl.parse(jdbcUrl);
    Arena arena =
        Arena.copyOf(
            new Upstream(url.host(), url.port(), user, password, null, false),
            List.of(url.database()));
    InetSocketAddress address =
        arena.listen(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            RecorderOptions.Certificate.GENERATED);
    return new ScratchDatabase(arena, url.through(address), List.of());
  }

  /** The URL that was given, leading into the copy. */
  public String jdbcUrl() {
    return jdbcUrl;
  }

  /**
   * The same copy, where such an exception is the application's way to refuse, as when its callers
   * handle a duplicate key.
   */
  @SafeVarargs
  public final ScratchDatabase expecting(Class<? extends Exception>... exceptions) {
    return new ScratchDatabase(arena, jdbcUrl, List.of(exceptions));
  }

  /**
   * Runs both calls in each serial order, and then holds one at each statement that matters while
   * the other runs. The rows are put back before each run and at the end. A call that returns false
   * or an empty {@code Optional} has refused.
   *
   * @throws AssertionError if a forced order ends as no serial one does, or none could be tried
   */
  public void assertNoRace(Callable<?> first, Callable<?> second) {
    List<Action> racers =
        List.of(
            new Racer("the first call", first, expected),
            new Racer("the second call", second, expected));
    Confirmation outcome;
    synchronized (arena) {
      outcome = Contest.settle(arena, racers);
    }
    if (outcome.judgement() == Judgement.HARM || outcome.judgement() == Judgement.NOT_REPEATABLE) {
      throw new AssertionError(Failure.describe(outcome));
    }
  }

  /** The same, for calls that give no result. */
  @SuppressWarnings("FunctionalInterfaceClash") // Java takes this one only if it must.
  public void assertNoRace(Work first, Work second) {
    assertNoRace(callable(first), callable(second));
  }

  private static Callable<?> callable(Work work) {
    return () -> {
      work.run();
      return true;
    };
  }

  @Override
  public void close() {
    arena.close();
  }
}
