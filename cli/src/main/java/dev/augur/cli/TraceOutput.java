package dev.augur.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Where a command writes its trace. */
@SuppressWarnings("NullAway.Init")
final class TraceOutput {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      defaultValue = "trace.json",
      description = "The trace to write (default: trace.json). A name ending in .gz is compressed.")
  private Path path;

  @Option(names = "--force", description = "Overwrite that file if it exists.")
  private boolean overwrite;

  Path path() {
    return path;
  }

  boolean overwrite() {
    return overwrite;
  }
}
