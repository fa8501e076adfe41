package dev.augur.confirm.race;

import dev.augur.confirm.copy.Gist;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import java.util.List;

/**
 * One packet of SQL that an action sent.
 *
 * @param statements what the server ran for it, with the responses
 * @param order its place among those of all actions
 */
public record Sent(Gist gist, Stint.Point point, List<Event.Statement> statements, long order) {
  /** Whether it wrote, or at least matched, some row. */
  public boolean tookEffect() {
    return gist.writes()
        && statements.stream()
            .map(Event.Statement::response)
            .anyMatch(
                response ->
                    !(response instanceof Response.Failure)
                        && !(response instanceof Response.Count count && count.affected() == 0));
  }

  boolean failed() {
    return statements.stream()
        .anyMatch(statement -> statement.response() instanceof Response.Failure);
  }

  boolean leavesTransactionOpen() {
    return statements.stream().anyMatch(statement -> statement.context().inTransaction());
  }
}
