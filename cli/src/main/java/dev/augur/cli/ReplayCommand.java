package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Report;
import dev.augur.predictor.result.Finding;
import dev.augur.proxy.Upstream;
import dev.augur.replay.ReplayResult;
import dev.augur.replay.Replayer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code augur replay}. */
@Command(
    name = "replay",
    customSynopsis = "augur replay TRACE... --upstream HOST:PORT --user USER [OPTIONS]",
    description = "Predict, then run each finding on a real server, in a scratch database.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  augur replay trace.json --upstream 127.0.0.1:3306 --user root",
      "  augur replay trace.json --upstream 127.0.0.1:3306 --user root --export races",
      "  augur replay report.json --upstream 127.0.0.1:3306 --user root --only 3fa9"
    })
final class ReplayCommand extends ReportingCommand {
  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private SearchOptions search = new SearchOptions();

  @Override
  boolean failsOnEveryRank() {
    return search.isLiteral();
  }

  @Override
  Report report(Policy policy) {
    Upstream upstream = server.upstream();
    // Connects first, so that a wrong password does not cost a whole analysis.
    try (Replayer replayer = Replayer.connect(upstream.toString(), upstream.connector());
        Progress progress = progress()) {
      Report report =
          Report.of(
              Report.Question.PREDICT,
              predictEach(progress, search, policy, (analysis, trace) -> analysis),
              policy);
      List<Entry<Finding>> findings = Entry.shown(report.findings());
      Map<String, ReplayResult> results = new LinkedHashMap<>();
      for (Entry<Finding> entry : findings) {
        progress.show("replaying race " + (results.size() + 1) + " of " + findings.size());
        results.put(entry.item().fingerprint(), replayer.replay(entry.item().witness()));
      }
      return report.withReplays(results);
    }
  }
}
