package dev.augur.cli;

import dev.augur.cli.report.Version;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** {@code augur} itself: the list of commands, help and the version. */
@Command(
    name = "augur",
    description = "Finds the race conditions in a MySQL application from one ordinary run.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  augur demo",
      "  augur record --upstream 127.0.0.1:3306 --user root --database shop -- mvn test",
      "  augur predict trace.json",
      "  augur replay trace.json --upstream 127.0.0.1:3306 --user root"
    })
final class AugurCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  /** Building a command's model takes reflection, so only the one that is asked for is built. */
  static CommandLine commandLine(String... arguments) {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("demo", DemoCommand::new);
    commands.put("run", RunCommand::new);
    commands.put("record", RecordCommand::new);
    commands.put("predict", PredictCommand::new);
    commands.put("confirm", ConfirmCommand::new);
    commands.put("replay", ReplayCommand::new);
    commands.put("report", ReportCommand::new);
    commands.put("check", CheckCommand::new);
    commands.put("inspect", InspectCommand::new);

    commands.put("merge", MergeCommand::new);
    commands.put("completion", CompletionCommand::new);
    commands.put("help", HelpCommand::new);
    CommandLine augur = new CommandLine(new AugurCommand());
    augur.getCommandSpec().version("augur " + Version.current());
    Supplier<Object> named = arguments.length == 0 ? null : commands.get(arguments[0]);
    if (named != null) {
      augur.addSubcommand(arguments[0], named.get());
    } else {
      commands.forEach((name, command) -> augur.addSubcommand(name, command.get()));
    }
    for (CommandLine command : augur.getSubcommands().values()) {
      command.getCommandSpec().usageMessage().sortOptions(false).abbreviateSynopsis(true);
    }
    return augur.setUsageHelpWidth(100).setUsageHelpLongOptionsMaxWidth(24);
  }

  @Override
  public Integer call() {
    spec.commandLine().usage(spec.commandLine().getErr());
    return ExitStatus.FAILURE;
  }
}
