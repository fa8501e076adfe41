package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Report;
import dev.augur.predictor.result.Acceptance;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that ends in a report and its exit status. */
@SuppressWarnings("NullAway.Init")
@Command(
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:nothing that fails the run",
      "1:findings",
      "2:bad usage, bad input or a failure",
      "3:nothing that fails the run, but the analysis is incomplete"
    })
abstract class VerdictCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private OutputOptions output;
  @Mixin private PolicyOptions judging;

  /** The files that no output may replace. */
  abstract List<Path> inputs();

  /** Does the command's work, under a policy from {@link #policyOver}. */
  abstract Report judged();

  @Override
  public Integer call() throws IOException {
    PrintWriter err = commandLine().getErr();
    output.validate(Stream.concat(inputs().stream(), judging.files()).toList());
    Report found = judged();
    requireOnly(found);
    Report report = judging.settle(found, err);
    output.write(report, commandLine().getOut(), err);
    return switch (report.verdict()) {
      case CLEAN -> ExitStatus.CLEAN;
      case VIOLATION -> ExitStatus.FINDINGS;
      case INCOMPLETE -> ExitStatus.INCOMPLETE;
    };
  }

  /** Refuses an {@code --only} that names nothing. */
  void requireOnly(Report report) {
    report.policy().requireOnlyAmong(report.sites());
  }

  /** The user's options, and {@code usual} where there are none. */
  Policy policyOver(Policy usual) {
    return judging.policyOver(usual);
  }

  Acceptance acceptance(Policy policy) {
    return judging.acceptance(policy);
  }

  boolean needsWholeWitnesses() {
    return output.needsWholeWitnesses();
  }

  CommandLine commandLine() {
    return spec.commandLine();
  }

  Progress progress() {
    return new Progress(commandLine().getErr(), Terminal.isErr());
  }
}
