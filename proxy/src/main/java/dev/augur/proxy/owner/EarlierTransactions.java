package dev.augur.proxy.owner;

import java.util.List;

/**
 * A transaction that was begun on purpose outside any request, and that ends during the next one,
 * is not that request's. A test's own transaction around its requests ends outside them.
 */
final class EarlierTransactions {
  private EarlierTransactions() {}

  static void apply(List<SeenStatement> statements) {
    for (SeenStatement last : statements) {
      SeenStatement first = last.transaction.get(0);
      boolean straddles =
          !last.leavesTransactionOpen
              && first.autocommit
              && first.owner == null
              && last.owner != null;
      if (straddles
          && last.transaction.stream()
              .allMatch(other -> other.owner == null || other.owner == last.owner)) {
        last.transaction.forEach(statement -> statement.owner = null);
      }
    }
  }
}
