package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Report;
import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.result.Audit;
import dev.augur.trace.Trace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code augur check}. */
@Command(
    name = "check",
    description = "Say whether a recorded run, or a witness, was itself view serializable.",
    footerHeading = "%nExamples:%n",
    footer = {"  augur check load-test.json", "  augur check load-test.json --ssi-aborts"})
final class CheckCommand extends ReportingCommand {
  @Mixin private LimitOptions limits = new LimitOptions();

  @Option(
      names = "--ssi-aborts",
      description =
          "List the transactions that serializable snapshot isolation would abort although the run"
              + " is serializable.")
  private boolean listAborts;

  @Override
  boolean failsOnEveryRank() {
    return true;
  }

  @Override
  Report report(Policy policy) {
    try (Progress progress = progress()) {
      Options options = limits.options(progress);
      return Report.of(
          Report.Question.CHECK,
          analyseEach(progress, (name, trace) -> check(name, trace, options)),
          policy);
    }
  }

  private Analysis check(String name, Trace trace, Options options) {
    Audit audit = Predictor.check(trace, options, listAborts);
    return new Analysis(name, audit.result(), audit.needlessAborts());
  }
}
