package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Result;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.trace.Event;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Says what the units leave unseen, and what the user can do about it. */
final class Blindspots {
  private static final String SPRING =
      "Let the tests commit. In Spring, take @Transactional off the tests: it merges the"
          + " application's transactions into one, and Hibernate may never send the writes of a"
          + " transaction that is rolled back.";

  private static final String TAG =
      "Tag each request's statements with /*request_id='...'*/ (see docs/units.md), or say what a"
          + " unit is with --unit connection or --unit transaction.";

  private final RecordedRun recording;
  private final List<Transaction> transactions;
  private final TestTransactions tests;

  /** The transactions are in order of start. */
  Blindspots(RecordedRun recording, List<Transaction> transactions) {
    this.recording = recording;
    this.transactions = transactions;
    tests = TestTransactions.among(transactions);
  }

  List<String> notes() {
    int setUp = 0;
    boolean onlyFixturesCommit = true;
    int quietRollbacks = 0;
    for (Transaction transaction : transactions) {
      if (!transaction.touchesTables()) {
        continue;
      }
      if (transaction.role == Transaction.Role.SET_UP) {
        setUp += transaction.steps.size();
      } else if (transaction.ending == Transaction.Ending.ROLLED_BACK && !transaction.writes()) {
        quietRollbacks++;
      } else if (transaction.explicit && !drawsKeys(transaction)) {
        onlyFixturesCommit &= !transaction.has(Blindspots::isMoreThanLoading);
      }
    }
    List<String> notes = new ArrayList<>();
    if (setUp > 0) {
      notes.add("Statements taken as set-up or assertions (" + setUp + ") belong to no unit.");
    }
    if (tests.wrapped() > 0) {
      if (!tests.areMost()) {
        notes.add(tests.description() + " " + SPRING);
      }
    } else if (quietRollbacks > 0 && onlyFixturesCommit) {
      notes.add(
          "Every transaction that read wrote nothing, and was rolled back. If these are tests: "
              + SPRING);
    }
    return notes;
  }

  List<Incompleteness> causes(
      UnitOptions options,
      boolean requestsUnknown,
      List<UnmodelledShape> unmodelled,
      List<Unit> units) {
    List<Incompleteness> causes = new ArrayList<>();
    addDamage(causes);
    if (recording.coverage().total() == 0) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.NO_TABLES,
              "No statement read or wrote a table.",
              "Check that the application connects to the proxy's port, and not to the server's"
                  + " port or socket."));
    }
    if (!unmodelled.isEmpty()) {
      long count = unmodelled.stream().mapToLong(UnmodelledShape::count).sum();
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.UNMODELLED,
              (count == 1
                      ? "1 statement that might matter is"
                      : count + " statements that might matter are")
                  + " not modelled.",
              "Review them by hand. If the server gave other rows, check that every writer goes"
                  + " through the proxy and that --database names every database in use."));
    }
    if (tests.areMost()) {
      causes.add(new Incompleteness(Incompleteness.Cause.ROLLED_BACK, tests.description(), SPRING));
    } else {
      addRollbacks(causes);
    }
    if (requestsUnknown || hidesRequestsInSandboxes(options)) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.UNKNOWN_REQUESTS,
              options.grouping() == UnitOptions.Grouping.REQUEST
                  ? "Requests cannot be told apart."
                  : "Writes commonly follow reads sent outside any transaction, and requests cannot"
                      + " be told apart.",
              TAG));
    }
    if (causes.isEmpty()
        && units.isEmpty()
        && transactions.stream().anyMatch(Transaction::writes)) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.NO_TABLES,
              "No statement is left once set-up and what was rolled back are taken out.",
              "Tag the application's requests, or send /* augur:application */ where its work"
                  + " begins (see docs/units.md)."));
    }
    return causes;
  }

  private void addDamage(List<Incompleteness> causes) {
    if (!recording.trace().finished()) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.DAMAGED_TRACE,
              "The recorder stopped before it could finish the trace.",
              "Record again, and stop the recorder with Ctrl-C or SIGTERM."));
    }
    Set<String> reasons = new LinkedHashSet<>();
    for (Event event : recording.trace().events()) {
      if (event instanceof Event.Gap gap && reasons.size() < 3) {
        reasons.add(gap.reason());
      }
    }
    for (String reason : reasons) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.DAMAGED_TRACE,
              "Some traffic was relayed but not recorded: " + reason + ".",
              "Remove the cause and record again."));
    }
  }

  /**
   * A rollback after an error is the application at work, and inserts before anything is read are
   * fixtures. Neither says whether the run commits what it writes.
   */
  private void addRollbacks(List<Incompleteness> causes) {
    int undone = 0;
    int writing = 0;
    boolean loading = true;
    for (Transaction transaction : transactions) {
      if (transaction.role == Transaction.Role.SET_UP
          || !transaction.touchesTables()
          || drawsKeys(transaction)) {
        continue;
      }
      loading &= !transaction.isUndone() && !transaction.has(Blindspots::isMoreThanLoading);
      boolean failed = transaction.has(step -> step.outcome().result() instanceof Result.Failed);
      if (!loading && transaction.writes() && !(failed && transaction.isUndone())) {
        writing++;
        undone += transaction.isUndone() ? 1 : 0;
      }
    }
    if (2 * undone > writing) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.ROLLED_BACK,
              "Most writing transactions were rolled back (" + undone + " of " + writing + ").",
              SPRING));
    }
  }

  /** Hibernate commits these on another connection, even for a test that is rolled back. */
  private static boolean drawsKeys(Transaction transaction) {
    return transaction.firstOnTables().command() instanceof Command.Select first
        && first.accesses().size() == 1
        && first.accesses().get(0).table().standsInForSequence()
        && transaction.steps.stream().filter(Step::writes).count() == 1;
  }

  private static boolean isMoreThanLoading(Step step) {
    return step.footprint().touchesTables() && !(step.command() instanceof Command.Insert);
  }

  /** A suite that says nothing of its requests may have them among what is taken as its own. */
  private boolean hidesRequestsInSandboxes(UnitOptions options) {
    if (options.grouping() != UnitOptions.Grouping.AUTOMATIC
        || transactions.stream().anyMatch(OwnWork::isApplications)) {
      return false;
    }
    long writing =
        transactions.stream().filter(part -> part.isInSandbox() && part.writes()).count();
    return BareReads.areCommon(BareReads.followedInSandboxes(transactions), (int) writing);
  }
}
