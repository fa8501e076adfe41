package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Result;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.trace.Event;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Says what the units leave unseen, and what the user can do about it. */
final class Blindspots {
  private static final String COMMIT =
      "Record with an agent, which marks the application's transactions, or let the tests commit. In"
          + " Spring, take @Transactional off the tests: Hibernate may never send the writes of a"
          + " transaction that is rolled back.";

  private static final String TAG =
      "Record with --app or an agent, tag each request's statements with /*request_id='...'*/ (see"
          + " docs/units.md), or say what a unit is with --unit connection or --unit transaction."
          + " Mark a test's own work with /* augur:setup */.";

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
      if (transaction.isTestsOwn()) {
        setUp += transaction.steps.size();
      } else if (transaction.ending == Transaction.Ending.ROLLED_BACK && !transaction.writes()) {
        quietRollbacks++;
      } else if (transaction.explicit && !transaction.onlyDrawsKeys()) {
        onlyFixturesCommit &= !transaction.has(Blindspots::isMoreThanLoading);
      }
    }
    List<String> notes = new ArrayList<>();
    if (setUp > 0) {
      notes.add("Statements taken as set-up or assertions (" + setUp + ") belong to no unit.");
    }
    if (tests.wrapped() == 0 && quietRollbacks > 0 && onlyFixturesCommit) {
      notes.add(
          "Every transaction that read wrote nothing, and was rolled back. If these are tests: "
              + COMMIT);
    }
    return notes;
  }

  List<Incompleteness> causes(
      List<JoinedRequests.Doubt> doubts, List<UnmodelledShape> unmodelled, List<Unit> units) {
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
    if (tests.wrapped() > 0) {
      causes.add(new Incompleteness(Incompleteness.Cause.ROLLED_BACK, tests.description(), COMMIT));
    } else {
      addRollbacks(causes, units);
    }
    if (!doubts.isEmpty()) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.UNKNOWN_REQUESTS,
              "Requests cannot be told apart: a write may act on an earlier read that is not in its"
                  + " unit ("
                  + doubts.stream().map(JoinedRequests.Doubt::write).distinct().count()
                  + "). The first is "
                  + Stretches.code(doubts.get(0).write())
                  + " after "
                  + Stretches.code(doubts.get(0).read())
                  + ".",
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
   * Code that reads and writes, and was only ever rolled back for no visible cause, is unsearched.
   */
  private void addRollbacks(List<Incompleteness> causes, List<Unit> units) {
    List<Transaction> undone = transactions.stream().filter(Blindspots::mayBeATest).toList();
    Set<String> searched = new HashSet<>();
    for (Unit unit : undone.isEmpty() ? List.<Unit>of() : units) {
      unit.steps().forEach(step -> searched.add(Stretches.code(step)));
    }
    List<String> unsearched =
        undone.stream()
            .flatMap(transaction -> transaction.steps.stream())
            .filter(step -> step.footprint().touchesTables())
            .map(Stretches::code)
            .filter(code -> !searched.contains(code))
            .distinct()
            .toList();
    if (!unsearched.isEmpty()) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.ROLLED_BACK,
              "Some statements ran only in transactions that were rolled back ("
                  + unsearched.size()
                  + "). The first is "
                  + unsearched.get(0)
                  + ".",
              COMMIT));
    }
  }

  /**
   * A rollback is the application at work if its request sends it, if it is inside a sandbox, or if
   * it follows an error or a write that found no row.
   */
  private static boolean mayBeATest(Transaction transaction) {
    return transaction.ending == Transaction.Ending.ROLLED_BACK
        && transaction.role != Transaction.Role.SET_UP
        && !transaction.isInSandbox()
        && !transaction.endsInItsRequest()
        && transaction.writes()
        && transaction.has(step -> step.footprint().touchesTables() && !step.writes())
        && !transaction.has(
            step ->
                step.outcome().result() instanceof Result.Failed
                    || (step.command() instanceof Command.Update
                        && step.outcome().reads().isEmpty()));
  }

  private static boolean isMoreThanLoading(Step step) {
    return step.footprint().touchesTables() && !(step.command() instanceof Command.Insert);
  }
}
