package dev.augur.predictor;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.Cause;
import dev.augur.predictor.explain.Findings;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.explain.RaceFinder;
import dev.augur.predictor.fix.Fixes;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.Audit;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Overview;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.search.Bounds;
import dev.augur.predictor.search.Ledger;
import dev.augur.predictor.search.TraceSearch;
import dev.augur.predictor.solve.DangerousStructures;
import dev.augur.predictor.unit.Overviews;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Level;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Predicts the races of a recorded run. */
public final class Predictor {
  private Predictor() {}

  /** Finds the executions that the isolation level allows and that are not view serializable. */
  public static Prediction predict(Trace trace, Options options) {
    return predict(trace, options, Acceptance.NONE);
  }

  /** The same, but races that are accepted do not keep it from finding others. */
  public static Prediction predict(Trace trace, Options options, Acceptance acceptance) {
    long start = System.nanoTime();
    options.progress().reached("Rerunning the recording", 0, 0);
    RecordedRun recording = Rerun.of(trace);
    Units units =
        Units.of(
            recording,
            options.level().isPortable() ? inSessionOrder(options.units()) : options.units());
    Duration rerun = Duration.ofNanos(System.nanoTime() - start);

    options.progress().reached("Screening", 0, 0);
    Conflicts conflicts =
        new Conflicts(units.all(), options.level(), new Inference(options.literal(), units.all()));
    Bounds bounds =
        bounds(
            options,
            options.racesTwins() ? new Twins(recording, conflicts.inference()) : null,
            new RaceFinder(units.all(), conflicts, acceptance));
    BiConsumer<Long, Long> progress =
        (done, total) -> options.progress().reached("Searching code sites", done, total);
    Ledger search = TraceSearch.of(recording, units, conflicts, bounds, progress);
    List<Cause> causes = Cause.allOf(search.tally().races(), acceptance);
    options.progress().reached("Explaining", 0, 0);
    Predicate<Race> wantsFixes = race -> options.fixes() && !acceptance.hides(race.site());
    Fixes fixes =
        new Fixes(
            recording,
            conflicts,
            bounds.twins(),
            bounds.finder(),
            (int) causes.stream().map(Cause::lead).filter(wantsFixes).count(),
            Deadline.after(options.timeout()));
    Findings explaining = new Findings(recording, conflicts, causes, search.tally().collisions());
    List<Finding> findings =
        causes.parallelStream()
            .map(
                cause ->
                    explaining.of(
                        cause,
                        wantsFixes.test(cause.lead()) ? fixes.advise(cause) : Advice.NONE,
                        options.level() == Level.SNAPSHOT
                            ? DangerousStructures.find(cause.lead().execution())
                            : List.of()))
            .toList();
    List<Hazard> hazards =
        search.tally().collisions().parallelStream()
            .map(
                collision ->
                    explaining
                        .of(collision)
                        .withAdvice(
                            options.fixes() && !acceptance.hides(collision.site())
                                ? fixes.advise(collision)
                                : Advice.NONE))
            .toList();
    List<Incompleteness> incomplete = new ArrayList<>(units.incomplete());
    incomplete.addAll(search.incomplete());
    return new Prediction(
        findings,
        hazards,
        incomplete,
        units.unmodelled(),
        units.notes(),
        recording.coverage(),
        search.search(isolation(units, options.level())),
        search.tally().statistics(rerun, Duration.ofNanos(System.nanoTime() - start)));
  }

  /**
   * Decides whether the recorded run itself was view serializable. With {@code listAborts}, also
   * what serializable snapshot isolation would have aborted.
   */
  public static Audit check(Trace trace, Options options, boolean listAborts) {
    return Auditor.audit(trace, options.withUnits(inSessionOrder(options.units())), listAborts);
  }

  /** A run that is checked did have its session order, and a portable level is defined by it. */
  private static UnitOptions inSessionOrder(UnitOptions units) {
    return units.withSessionOrder(units.order() != UnitOptions.SessionOrder.IGNORE);
  }

  /** What the trace holds. */
  public static Overview overview(Trace trace, Options options) {
    RecordedRun recording = Rerun.of(trace);
    return Overviews.of(recording, Units.of(recording, options.units()));
  }

  private static Bounds bounds(Options options, @Nullable Twins twins, RaceFinder finder) {
    Bounds.Engine engine =
        switch (options.level().isPortable() ? Options.Engine.SOLVE : options.engine()) {
          case AUTOMATIC -> Bounds.Engine.EXPLORE_THEN_SOLVE;
          case EXPLORE -> Bounds.Engine.EXPLORE;
          case SOLVE -> Bounds.Engine.SOLVE;
        };
    return new Bounds(
        options.mode(),
        twins,
        options.unitsPerCycle(),
        options.instancesPerSite(),
        engine,
        Deadline.after(options.timeout()),
        finder);
  }

  static String isolation(Units units, Level level) {
    Set<IsolationLevel> recorded = EnumSet.noneOf(IsolationLevel.class);
    units
        .all()
        .forEach(
            unit ->
                unit.steps().stream()
                    .filter(step -> step.footprint().touchesTables())
                    .forEach(step -> recorded.add(step.call().level())));
    return level != Level.RECORDED || recorded.isEmpty()
        ? level.toString()
        : recorded.stream()
            .map(each -> Level.valueOf(each.name()).toString())
            .collect(Collectors.joining(", "));
  }
}
