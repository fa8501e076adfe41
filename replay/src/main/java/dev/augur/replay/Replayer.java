package dev.augur.replay;

import dev.augur.predictor.result.Witness;
import dev.augur.replay.ReplayResult.Outcome;
import dev.augur.replay.plan.ReplayPlan;
import dev.augur.replay.sql.RefusedSql;
import dev.augur.trace.Cell;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.InputException;
import dev.augur.trace.Response;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs witnesses on a real server, in scratch databases that are dropped when it is closed or the
 * JVM ends. It is for one thread, but any thread may close it.
 */
public final class Replayer implements AutoCloseable {

  private final String address;
  private final Scratch scratch;
  private final Thread cleanUp = new Thread(this::cleanUpOnExit, "augur-replay-clean-up");

  private Replayer(String address, Scratch scratch) {
    this.address = address;
    this.scratch = scratch;
    Runtime.getRuntime().addShutdownHook(cleanUp);
  }

  /**
   * @param address names the server in messages
   * @param connector logs in with the given options for MariaDB Connector/J, or throws {@link
   *     InputException}
   */
  public static Replayer connect(String address, Function<Properties, Connection> connector) {
    try {
      return new Replayer(address, new Scratch(connector));
    } catch (SQLException failure) {
      throw new InputException(address + ": " + ServerLink.message(failure), failure);
    }
  }

  /**
   * @throws InputException if the server goes away, or the user may not create a database
   */
  public ReplayResult replay(Witness witness) {
    try {
      ReplayPlan plan = ReplayPlan.of(witness, scratch.prefix());
      scratch.create(plan);
      scratch.purge(plan);
      return judge(witness, plan);
    } catch (RefusedSql refusal) {
      return new ReplayResult(Outcome.REFUSED, String.valueOf(refusal.getMessage()));
    } catch (SQLException failure) {
      if (scratch.isClosed() || Thread.currentThread().isInterrupted()) {
        throw new InputException(address + ": replay was interrupted", failure);
      }
      String message = ServerLink.message(failure);
      if (ServerLink.isLost(failure)) {
        throw new InputException(address + ": lost the connection: " + message, failure);
      }
      if (failure.getErrorCode() == ErrorCodes.DATABASE_ACCESS_DENIED) {
        throw new InputException(
            address + ": " + message + "; replay needs GRANT ALL ON `augur\\_replay\\_%`.*",
            failure);
      }
      return new ReplayResult(
          Outcome.ERROR,
          "The server could not be set up for it: error %d (%s)."
              .formatted(failure.getErrorCode(), message));
    }
  }

  private ReplayResult judge(Witness witness, ReplayPlan plan) throws SQLException {
    ServerRun.Difference difference = interleave(plan);
    if (difference != null && !witness.portable()) {
      return new ReplayResult(outcome(difference), describe(plan, difference) + ".");
    }
    LeftRows left = scratch.inspect(plan);
    List<SerialSearch.Fit> fits = SerialSearch.findAll(scratch, plan);
    if (difference == null && !fits.isEmpty()) {
      scratch.purge(plan);
      ServerRun.Difference repeated = interleave(plan);
      if (repeated != null) {
        return new ReplayResult(outcome(repeated), describe(plan, repeated) + " in a second run.");
      }
      LeftRows again = scratch.inspect(plan);
      for (SerialSearch.Fit fit : fits) {
        if (left.sameAs(fit.left(), again)) {
          return serializable(witness, fit);
        }
      }
    }
    String levels =
        witness.steps().stream()
            .map(step -> step.isolation().sql())
            .distinct()
            .collect(Collectors.joining(" and "));
    if (difference == null) {
      return new ReplayResult(
          Outcome.CONFIRMED,
          "At "
              + levels
              + " the server gave the predicted responses, and "
              + (fits.isEmpty()
                  ? "no serial order did."
                  : "left other rows than each serial order that gives them."));
    }
    return new ReplayResult(
        Outcome.OTHER_LEVEL,
        ("The server does not offer the portable level, so replay can neither confirm nor refute"
                + " this. %s the predicted responses, and at %s the"
                + " interleaving does not. %s.")
            .formatted(
                fits.isEmpty() ? "No serial order gives" : "A serial order gives",
                levels,
                describe(plan, difference)));
  }

  private ServerRun.@Nullable Difference interleave(ReplayPlan plan) throws SQLException {
    try (ServerRun run = new ServerRun(scratch, plan)) {
      return run.send(plan.actions());
    }
  }

  private static ReplayResult serializable(Witness witness, SerialSearch.Fit fit) {
    String names =
        fit.order().stream()
            .map(unit -> witness.units().get(unit).name())
            .collect(Collectors.joining(", "));
    return new ReplayResult(
        Outcome.SERIALIZABLE,
        "The serial order " + names + " gives the predicted responses and leaves the same rows.");
  }

  private static Outcome outcome(ServerRun.Difference difference) {
    boolean lockRefused =
        difference.action().asksForNamedLock()
            && difference.response() instanceof Response.Rows rows
            && rows.rows().equals(List.of(List.of(new Cell.Text("0"))));
    if (difference.isWait() || lockRefused) {
      return Outcome.BLOCKED;
    }
    return difference.response() instanceof Response.Failure
        ? Outcome.ERROR
        : Outcome.OTHER_RESPONSE;
  }

  private static String describe(ReplayPlan plan, ServerRun.Difference difference) {
    Witness.Step step = difference.action().step();
    return "Step %d (%s: %s) %s"
        .formatted(
            difference.action().number(),
            plan.lanes().get(step.unit()).unit().name(),
            step.sql(),
            outcome(difference) == Outcome.BLOCKED
                ? "had to wait for a lock"
                : "gave %s, not %s"
                    .formatted(
                        ReplayedResponses.describe(difference.response()),
                        ReplayedResponses.describe(step.response())));
  }

  /**
   * Drops the scratch databases.
   *
   * @throws InputException if some are left, which it names
   */
  @Override
  public void close() {
    dropScratch();
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUp);
    } catch (IllegalStateException alreadyEnding) {
      // The hook finds nothing left to do.
    }
  }

  private void dropScratch() {
    try {
      scratch.close();
    } catch (SQLException | InputException failure) {
      throw new InputException(
          "%s: cannot drop %s: %s"
              .formatted(
                  address, String.join(", ", scratch.databases()), ServerLink.message(failure)),
          failure);
    }
  }

  private void cleanUpOnExit() {
    try {
      dropScratch();
    } catch (InputException failure) {
      System.err.println("augur: " + failure.getMessage());
    }
  }
}
