package dev.augur.benchmarks;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import picocli.CommandLine.Option;

/** Which Augur is timed, and where its files go. */
final class Bench {
  @Option(
      names = "--traces",
      description = "Where recordings are kept, and taken from if they are there.")
  private Path folder = Path.of("benchmarks/target/traces");

  @Option(names = "--augur", description = "The launcher.")
  private Path launcher = Path.of("augur");

  void prepare() throws IOException, InterruptedException {
    Files.createDirectories(folder);
    // The first run builds Augur and its class archive.
    start(Redirect.DISCARD, List.of("demo")).finish();
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  /** The trace with this name, which is recorded in this process unless it is there already. */
  Path traceOf(WorkloadRun run, String name) throws SQLException {
    Path trace = file(name + ".json");
    if (!Files.exists(trace)) {
      run.record(trace);
    }
    return trace;
  }

  TimedProcess start(Redirect output, List<String> arguments) throws IOException {
    return TimedProcess.start(launcher, output, arguments);
  }
}
