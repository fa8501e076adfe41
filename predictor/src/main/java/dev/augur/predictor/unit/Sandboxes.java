package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rails and Django run each test in a transaction that they roll back, and turn the application's
 * transactions into savepoints inside it. This rule opens such a sandbox up: each top-level
 * savepoint becomes a transaction, and each other statement stands alone, as in production.
 *
 * <p>It does not fire for an application that now and then rolls back a transaction with a
 * savepoint in it, because there most transactions commit.
 */
final class Sandboxes {
  /** Django nests a savepoint for each test in a transaction for the whole class. */
  private static final Pattern DJANGO_SAVEPOINT = Pattern.compile("s\\d+_x\\d+");

  /** Tests that markers begin count up from 1, and sandboxes down from -1. */
  private int lastTest;

  /** How many tests have been found. */
  int tests() {
    return -lastTest;
  }

  void open(List<Connection> connections) {
    boolean suite = connections.stream().anyMatch(connection -> runsTests(connection.transactions));
    for (int at = 0; suite && at < connections.size(); at++) {
      Connection connection = connections.get(at);
      // One parallel worker's tests may happen to set no savepoint.
      if (runsTests(connection.transactions) || endsInRollbacks(connection.transactions)) {
        open(connection);
      }
    }
  }

  private void open(Connection connection) {
    List<Transaction> opened = new ArrayList<>();
    for (Transaction transaction : connection.transactions) {
      if (isRolledBack(transaction)) {
        new Opening(transaction, opened).run();
      } else {
        opened.add(transaction);
      }
    }
    connection.transactions = opened;
  }

  private static boolean runsTests(List<Transaction> transactions) {
    int sandboxes = 0;
    int commitsBetween = 0;
    int commitsSince = 0;
    int readingCommits = 0;
    for (Transaction transaction : transactions) {
      if (isRolledBack(transaction) && looksLikeTest(transaction)) {
        sandboxes++;
        commitsBetween += commitsSince;
        commitsSince = 0;
        if (isTestClass(transaction)) {
          return true;
        }
      } else if (transaction.ending == Transaction.Ending.COMMITTED && transaction.writes()) {
        commitsSince += sandboxes > 0 ? 1 : 0;
        readingCommits += transaction.has(step -> step.command() instanceof Command.Select) ? 1 : 0;
      }
    }
    // One alone is a test only if the connection does little else.
    return sandboxes == 1 ? commitsSince == 0 && readingCommits < 3 : sandboxes > commitsBetween;
  }

  private static boolean isRolledBack(Transaction transaction) {
    return transaction.ending == Transaction.Ending.ROLLED_BACK && !transaction.hasGap;
  }

  /**
   * A marker inside is as good as a savepoint, but only after BEGIN. JDBC turns autocommit off
   * instead, and a Spring test's transaction hides the bounds of the application's.
   */
  private static boolean looksLikeTest(Transaction transaction) {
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

  /** Whether it ends as Django's class of tests does: the last test is undone, then the class. */
  private static boolean isTestClass(Transaction transaction) {
    List<Step> steps = transaction.steps;
    for (int at = steps.size() - 1; at >= 0; at--) {
      Step step = steps.get(at);
      if (step.command() instanceof Control.RollbackTo undo) {
        return DJANGO_SAVEPOINT.matcher(undo.name()).matches();
      }
      if (step.footprint().touchesTables()) {
        break;
      }
    }
    return false;
  }

  /** A savepoint that has been set, and the test's state at that moment. */
  private record Level(String name, State state) {}

  /** One pass over one sandbox. */
  private final class Opening {
    private final Transaction sandbox;
    private final List<Transaction> opened;
    private final List<Level> levels = new ArrayList<>();

    /** How many savepoints the framework itself has set around the application. */
    private final int depth;

    private State state;
    private int test = --lastTest;
    private int firstOfTest;
    private @Nullable Transaction current;

    Opening(Transaction sandbox, List<Transaction> opened) {
      this.sandbox = sandbox;
      this.opened = opened;
      depth = isTestClass(sandbox) ? 1 : 0;
      lastTest += depth;
      state = sandbox.firstOnTables().before();
    }

    void run() {
      for (Step step : sandbox.steps) {
        Command command = step.command();
        if (step.outcome().result() instanceof Result.Failed || !(command instanceof Control)) {
          add(step);
          state = withWritesOf(step);
        } else if (command instanceof Control.Savepoint savepoint) {
          save(step, savepoint.name());
        } else if (command instanceof Control.Release release) {
          release(step, levelOf(release.name()));
        } else if (command instanceof Control.RollbackTo rollback) {
          rollBack(step, levelOf(rollback.name()));
        } else if (current == null || !(command instanceof Control.Rollback)) {
          add(step);
        }
      }
      end(Transaction.Ending.ROLLED_BACK);
    }

    private State withWritesOf(Step step) {
      State next = state;
      for (Change change : step.outcome().writes()) {
        next = change.table().options().temporary() ? next : next.with(List.of(change));
      }
      return next;
    }

    private void save(Step step, String name) {
      // A savepoint replaces an earlier one of its name.
      int earlier = levelOf(name);
      if (earlier >= 0 && earlier == levels.size() - 1) {
        release(null, earlier);
      }
      if (levels.size() < depth) {
        test = --lastTest;
        firstOfTest = opened.size();
      } else if (levels.size() == depth) {
        current = start(true);
      }
      levels.add(new Level(name, state));
      if (levels.size() > depth) {
        add(step);
      }
    }

    private void release(@Nullable Step step, int level) {
      if (level < 0) {
        return;
      }
      if (level >= depth && current != null && step != null) {
        add(step);
      }
      levels.subList(level, levels.size()).clear();
      if (level <= depth) {
        end(Transaction.Ending.COMMITTED);
      }
      if (level < depth) {
        // Only a test's savepoint is rolled back. This one belonged to the class's set-up.
        opened
            .subList(firstOfTest, opened.size())
            .forEach(part -> part.role = Transaction.Role.SET_UP);
        lastTest++;
      }
    }

    private void rollBack(Step step, int level) {
      if (level < 0) {
        return;
      }
      if (level >= depth && current != null) {
        add(step);
      }
      state = levels.get(level).state();
      // Rails never releases a savepoint that it has rolled back to.
      levels.subList(level <= depth ? level : level + 1, levels.size()).clear();
      if (level <= depth) {
        end(Transaction.Ending.ROLLED_BACK);
      }
    }

    private int levelOf(String name) {
      int level = levels.size() - 1;
      while (level >= 0 && !levels.get(level).name().equals(name)) {
        level--;
      }
      return level;
    }

    private void add(Step step) {
      (current == null ? start(false) : current).steps.add(step);
    }

    private Transaction start(boolean explicit) {
      Transaction transaction = new Transaction(explicit, sandbox.checkouts);
      transaction.sandboxState = state;
      transaction.test = test;
      if (levels.size() < depth) {
        transaction.role = Transaction.Role.SET_UP;
      }
      opened.add(transaction);
      return transaction;
    }

    private void end(Transaction.Ending ending) {
      if (current != null) {
        current.ending = ending;
        current = null;
      }
    }
  }
}
