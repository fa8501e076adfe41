package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Report;
import dev.augur.predictor.result.Acceptance;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What predict, check and replay share: traces in, a report and its exit status out. */
@SuppressWarnings("NullAway.Init")
@Command(
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:nothing found",
      "1:findings",
      "2:bad usage, bad input or a failure",
      "3:nothing found, but the analysis is incomplete"
    })
abstract class ReportingCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "TRACE",
      description = "A recording. Several are analysed one by one, into one report.")
  private List<Path> traces;

  @Mixin private OutputOptions output;
  @Mixin private PolicyOptions judging;

  abstract Report report(Policy policy);

  /** Whether low findings fail too, unless {@code --fail-on} says otherwise. */
  abstract boolean failsOnEveryRank();

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    output.validate(Stream.concat(traces.stream(), judging.files()).toList());
    Policy policy = judging.policy(failsOnEveryRank());
    Report found = report(policy);
    policy.requireOnlyAmong(found.sites());
    Report report = judging.settle(found, policy, err);
    output.write(report, spec.commandLine().getOut(), err);
    return switch (report.verdict()) {
      case CLEAN -> ExitStatus.CLEAN;
      case VIOLATION -> ExitStatus.FINDINGS;
      case INCOMPLETE -> ExitStatus.INCOMPLETE;
    };
  }

  Acceptance acceptance(Policy policy) {
    return judging.acceptance(policy);
  }

  Progress progress() {
    return new Progress(spec.commandLine().getErr(), Terminal.isErr());
  }

  /** Only one trace is in memory at a time. */
  List<Analysis> analyseEach(Progress progress, BiFunction<String, Trace, Analysis> analyse) {
    List<Analysis> analyses = new ArrayList<>();
    for (Path trace : traces.stream().distinct().toList()) {
      progress.show("reading " + trace);
      analyses.add(analyse.apply(trace.toString(), TraceFiles.read(trace)));
    }
    return analyses;
  }
}
