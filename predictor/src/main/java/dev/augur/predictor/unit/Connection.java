package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connection's statements, cut into transactions. */
final class Connection {
  static final long NEVER = Long.MAX_VALUE;

  final int session;
  final long opened;
  long closed = NEVER;
  List<Transaction> transactions = new ArrayList<>();

  private @Nullable Transaction open;
  private int checkouts;

  private Connection(int session, long opened) {
    this.session = session;
    this.opened = opened;
  }

  /** The recording's connections, in the order in which they first appear. */
  static List<Connection> all(RecordedRun recording) {
    Map<Integer, Deque<Step>> steps = new HashMap<>();
    for (Step step : recording.steps()) {
      steps.computeIfAbsent(step.session(), unused -> new ArrayDeque<>()).add(step);
    }
    Map<Integer, Connection> connections = new LinkedHashMap<>();
    for (Event event : recording.trace().events()) {
      Connection connection =
          connections.computeIfAbsent(
              event.session(), session -> new Connection(session, event.time()));
      if (event instanceof Event.Statement) {
        connection.add(requireNonNull(steps.get(event.session())).remove());
      } else {
        connection.note(event);
      }
    }
    connections.values().forEach(connection -> connection.end(Transaction.Ending.OPEN));
    return List.copyOf(connections.values());
  }

  /** Whether all that it did to tables was one statement under autocommit. */
  boolean servesOneStatement() {
    List<Transaction> used =
        transactions.stream().filter(Transaction::touchesTables).limit(2).toList();
    return used.size() == 1 && !used.get(0).explicit;
  }

  private void note(Event event) {
    if (event instanceof Event.Gap && open != null) {
      open.hasGap = true;
    } else if (event instanceof Event.Ping && open == null) {
      checkouts++;
    } else if (event instanceof Event.Reset) {
      end(Transaction.Ending.ROLLED_BACK);
      checkouts++;
    } else if (event instanceof Event.Close) {
      end(Transaction.Ending.ROLLED_BACK);
      closed = event.time();
    }
  }

  private void add(Step step) {
    Command command = step.command();
    boolean done = step.fidelity() != Step.Fidelity.REFUSED;
    if (command instanceof Control.Commit && done) {
      finish(step, Transaction.Ending.COMMITTED);
    } else if (command instanceof Control.Rollback) {
      finish(step, done ? Transaction.Ending.ROLLED_BACK : Transaction.Ending.ABORTED);
    } else if (open != null && !step.leavesOpen() && step.footprint().touchesTables()) {
      finish(step, Transaction.Ending.COMMITTED);
    } else if (open == null && !step.leavesOpen() && isInBulk(step)) {
      // Under autocommit, a bulk execution is one statement, and so one transaction.
      Transaction latest =
          transactions.isEmpty() ? null : transactions.get(transactions.size() - 1);
      boolean continues =
          latest != null
              && isInBulk(latest.last())
              && latest.last().statement().sent() == step.statement().sent();
      (latest != null && continues ? latest : start(true)).add(step);
    } else {
      if (!step.leavesOpen() || (command instanceof Control.Begin && done)) {
        // BEGIN, DDL and SET autocommit = 1 commit what came before them.
        end(Transaction.Ending.COMMITTED);
      }
      Transaction transaction = open == null ? start(step.leavesOpen()) : open;
      transaction.add(step);
      open = step.leavesOpen() ? transaction : null;
    }
  }

  private static boolean isInBulk(Step step) {
    return step.statement().response() instanceof Response.Count count
        && count.affected() == Response.Count.UNKNOWN;
  }

  private Transaction start(boolean explicit) {
    Transaction transaction = new Transaction(explicit, checkouts);
    transactions.add(transaction);
    return transaction;
  }

  private void finish(Step step, Transaction.Ending ending) {
    open = open == null ? start(true) : open;
    open.add(step);
    end(ending);
  }

  private void end(Transaction.Ending ending) {
    if (open != null) {
      open.ending = ending;
      open = null;
    }
  }
}
