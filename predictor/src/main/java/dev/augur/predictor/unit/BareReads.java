package dev.augur.predictor.unit;

import dev.augur.engine.schema.TableName;
import dev.augur.predictor.rerun.Step;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides whether writes commonly follow reads that were sent outside any transaction. Then the
 * transactions are not what the application means to be atomic, and judging them alone proves
 * little.
 */
final class BareReads {
  /** Common means at least one writing transaction in this many. */
  private static final int COMMON = 5;

  private BareReads() {}

  static boolean areCommon(int following, int writing) {
    return following > 0 && following * COMMON >= writing;
  }

  /** How many of the transactions, which are in order of start, write after such a read. */
  static int followedBy(List<Transaction> transactions) {
    Map<Integer, Transaction> lastRead = new HashMap<>();
    int following = 0;
    for (Transaction transaction : transactions) {
      int session = transaction.first().session();
      if (transaction.isBareRead()) {
        lastRead.put(session, transaction);
      } else if (transaction.writes()) {
        Transaction read = lastRead.remove(session);
        following += read != null && read.test == transaction.test ? 1 : 0;
      }
    }
    return following;
  }

  /**
   * The same for sandboxes, where most such reads are assertions. So a write counts only if its
   * test has read the table before, and its own transaction has not.
   */
  static int followedInSandboxes(List<Transaction> transactions) {
    Map<Integer, Set<TableName>> readByTest = new HashMap<>();
    int following = 0;
    for (Transaction transaction : transactions) {
      if (!transaction.isInSandbox()) {
        continue;
      }
      Set<TableName> read = readByTest.computeIfAbsent(transaction.test, unused -> new HashSet<>());
      if (transaction.isBareRead()) {
        read.addAll(transaction.first().footprint().reads());
      } else if (writesUnread(transaction, read)) {
        following++;
      }
    }
    return following;
  }

  private static boolean writesUnread(Transaction transaction, Set<TableName> readOutside) {
    Set<TableName> readInside = new HashSet<>();
    for (Step step : transaction.steps) {
      for (TableName table : step.footprint().writes()) {
        if (readOutside.contains(table) && !readInside.contains(table)) {
          return true;
        }
      }
      readInside.addAll(step.writes() ? List.of() : step.footprint().reads());
    }
    return false;
  }
}
