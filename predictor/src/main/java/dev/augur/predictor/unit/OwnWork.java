package dev.augur.predictor.unit;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.predictor.rerun.Step;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells a test's own set-up and assertions from the application's work, where no marker does.
 *
 * <ul>
 *   <li>In a test, an agent's frames say whose code sent a transaction.
 *   <li>In a test that has requests or a part marked as the application's, all else is its own.
 *       Outside a sandbox that is open to doubt, as markers can say so there.
 *   <li>In any other sandbox, the transactions are the application's. A statement outside them may
 *       be anyone's.
 *   <li>What a database sees before its first test is migrations and fixtures, unless it looks like
 *       an application at work.
 * </ul>
 */
final class OwnWork {
  private static final Pattern TEST_FILE =
      Pattern.compile(
          "(^|/)(tests?|specs?|__tests__)/|(^|/)(test_[^/]*|tests\\.py|conftest\\.py)$"
              + "|[._](test|spec)\\.\\w+$");

  private final Set<Integer> testsThatSay = new HashSet<>();
  private final Map<String, Integer> firstTests = new HashMap<>();
  private int firstTest = -1;

  /** Whether an agent has named any code outside the tests. */
  private boolean framed;

  private OwnWork(List<Transaction> transactions) {
    for (int at = 0; at < transactions.size(); at++) {
      Transaction transaction = transactions.get(at);
      if (transaction.test != 0) {
        firstTest = firstTest < 0 ? at : firstTest;
        firstTests.putIfAbsent(database(transaction), at);
        framed = framed || isSentByApplication(transaction);
        if (isApplications(transaction) && transaction.touchesTables()) {
          testsThatSay.add(transaction.test);
        }
      }
    }
  }

  /** The transactions are in order of start. */
  static void mark(List<Transaction> transactions) {
    OwnWork suite = new OwnWork(transactions);
    if (suite.firstTest < 0) {
      return;
    }
    Set<Integer> serving =
        transactions.get(suite.firstTest).isInSandbox()
            ? servingConnections(transactions)
            : Set.of();
    for (int at = 0; at < transactions.size(); at++) {
      Transaction transaction = transactions.get(at);
      if (transaction.role != Transaction.Role.UNMARKED
          || transaction.request != null
          || !transaction.touchesTables()) {
        continue;
      }
      if (transaction.test != 0) {
        transaction.role = suite.roleInTest(transaction);
      } else if (at < suite.firstTests.getOrDefault(database(transaction), suite.firstTest)
          && !serving.contains(transaction.session())) {
        transaction.role = Transaction.Role.SET_UP;
      }
    }
  }

  private Transaction.Role roleInTest(Transaction transaction) {
    if (framed) {
      return isSentByApplication(transaction) ? Transaction.Role.UNMARKED : Transaction.Role.SET_UP;
    }
    if (testsThatSay.contains(transaction.test)) {
      return transaction.isInSandbox() ? Transaction.Role.SET_UP : Transaction.Role.DOUBTFUL;
    }
    return transaction.isInSandbox() && !transaction.explicit
        ? Transaction.Role.DOUBTFUL
        : Transaction.Role.UNMARKED;
  }

  private static boolean isSentByApplication(Transaction transaction) {
    return transaction.has(
        step ->
            step.footprint().touchesTables()
                && !step.statement().frames().isEmpty()
                && !TEST_FILE.matcher(step.statement().frames().get(0).path()).find());
  }

  /**
   * A server's failed request with a savepoint looks like a test too, and must not turn all earlier
   * requests into set-up. These connections write, outside any test, a table that they have read.
   * If one sends DDL, it must go on doing so after the first test.
   */
  private static Set<Integer> servingConnections(List<Transaction> transactions) {
    Map<Integer, Set<TableName>> read = new HashMap<>();
    Set<Integer> serving = new HashSet<>();
    Set<Integer> migrating = new HashSet<>();
    boolean tested = false;
    for (Transaction transaction : transactions) {
      int session = transaction.session();
      tested |= transaction.test != 0;
      if (transaction.changesSchema()) {
        migrating.add(session);
      }
      Set<TableName> tables = read.computeIfAbsent(session, unused -> new HashSet<>());
      for (Step step : transaction.test == 0 ? transaction.steps : List.<Step>of()) {
        if (!step.writes()) {
          tables.addAll(step.footprint().reads());
        } else if (!Collections.disjoint(tables, step.footprint().writes())) {
          serving.add(session);
          if (tested && transaction.has(other -> other.command() instanceof Command.Select)) {
            migrating.remove(session);
          }
        }
      }
    }
    serving.removeAll(migrating);
    return serving;
  }

  private static boolean isApplications(Transaction transaction) {
    return transaction.role == Transaction.Role.APPLICATION
        || (transaction.role == Transaction.Role.UNMARKED && transaction.request != null);
  }

  private static String database(Transaction transaction) {
    return String.valueOf(transaction.first().statement().context().database());
  }
}
