package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that serve as locks: one transaction claims a row, and the next to write it gives
 * it back. A claim is an UPDATE that tests a column which it sets, or an INSERT into a table that
 * is named for locks. Neither transaction may do anything else.
 */
final class Leases {
  static final String ASSUMPTION =
      "The claim of a row before it, and the release after it, are taken to be of the same request.";

  private static final Pattern LOCK_TABLE =
      Pattern.compile("(?i)(?<!b)lock|(?<!re)lease|mutex|semaphore");

  /** More transactions than this under one claim are not one request's. */
  private static final int LONGEST = 256;

  /** A claim, the transactions that began while it held, and its release. */
  record Lease(Transaction claim, List<Transaction> during, Transaction release, boolean named) {}

  private record Claim(int index, RowWrite write) {}

  private Leases() {}

  /** The transactions are in order of start. */
  static List<Lease> among(List<Transaction> transactions) {
    List<Lease> leases = new ArrayList<>();
    Map<RowName, Claim> claims = new HashMap<>();
    for (int at = 0; at < transactions.size(); at++) {
      Transaction transaction = transactions.get(at);
      RowWrite write = onlyWrite(transaction);
      if (write == null) {
        continue;
      }
      RowName row = RowName.of(transaction.test, write.table(), write.row());
      Claim claim = claims.remove(row);
      boolean named = LOCK_TABLE.matcher(write.table().name().name()).find();
      if (claim != null && !Collections.disjoint(claim.write.columns(), write.columns())) {
        if (at - claim.index <= LONGEST) {
          leases.add(
              new Lease(
                  transactions.get(claim.index),
                  transactions.subList(claim.index + 1, at),
                  transaction,
                  named));
        }
      } else if (write.inserts() ? named : testsWhatItSets(write)) {
        claims.put(row, new Claim(at, write));
      }
    }
    return leases;
  }

  private static @Nullable RowWrite onlyWrite(Transaction transaction) {
    Step step = transaction.firstOnTables();
    if (step.outcome().writes().size() != 1
        || transaction.has(other -> other != step && other.footprint().touchesTables())) {
      return null;
    }
    List<RowWrite> writes = RowWrite.allOf(step);
    return writes.size() == 1 ? writes.get(0) : null;
  }

  /** Taking from a stock that is large enough lets more than one through, so it claims nothing. */
  private static boolean testsWhatItSets(RowWrite write) {
    return write.step().command() instanceof Command.Update update
        && update.assignments().stream()
            .filter(set -> !set.value().contains(set.target()::equals))
            .anyMatch(
                set ->
                    update.rows().where().stream()
                        .anyMatch(test -> test.contains(set.target()::equals)));
  }
}
