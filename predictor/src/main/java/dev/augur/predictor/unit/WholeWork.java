package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.predictor.rerun.Step;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells when a write does not act on a read, although they concern one row, because each is part of
 * a whole piece of work. Under load that is the usual case: any hot row was read a moment ago.
 */
final class WholeWork {
  /** So many transactions of one connection that ran beside another's make it a stream of work. */
  private static final int STREAM = 4;

  /** So many runs of one transaction show whether it usually follows a read. */
  private static final int MANY_RUNS = 20;

  /** The share of a transaction's runs that must follow the same read for that to be its habit. */
  private static final double HABIT = 0.9;

  /** Two transactions, each known by the code of its first statement. */
  private record Succession(String reading, String writing) {}

  private final Set<Integer> streams = new HashSet<>();
  private final Map<String, Integer> runs = new HashMap<>();
  private final Map<Succession, Integer> successions = new HashMap<>();

  /** The transactions are in order of start, and know their predecessors. */
  WholeWork(List<Transaction> transactions) {
    Map<Integer, Integer> overlaps = new HashMap<>();
    int openUntil = -1;
    for (int at = 0; at < transactions.size(); at++) {
      Transaction own = transactions.get(at);
      int end = own.last().number();
      boolean overlapping =
          own.firstOnTables().number() < openUntil
              || (at + 1 < transactions.size()
                  && transactions.get(at + 1).firstOnTables().number() < end);
      openUntil = Math.max(openUntil, end);
      if (overlapping && overlaps.merge(own.session(), 1, Integer::sum) == STREAM) {
        streams.add(own.session());
      }
      if (own.explicit && own.writes()) {
        runs.merge(code(own), 1, Integer::sum);
        Transaction previous = own.predecessor;
        if (at > 0 && (previous == null || previous.writes())) {
          // A pool may have given the request another connection.
          previous = transactions.get(at - 1);
        }
        if (previous != null && !previous.writes()) {
          successions.merge(new Succession(code(previous), code(own)), 1, Integer::sum);
        }
      }
    }
  }

  /**
   * A transaction that writes, or one of several queries, is whole. A request that has queried for
   * itself acts on it only by a quantity that it works out after those queries on its own
   * connection. One that {@linkplain #standsAlone stands alone} does so only by a quantity for
   * which it has no query of its own.
   */
  boolean separates(Sighting seen, RowWrite write, Writer writer) {
    Transaction reading = seen.transaction();
    if (!reading.writes() && !reading.hasSeveralOnTables()) {
      return false;
    }
    if (standsAlone(writer.transaction, reading)) {
      return writer.party().queries()
          || seen.access().table() != write.table()
          || !seen.isCurrent(write.row(), write.computed());
    }
    boolean computes =
        reading.session() == writer.transaction.session() && !write.computed().isEmpty();
    return writer.party().queries() && (reading.writes() || !computes);
  }

  /**
   * Whether a transaction, which does not follow the reading one by habit, is part of a concurrent
   * stream of work, or often runs and reads in place what it writes.
   */
  private boolean standsAlone(Transaction writing, Transaction reading) {
    if (!writing.explicit || !reading.explicit) {
      return false;
    }
    int count = runs.getOrDefault(code(writing), 0);
    if (successions.getOrDefault(new Succession(code(reading), code(writing)), 0)
        >= HABIT * count) {
      return false;
    }
    return (streams.contains(writing.session()) && streams.contains(reading.session()))
        || (count >= MANY_RUNS
            && reading.session() != writing.session()
            && writing.has(WholeWork::updatesInPlace));
  }

  private static boolean updatesInPlace(Step step) {
    return step.command() instanceof Command.Update update
        && update.assignments().stream()
            .allMatch(set -> set.value().contains(set.target()::equals));
  }

  private static String code(Transaction transaction) {
    return Stretches.code(transaction.firstOnTables());
  }
}
