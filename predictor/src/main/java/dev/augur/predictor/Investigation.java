package dev.augur.predictor;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.Cause;
import dev.augur.predictor.explain.Collision;
import dev.augur.predictor.explain.Findings;
import dev.augur.predictor.explain.RaceFinder;
import dev.augur.predictor.fix.Fixes;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.search.Bounds;
import dev.augur.predictor.search.Ledger;
import dev.augur.predictor.search.TraceSearch;
import dev.augur.predictor.solve.DangerousStructures;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One analysis, from the rerun to the explained findings. All of its stages share one deadline. */
final class Investigation {
  private final long start = System.nanoTime();
  private final Options options;
  private final Acceptance acceptance;
  private final RecordedRun recording;
  private final Units units;
  private final Duration rerun;
  private final Conflicts conflicts;
  private final Bounds bounds;
  private final Ledger ledger;

  private Investigation(Trace trace, Options options, Acceptance acceptance) {
    this.options = options;
    this.acceptance = acceptance;
    Deadline deadline = Deadline.after(options.timeout());
    options.progress().reached("Rerunning the recording", 0, 0);
    recording = Rerun.of(trace, deadline::check);
    units =
        Units.of(
            recording,
            options.level().isPortable()
                ? Predictor.inSessionOrder(options.units())
                : options.units());
    rerun = Duration.ofNanos(System.nanoTime() - start);

    options.progress().reached("Screening", 0, 0);
    Inference inference = new Inference(options.literal(), units.all());
    conflicts = new Conflicts(units.all(), options.level(), inference);
    bounds =
        new Bounds(
            options.mode(),
            options.racesTwins() ? new Twins(recording, inference) : null,
            options.unitsPerCycle(),
            options.instancesPerSite(),
            engineOf(options),
            deadline,
            new RaceFinder(trace, units, conflicts, acceptance));
    ledger =
        TraceSearch.of(
            recording,
            units,
            conflicts,
            bounds,
            (done, total) -> options.progress().reached("Searching code sites", done, total));
  }

  /** Searches the trace. None if time runs out before the search begins. */
  static Optional<Investigation> of(Trace trace, Options options, Acceptance acceptance) {
    try {
      return Optional.of(new Investigation(trace, options, acceptance));
    } catch (OutOfTime late) {
      return Optional.empty();
    }
  }

  private static Bounds.Engine engineOf(Options options) {
    return switch (options.level().isPortable() ? Options.Engine.SOLVE : options.engine()) {
      case AUTOMATIC -> Bounds.Engine.EXPLORE_THEN_SOLVE;
      case EXPLORE -> Bounds.Engine.EXPLORE;
      case SOLVE -> Bounds.Engine.SOLVE;
    };
  }

  Prediction explain() {
    options.progress().reached("Explaining", 0, 0);
    List<Cause> causes = Cause.allOf(ledger.tally().races(), acceptance);
    List<Collision> collisions = ledger.tally().collisions();
    Fixes fixes =
        new Fixes(
            recording,
            conflicts,
            bounds.twins(),
            bounds.finder(),
            (int) causes.stream().filter(cause -> wantsFixes(cause.lead().site())).count(),
            bounds.deadline());
    Findings explaining = new Findings(recording, conflicts, causes, collisions);
    List<Finding> findings =
        causes.parallelStream()
            .map(
                cause ->
                    explaining.of(
                        cause,
                        wantsFixes(cause.lead().site()) ? fixes.advise(cause) : Advice.NONE,
                        options.level() == Level.SNAPSHOT
                            ? DangerousStructures.find(cause.lead().execution())
                            : List.of()))
            .toList();
    List<Hazard> hazards =
        collisions.parallelStream()
            .map(
                collision ->
                    explaining
                        .of(collision)
                        .withAdvice(
                            wantsFixes(collision.site()) ? fixes.advise(collision) : Advice.NONE))
            .toList();
    List<Incompleteness> incomplete = new ArrayList<>(units.incomplete());
    incomplete.addAll(ledger.incomplete());
    return new Prediction(
        findings,
        hazards,
        incomplete,
        units.unmodelled(),
        units.notes(),
        recording.coverage(),
        ledger.search(Predictor.isolation(units, options.level())),
        ledger.tally().statistics(rerun, Duration.ofNanos(System.nanoTime() - start)));
  }

  private boolean wantsFixes(CodeSite site) {
    return options.fixes() && !acceptance.hides(site);
  }
}
