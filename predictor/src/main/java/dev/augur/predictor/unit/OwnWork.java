package dev.augur.predictor.unit;

import dev.augur.engine.schema.TableName;
import dev.augur.predictor.rerun.Step;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells a test's own set-up and assertions from the application's work, where no marker does.
 *
 * <ul>
 *   <li>In a test that has requests or a part marked as the application's, all else is its own.
 *   <li>In any other sandbox, only the top-level savepoints are the application's.
 *   <li>What a database sees before its first test is migrations and fixtures, unless it looks like
 *       an application at work.
 * </ul>
 */
final class OwnWork {
  private OwnWork() {}

  /** The transactions are in order of start. */
  static void mark(List<Transaction> transactions) {
    Set<Integer> testsThatSay = new HashSet<>();
    Map<String, Integer> firstTests = new HashMap<>();
    int firstTest = -1;
    for (int at = 0; at < transactions.size(); at++) {
      Transaction transaction = transactions.get(at);
      if (transaction.test != 0) {
        firstTest = firstTest < 0 ? at : firstTest;
        firstTests.putIfAbsent(database(transaction), at);
        if (isApplications(transaction) && transaction.touchesTables()) {
          testsThatSay.add(transaction.test);
        }
      }
    }
    Set<Integer> serving =
        firstTest >= 0 && transactions.get(firstTest).isInSandbox()
            ? servingConnections(transactions)
            : Set.of();
    for (int at = 0; firstTest >= 0 && at < transactions.size(); at++) {
      Transaction transaction = transactions.get(at);
      boolean own =
          transaction.test == 0
              ? at < firstTests.getOrDefault(database(transaction), firstTest)
                  && !serving.contains(transaction.first().session())
              : testsThatSay.contains(transaction.test)
                  || (transaction.isInSandbox() && !transaction.explicit);
      if (own && !isApplications(transaction) && transaction.touchesTables()) {
        transaction.role = Transaction.Role.SET_UP;
      }
    }
  }

  /**
   * A server's one failed request with a savepoint looks like a test too, and must not turn all
   * earlier requests into set-up. These connections write, outside any test, a table that they have
   * read, and send no DDL.
   */
  private static Set<Integer> servingConnections(List<Transaction> transactions) {
    Map<Integer, Set<TableName>> read = new HashMap<>();
    Set<Integer> serving = new HashSet<>();
    Set<Integer> migrating = new HashSet<>();
    for (Transaction transaction : transactions) {
      int session = transaction.first().session();
      if (transaction.changesSchema()) {
        migrating.add(session);
      }
      Set<TableName> tables = read.computeIfAbsent(session, unused -> new HashSet<>());
      for (Step step : transaction.test == 0 ? transaction.steps : List.<Step>of()) {
        if (!step.writes()) {
          tables.addAll(step.footprint().reads());
        } else if (!Collections.disjoint(tables, step.footprint().writes())) {
          serving.add(session);
        }
      }
    }
    serving.removeAll(migrating);
    return serving;
  }

  static boolean isApplications(Transaction transaction) {
    return transaction.role == Transaction.Role.APPLICATION
        || (transaction.role == Transaction.Role.UNMARKED && transaction.request != null);
  }

  private static String database(Transaction transaction) {
    return String.valueOf(transaction.first().statement().context().database());
  }
}
