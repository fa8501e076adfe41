package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Report;
import dev.augur.confirm.Confirmer;
import dev.augur.proxy.Upstream;
import dev.augur.trace.Trace;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code augur confirm}. */
@Command(
    name = "confirm",
    customSynopsis = {
      "augur confirm TRACE... --upstream HOST:PORT --user USER --app URL",
      "                     [OPTIONS] [-- COMMAND...]"
    },
    description = {
      "Make each race happen in the running application, on a scratch database, and show the damage.",
      "COMMAND, if given, starts the application. It finds the proxy in AUGUR_HOST and AUGUR_PORT."
    },
    preprocessor = ConfirmCommand.TakeCommand.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  augur confirm trace.json --upstream 127.0.0.1:3306 --user root \\",
      "      --app http://127.0.0.1:8000",
      "  augur confirm trace.json --upstream 127.0.0.1:3306 --user root \\",
      "      --app http://127.0.0.1:8000 --only 3fa9c2d1 -- npm start"
    })
@SuppressWarnings("NullAway.Init")
final class ConfirmCommand extends ReportingCommand {
  @Mixin private ServerOptions server = new ServerOptions();

  @Option(
      names = "--app",
      required = true,
      paramLabel = "URL",
      description = "Where the application serves HTTP.")
  private URI application;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      defaultValue = "127.0.0.1:3307",
      description = "Where the application connects (default: ${DEFAULT-VALUE}).")
  private InetSocketAddress listen;

  @Mixin private CertificateOptions tls = new CertificateOptions();
  @Mixin private RacingOptions racing = new RacingOptions();
  @Mixin private SearchOptions search = new SearchOptions();

  private final List<String> command = new ArrayList<>();

  /** What follows {@code --} would otherwise be taken for more traces. */
  static final class TakeCommand implements IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // The stack is picocli's.
    public boolean preprocess(
        Stack<String> arguments, CommandSpec spec, ArgSpec none, Map<String, Object> info) {
      // The next argument is on top.
      List<String> rest = arguments.subList(0, arguments.lastIndexOf("--") + 1);
      rest.stream()
          .limit(Math.max(0, rest.size() - 1))
          .forEach(word -> ((ConfirmCommand) spec.userObject()).command.add(0, word));
      rest.clear();
      return false;
    }
  }

  @Override
  boolean failsOnEveryRank() {
    return false;
  }

  @Override
  void requireOnly(Report report) {
    RacingOptions.requireOnly(report);
  }

  @Override
  Report report(Policy policy) {
    racing.validate(application);
    Upstream upstream = server.upstream();
    try (Progress progress = progress()) {
      return Report.of(
          Report.Question.CONFIRM,
          predictEach(
              progress,
              search,
              policy,
              (analysis, trace) -> confirm(analysis, trace, upstream, policy, progress)),
          policy);
    }
  }

  private Analysis confirm(
      Analysis analysis, Trace trace, Upstream upstream, Policy policy, Progress progress) {
    PrintWriter err = commandLine().getErr();
    progress.show("making a scratch database");
    try (Confirmer confirmer =
            new Confirmer(trace, upstream, listen, tls.certificate(), application);
        ServedApplication served =
            command.isEmpty()
                ? null
                : new ServedApplication(command, confirmer.address(), application, err)) {
      if (served != null) {
        served.awaitStart(application);
      }
      return racing.confirm(confirmer, analysis, policy, progress, err);
    }
  }
}
