package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Report;
import dev.augur.cli.saved.SavedReport;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code augur report}. */
@SuppressWarnings("NullAway.Init")
@Command(
    name = "report",
    description = "Show, filter or convert the analysis in a JSON report, without searching again.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  augur predict trace.json --output report.json",
      "  augur report report.json --only 3fa9",
      "  augur report report.json --baseline augur-baseline.json --output report.sarif"
    })
final class ReportCommand extends VerdictCommand {
  @Parameters(paramLabel = "REPORT", description = "What --format json wrote.")
  private Path file;

  @Override
  List<Path> inputs() {
    return List.of(file);
  }

  @Override
  Report judged() {
    SavedReport saved = SavedReport.read(file);
    Policy policy = policyOver(saved.policy());
    return (needsWholeWitnesses() ? saved.opened(file) : saved).under(policy);
  }
}
