package dev.augur.cli;

import dev.augur.cli.report.machine.JsonReport;
import dev.augur.cli.report.terminal.OverviewText;
import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.result.Overview;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code augur inspect}. */
@SuppressWarnings("NullAway.Init")
@Command(
    name = "inspect",
    description = "Show what a trace holds, what is modelled, and what became of each request.",
    footerHeading = "%nExamples:%n",
    footer = {"  augur inspect trace.json", "  augur inspect trace.json --unit request --verbose"})
final class InspectCommand implements Callable<Integer> {
  static final class Formats extends Choices<Format> {
    Formats() {
      super(new Format[] {Format.TEXT, Format.JSON});
    }
  }

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "TRACE", description = "A recording.")
  private Path trace;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      converter = Formats.class,
      completionCandidates = Formats.class,
      description = "text (default) or json.")
  private Format format = Format.TEXT;

  @Option(
      names = "--no-search",
      description = "Do not search, which is faster. Only what no search would get is then listed.")
  private boolean noSearch;

  @Mixin private GroupingOptions grouping;
  @Mixin private ViewOptions looks;

  @Override
  public Integer call() throws IOException {
    Overview overview;
    try (Progress progress = new Progress(spec.commandLine().getErr(), Terminal.isErr())) {
      progress.show("reading " + trace);
      Trace recorded = TraceFiles.read(trace);
      Options options = grouping.options(progress).withFixes(false);
      overview = Predictor.overview(recorded, options);
      if (!noSearch) {
        overview = overview.after(Predictor.predict(recorded, options));
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    if (format == Format.JSON) {
      JsonReport.of(trace.toString(), overview).write(out);
    } else {
      out.print(OverviewText.of(trace.toString(), overview, looks.view(false)));
    }
    return ExitStatus.CLEAN;
  }
}
