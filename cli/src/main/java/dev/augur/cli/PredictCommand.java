package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code augur predict}. */
@Command(
    name = "predict",
    description = "Find the races that a recorded run did not hit, but that the database allows.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  augur predict trace.json",
      "  augur predict trace.json --isolation read-committed --output report.html",
      "  augur predict *.json --baseline augur-baseline.json --fail-on high"
    })
final class PredictCommand extends ReportingCommand {
  @Mixin private SearchOptions search = new SearchOptions();

  @Override
  boolean failsOnEveryRank() {
    return search.isLiteral();
  }

  @Override
  Report report(Policy policy) {
    try (Progress progress = progress()) {
      return Report.of(
          Report.Question.PREDICT,
          analyseEach(progress, search.predictor(progress, acceptance(policy))),
          policy);
    }
  }
}
