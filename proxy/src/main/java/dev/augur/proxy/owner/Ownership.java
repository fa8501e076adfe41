package dev.augur.proxy.owner;

import dev.augur.proxy.http.Turn;
import dev.augur.proxy.http.Turnstile;
import dev.augur.trace.Event;
import dev.augur.trace.WebRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives each statement its request as it is recorded, and reviews them all at the end. */
public final class Ownership {
  private final Turnstile turns;
  private final List<SeenStatement> statements = new ArrayList<>();
  private final Map<Integer, SeenStatement> lastBySession = new HashMap<>();

  public Ownership(Turnstile turns) {
    this.turns = turns;
  }

  /** Returns the statement with its request. {@code position} is its place among the events. */
  public Event.Statement assign(int position, Event.Statement statement) {
    SeenStatement previous = lastBySession.get(statement.session());
    SeenStatement seen =
        new SeenStatement(position, statement, previous, owner(statement.sent(), previous));
    seen.transaction.add(seen);
    statements.add(seen);
    lastBySession.put(statement.session(), seen);
    return statement.withRequest(id(seen.owner));
  }

  /** The connection was reset or closed, which ends its transaction. */
  public void forget(int session) {
    lastBySession.remove(session);
  }

  /** For each request's id, the positions of the statements that it gains after all. */
  public SortedMap<Integer, List<Integer>> review() {
    EarlierTransactions.apply(statements);
    Heartbeats.apply(statements);
    WorkerConnections.apply(statements);
    WokenRequests.apply(statements);
    SortedMap<Integer, List<Integer>> moved = new TreeMap<>();
    for (SeenStatement seen : statements) {
      if (seen.owner != seen.recorded) {
        moved.computeIfAbsent(id(seen.owner), id -> new ArrayList<>()).add(seen.position);
      }
    }
    return moved;
  }

  /**
   * The request that was let in last, unless the connection is still at work for an earlier one.
   * Without autocommit an idle connection is in a transaction too, so there that proves nothing.
   */
  private @Nullable Turn owner(long sent, @Nullable SeenStatement previous) {
    Turn open = turns.openAt(sent);
    if (previous == null || previous.owner == null) {
      return open;
    }
    Turn earlier = previous.owner;
    boolean inItsTransaction =
        previous.leavesTransactionOpen && previous.transaction.get(0).owner == earlier;
    if (open == null) {
      return earlier.isClosingAt(sent) || (inItsTransaction && previous.autocommit)
          ? earlier
          : null;
    }
    return inItsTransaction
            && earlier.isOpenAt(sent)
            && (previous.autocommit || previous.access == SeenStatement.Access.WRITES)
        ? earlier
        : open;
  }

  private static int id(@Nullable Turn turn) {
    return turn == null ? WebRequest.NONE : turn.id();
  }
}
