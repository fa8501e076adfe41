package dev.augur.predictor;

import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.check.Aborts;
import dev.augur.predictor.check.RunCheck;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.Cause;
import dev.augur.predictor.explain.Findings;
import dev.augur.predictor.explain.RaceFinder;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.Account;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.Audit;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Search;
import dev.augur.predictor.search.Tally;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Level;
import dev.augur.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Puts the result of a {@link RunCheck} into the form of a report. */
final class Auditor {
  private Auditor() {}

  static Audit audit(Trace trace, Options options, boolean listAborts) {
    long start = System.nanoTime();
    RecordedRun recording = Rerun.of(trace);
    Units units = Units.of(recording, options.units());
    Duration rerun = Duration.ofNanos(System.nanoTime() - start);
    Conflicts conflicts = new Conflicts(units.all(), Level.RECORDED, new Inference(true));
    RunCheck check =
        RunCheck.of(
            recording,
            units.all(),
            conflicts,
            options.literal() ? Equivalence.RESPONSES : Equivalence.RESPONSES_AND_ROWS,
            Deadline.after(options.timeout()));

    Tally tally = new Tally();
    List<Cause> causes =
        Cause.allOf(
            new RaceFinder(trace, units, conflicts, Acceptance.NONE).racesIn(check.violations()),
            Acceptance.NONE);
    Findings explaining = new Findings(recording, conflicts, causes, List.of());
    List<Finding> findings =
        causes.stream().map(cause -> explaining.of(cause, Advice.NONE, List.of())).toList();
    List<Incompleteness> incomplete =
        new ArrayList<>(check.isForeignWitness() ? List.of() : units.incomplete());
    if (check.undecided() > 0) {
      incomplete.add(
          new Incompleteness(
              Incompleteness.Cause.UNDECIDED,
              "For "
                  + check.undecided()
                  + " parts of the run, no serial order was found, and no proof that there is none.",
              "Check a shorter run, or give a longer --timeout."));
    }
    String description =
        check.overlaps().isEmpty() && !check.isForeignWitness()
            ? "No two units of the run overlapped."
            : "Serial orders of the run's units were run and compared with its responses"
                + (check.isSettled()
                    ? ", until " + check.violations().size() + " sets of units had none."
                    : ".");
    Search search =
        new Search(
            Predictor.isolation(units, Level.RECORDED),
            units.all().size(),
            check.overlaps().size(),
            check.undecided() == 0 && !check.isSettled(),
            units.all().size(),
            1,
            description,
            Account.NONE);
    Prediction result =
        new Prediction(
            findings,
            List.of(),
            incomplete,
            check.isForeignWitness() ? List.of() : units.unmodelled(),
            units.notes(),
            recording.coverage(),
            search,
            tally.statistics(rerun, Duration.ofNanos(System.nanoTime() - start)));
    return new Audit(
        result,
        listAborts && findings.isEmpty()
            ? check.overlaps().stream()
                .flatMap(overlap -> Aborts.of(overlap).stream())
                .distinct()
                .toList()
            : List.of());
  }
}
