package dev.augur.predictor.unit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The transactions of one unit, in order.
 *
 * @param inference the sentence that says why they belong together, if that is inferred
 */
record Group(
    Unit.Kind kind, String name, List<Transaction> transactions, @Nullable String inference) {
  Group(Unit.Kind kind, String name, @Nullable String inference) {
    this(kind, name, new ArrayList<>(), inference);
  }

  /** A request that nothing names. It gets its name once all such are known. */
  static Group inferred(List<Transaction> transactions, String inference) {
    return new Group(Unit.Kind.INFERRED_REQUEST, "", transactions, inference);
  }

  Transaction last() {
    return transactions.get(transactions.size() - 1);
  }

  /** The first of its transactions that touches a table. */
  @Nullable Transaction firstOnTables() {
    for (Transaction transaction : transactions) {
      if (transaction.touchesTables()) {
        return transaction;
      }
    }
    return null;
  }
}
