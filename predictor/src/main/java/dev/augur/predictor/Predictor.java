package dev.augur.predictor;

import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.Account;
import dev.augur.predictor.result.Audit;
import dev.augur.predictor.result.Coverage;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Overview;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Search;
import dev.augur.predictor.result.Statistics;
import dev.augur.predictor.unit.Overviews;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Level;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Trace;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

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
    return Investigation.of(trace, options, acceptance)
        .map(Investigation::explain)
        .orElseGet(() -> unrun(options, Duration.ofNanos(System.nanoTime() - start)));
  }

  private static Prediction unrun(Options options, Duration spent) {
    return new Prediction(
        List.of(),
        List.of(),
        List.of(Incompleteness.timeout("while the recording was being rerun")),
        List.of(),
        List.of(),
        new Coverage(0, 0),
        new Search(
            options.level().toString(),
            0,
            0,
            false,
            options.unitsPerCycle(),
            options.instancesPerSite(),
            "The search did not begin.",
            Account.NONE),
        new Statistics(0, 0, Duration.ZERO, Duration.ZERO, 0, spent, spent));
  }

  /**
   * Decides whether the recorded run itself was view serializable. With {@code listAborts}, also
   * what serializable snapshot isolation would have aborted.
   */
  public static Audit check(Trace trace, Options options, boolean listAborts) {
    return Auditor.audit(trace, options.withUnits(inSessionOrder(options.units())), listAborts);
  }

  /** A run that is checked did have its session order, and a portable level is defined by it. */
  static UnitOptions inSessionOrder(UnitOptions units) {
    return units.withSessionOrder(units.order() != UnitOptions.SessionOrder.IGNORE);
  }

  /** What the trace holds. */
  public static Overview overview(Trace trace, Options options) {
    RecordedRun recording = Rerun.of(trace);
    return Overviews.of(recording, Units.of(recording, options.units()));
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
