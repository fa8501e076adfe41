package dev.augur.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code augur record}. */
@Command(
    name = "record",
    description = {
      "Stand between an application and its server, and write a trace of what it does.",
      "A trace holds the databases' data."
    },
    showEndOfOptionsDelimiterInUsageHelp = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  augur record --upstream 127.0.0.1:3306 --user root --database shop",
      "  augur record --upstream 127.0.0.1:3306 --user root --database 'test*' -- make",
      "  augur record --upstream 127.0.0.1:3306 --user root --database shop \\",
      "      --app http://127.0.0.1:8000"
    })
@SuppressWarnings("NullAway.Init")
final class RecordCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private ServerOptions server;
  @Mixin private TraceOutput output;
  @Mixin private RecordOptions recording;

  @Parameters(
      paramLabel = "COMMAND",
      description =
          "Record while this runs, and pass on its exit status. It finds the proxy in AUGUR_HOST and AUGUR_PORT, and the HTTP front in AUGUR_APP_URL.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    RecordOptions.Job job =
        new RecordOptions.Job(server.upstream(), output.path(), output.overwrite(), command);
    try (StopSignal stop = new StopSignal()) {
      return stop.exitWith(recording.record(job, spec.commandLine().getErr(), stop).status());
    }
  }
}
