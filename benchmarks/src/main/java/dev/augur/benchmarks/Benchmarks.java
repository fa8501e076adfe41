package dev.augur.benchmarks;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The program behind {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    description =
        "Measures Augur on a throwaway server, or on the one that AUGUR_TEST_SERVER names.",
    subcommands = {
      TablesCommand.class,
      TimingsCommand.class,
      GrowthCommand.class,
      RecordWorkloadCommand.class
    },
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    scope = ScopeType.INHERIT)
public final class Benchmarks {
  private Benchmarks() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }
}
