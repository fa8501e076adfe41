package dev.augur.replay;

import dev.augur.replay.plan.ReplayPlan;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Response;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run from the plan's starting state, with a new connection for each unit. */
final class ServerRun implements AutoCloseable {
  /** Lock waits end after a second. This stops whatever else is slow, such as SLEEP. */
  private static final int STATEMENT_SECONDS = 10;

  private final Scratch scratch;
  private final ReplayPlan plan;
  private final Map<Integer, ServerLink> links = new HashMap<>();

  /** The first response that was not the predicted one. */
  record Difference(ReplayPlan.Action action, Response response) {
    /** The last two are those of a statement that ran out of time. */
    private static final Set<Integer> WAITS =
        Set.of(
            ErrorCodes.LOCK_WAIT_TIMEOUT,
            ErrorCodes.DEADLOCK,
            ErrorCodes.LOCK_NOWAIT,
            ErrorCodes.STATEMENT_TIMEOUT,
            ErrorCodes.INTERRUPTED);

    boolean isWait() {
      return response instanceof Response.Failure failure && WAITS.contains(failure.code());
    }
  }

  ServerRun(Scratch scratch, ReplayPlan plan) throws SQLException {
    this.scratch = scratch;
    this.plan = plan;
    scratch.load(plan);
  }

  /** Sends the actions for as long as they get their predicted responses. */
  @Nullable Difference send(List<ReplayPlan.Action> actions) throws SQLException {
    for (ReplayPlan.Action action : actions) {
      if (Thread.currentThread().isInterrupted()) {
        throw new SQLException("interrupted");
      }
      int unit = action.step().unit();
      ServerLink link = link(unit);
      link.execute(action.preparation());
      Response response = link.respond(action.sql(), STATEMENT_SECONDS);
      List<Integer> ignored = action.step().serverMadeColumns();
      if (!ReplayedResponses.key(response, ignored, plan.recordedNames())
          .equals(ReplayedResponses.key(action.step().response(), ignored, Map.of()))) {
        return new Difference(action, response);
      }
      if (action.isLast()) {
        end(unit);
      }
    }
    return null;
  }

  private ServerLink link(int unit) throws SQLException {
    ServerLink link = links.get(unit);
    if (link == null) {
      ReplayPlan.Lane lane = plan.lanes().get(unit);
      link = scratch.open(lane.unit().foundRows(), plan.settings());
      links.put(unit, link);
      link.execute(lane.setUp());
      link.execute(ReplayPlan.SHORT_WAITS);
    }
    return link;
  }

  private void end(int unit) throws SQLException {
    ServerLink link = links.remove(unit);
    if (link != null) {
      try {
        link.execute(ReplayPlan.RELEASE);
      } finally {
        scratch.release(link);
      }
    }
  }

  @Override
  public void close() throws SQLException {
    for (int unit : List.copyOf(links.keySet())) {
      end(unit);
    }
  }
}
