package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the transactions that are tests' own, and opens each up as a {@link Sandbox}.
 *
 * <p>An agent marks them. Without one, Rails, Django and Laravel give them away by rolling back
 * transactions with savepoints in them, one after another. That rule does not fire for an
 * application that does so now and then, between transactions that commit.
 */
final class Sandboxes {
  /** Tests that markers begin count up from 1, and sandboxes down from -1. */
  private int lastTest;

  /** How many tests have been found. */
  int tests() {
    return -lastTest;
  }

  void open(List<Connection> connections) {
    List<Connection> unmarked = new ArrayList<>();
    for (Connection connection : connections) {
      if (connection.transactions.stream().anyMatch(Sandboxes::isMarked)) {
        openMarked(connection);
      } else {
        unmarked.add(connection);
      }
    }
    boolean suite = unmarked.stream().anyMatch(connection -> runsTests(connection.transactions));
    for (Connection connection : suite ? unmarked : List.<Connection>of()) {
      // One parallel worker's tests may happen to set no savepoint.
      if (runsTests(connection.transactions) || endsInRollbacks(connection.transactions)) {
        openRolledBack(connection);
      }
    }
  }

  private static boolean isMarked(Transaction transaction) {
    return transaction.hasComments()
        && transaction.has(step -> Marker.is(step, Marker.Kind.SANDBOX));
  }

  /** With autocommit off, markers may come before the server sees any transaction. */
  private void openMarked(Connection connection) {
    List<Transaction> opened = new ArrayList<>();
    List<Step> waiting = new ArrayList<>();
    for (Transaction transaction : connection.transactions) {
      if (waiting.isEmpty() && !isMarked(transaction)) {
        opened.add(transaction);
      } else if (transaction.explicit) {
        waiting.addAll(transaction.steps);
        open(transaction.with(waiting), opened);
        waiting.clear();
      } else if (transaction.touchesTables() || transaction.changesSchema()) {
        opened.add(transaction);
      } else {
        waiting.addAll(transaction.steps);
      }
    }
    connection.transactions = opened;
  }

  private void openRolledBack(Connection connection) {
    List<Transaction> opened = new ArrayList<>();
    for (Transaction transaction : connection.transactions) {
      if (isRolledBack(transaction)) {
        open(transaction, opened);
      } else {
        opened.add(transaction);
      }
    }
    connection.transactions = opened;
  }

  private void open(Transaction sandbox, List<Transaction> opened) {
    lastTest = Sandbox.open(sandbox, lastTest, opened);
  }

  /** Two such transactions with no commit between, or one on a connection that serves nobody. */
  private static boolean runsTests(List<Transaction> transactions) {
    boolean afterTest = false;
    boolean serves = false;
    for (Transaction transaction : transactions) {
      if (isRolledBack(transaction) && looksLikeTest(transaction)) {
        if (afterTest || Sandbox.isTestClass(transaction)) {
          return true;
        }
        afterTest = true;
      } else if (transaction.ending == Transaction.Ending.COMMITTED && transaction.writes()) {
        afterTest = false;
        serves |= transaction.has(step -> step.command() instanceof Command.Select);
      }
    }
    return afterTest && !serves;
  }

  private static boolean isRolledBack(Transaction transaction) {
    return transaction.ending == Transaction.Ending.ROLLED_BACK && !transaction.hasGap;
  }

  /**
   * A marker inside is as good as a savepoint, but only after BEGIN. JDBC turns autocommit off
   * instead, and a Spring test's transaction hides the bounds of the application's. What a request
   * rolls back itself is no test.
   */
  private static boolean looksLikeTest(Transaction transaction) {
    RequestId closer = RequestId.of(transaction.last());
    if (closer != null && closer.equals(RequestId.of(transaction.first()))) {
      return false;
    }
    return transaction.has(step -> step.command() instanceof Control.Savepoint)
        || (transaction.first().command() instanceof Control.Begin
            && transaction.has(step -> Marker.in(step.bound().comments()) != null));
  }

  /** Whether it commits no write once it has rolled one back. */
  private static boolean endsInRollbacks(List<Transaction> transactions) {
    List<Transaction> writing =
        transactions.stream()
            .filter(Transaction::writes)
            .dropWhile(part -> !isRolledBack(part))
            .toList();
    return !writing.isEmpty() && writing.stream().allMatch(Sandboxes::isRolledBack);
  }
}
