package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Report;
import dev.augur.predictor.result.Acceptance;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code augur demo}. Its trace is a recording of the example {@code Bank}. */
@SuppressWarnings("NullAway.Init")
@Command(
    name = "demo",
    description = "Analyse a bundled recording of a small bank. Needs no database.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  augur demo",
      "  augur demo --output report.html",
      "  augur demo --isolation serializable"
    })
final class DemoCommand implements Callable<Integer> {
  private static final String TRACE = "bank.json";

  @Spec private CommandSpec spec;
  @Mixin private OutputOptions output;
  @Mixin private SearchOptions search;

  @Override
  public Integer call() throws IOException {
    output.validate(List.of());
    PrintWriter err = spec.commandLine().getErr();
    err.println("A bank paid out 30 and then 50 from an account of 100. That run went well.");
    err.println("Here is what else the database would have allowed.");
    err.println();
    try (InputStream bundled = DemoCommand.class.getResourceAsStream(TRACE);
        Progress unshown = new Progress(err, false)) {
      Trace trace = TraceFiles.read(Objects.requireNonNull(bundled), TRACE);
      Analysis analysis = search.predictor(unshown, Acceptance.NONE).apply(TRACE, trace);
      Report report =
          Report.of(
              Report.Question.PREDICT,
              List.of(analysis),
              Policy.DEFAULT.failingOn(List.of(), search.isLiteral()));
      output.write(report, spec.commandLine().getOut(), err);
    }
    return ExitStatus.CLEAN;
  }
}
