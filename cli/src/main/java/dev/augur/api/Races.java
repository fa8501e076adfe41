package dev.augur.api;

import dev.augur.cli.Format;
import dev.augur.cli.policy.BaselineFile;
import dev.augur.cli.policy.FailOn;
import dev.augur.cli.policy.IgnoreRule;
import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Entry;
import dev.augur.cli.report.HelperFrames;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.secret.RequestSecrets;
import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Verdict;
import dev.augur.trace.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Augur predicts from one trace. Immutable; its {@code toString} is the text report. */
public final class Races {
  private final Trace trace;
  private final Options options;

  /** What is found if every race fails. */
  private final Prediction plain;

  private final Policy policy;
  private @Nullable Report report;

  private Races(Trace trace, Options options, Prediction plain, Policy policy) {
    this.trace = trace;
    this.options = options;
    this.plain = plain;
    this.policy = policy;
  }

  public static Races in(Trace trace, Options options) {
    return new Races(
        trace,
        options,
        Predictor.predict(trace, options),
        Policy.DEFAULT.failingOn(List.of(), options.literal()));
  }

  private Races under(Policy other) {
    return new Races(trace, options, plain, other);
  }

  /** Made when it is first needed, so that a chain of settings searches behind races only once. */
  private synchronized Report report() {
    if (report == null) {
      Acceptance acceptance = policy.acceptance();
      boolean accepted =
          plain.findings().stream()
              .flatMap(finding -> finding.withVariants().stream())
              .map(Finding::site)
              .anyMatch(acceptance::hides);
      Prediction prediction = accepted ? Predictor.predict(trace, options, acceptance) : plain;
      report =
          Report.of(
              Report.Question.PREDICT,
              List.of(
                  HelperFrames.droppedFrom(new Analysis("the recording", prediction), trace)
                      .from(new Analysis.Origin(null, RequestSecrets.of(trace), null))),
              policy);
    }
    return report;
  }

  /** Without what a baseline file accepts, as {@code --baseline}. */
  public Races withBaseline(Path file) {
    return under(policy.withBaseline(BaselineFile.read(file)));
  }

  /** Without what a rule such as {@code table:sessions} hides, as {@code --ignore}. */
  public Races ignoring(String rule) {
    List<IgnoreRule> rules =
        Stream.concat(policy.rules().stream(), Stream.of(IgnoreRule.parse(rule))).toList();
    return under(new Policy(policy.baseline(), rules, policy.failOn(), policy.only()));
  }

  /** With another threshold, as {@code --fail-on}. */
  public Races failingOn(FailOn... thresholds) {
    return under(policy.failingOn(List.of(thresholds), options.literal()));
  }

  public Verdict verdict() {
    return report().verdict();
  }

  /** Highest rank first. */
  public List<Finding> findings() {
    return Entry.shown(report().findings()).stream().map(Entry::item).toList();
  }

  public List<Hazard> hazards() {
    return Entry.shown(report().hazards()).stream().map(Entry::item).toList();
  }

  /** Writes the report in the format that the file's name asks for, as {@code --output}. */
  public Races write(Path file) {
    Format.of(file).write(report(), ReportView.PLAIN, file);
    return this;
  }

  /**
   * Passes only if the verdict is clean. An incomplete analysis fails too, since it proves nothing.
   *
   * @throws AssertionError with the text report as its message
   */
  public void assertNone() {
    if (verdict() != Verdict.CLEAN) {
      throw new AssertionError(toString());
    }
  }

  @Override
  public String toString() {
    return Format.TEXT.render(report(), ReportView.PLAIN);
  }
}
