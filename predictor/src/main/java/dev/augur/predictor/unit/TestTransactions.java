package dev.augur.predictor.unit;

import dev.augur.predictor.rerun.Step;
import java.util.List;

/**
 * The tests that run inside a transaction of their own which is no sandbox, as Spring's {@code
 * Transactional} tests do. The application's transactions join it, so nothing of them can be
 * analysed. Such a test is known by its marker, which is sent inside that transaction.
 *
 * @param wrapped how many there are
 * @param all how many tests the markers show
 */
record TestTransactions(int wrapped, int all) {
  static TestTransactions among(List<Transaction> transactions) {
    int wrapped = 0;
    int tests = 0;
    int applications = 0;
    for (Transaction transaction : transactions) {
      boolean wraps = false;
      for (Step step : transaction.hasComments() ? transaction.steps : List.<Step>of()) {
        Marker marker = Marker.in(step.bound().comments());
        boolean test = marker != null && marker.kind() == Marker.Kind.TEST;
        boolean application = marker != null && marker.kind() == Marker.Kind.APPLICATION;
        tests += test ? 1 : 0;
        applications += application ? 1 : 0;
        wraps |= (test || application) && hides(transaction, step);
      }
      wrapped += wraps ? 1 : 0;
    }
    return new TestTransactions(wrapped, Math.max(wrapped, Math.max(tests, applications)));
  }

  /**
   * With autocommit off, a marker may just as well open the application's own transaction. An agent
   * sends its markers that way, and marks a test's transaction as a sandbox.
   */
  private static boolean hides(Transaction transaction, Step marker) {
    Step first = transaction.firstOnTables();
    boolean byAgent =
        !first.statement().frames().isEmpty()
            || (transaction.marked != null && transaction.endsInItsRequest())
            || transaction.has(step -> Marker.is(step, Marker.Kind.FIXTURE));
    boolean committed = transaction.ending == Transaction.Ending.COMMITTED;
    // A worker may be in the middle of its own transaction when the next test begins.
    boolean ofWorker = committed && !first.statement().frames().isEmpty();
    return transaction.explicit
        && !transaction.isInSandbox()
        && transaction.touchesTables()
        && ((first.number() < marker.number() && !ofWorker) || (!committed && !byAgent));
  }

  String description() {
    return "Tests ran inside a transaction of their own ("
        + wrapped
        + " of "
        + all
        + "), which hides the application's.";
  }
}
