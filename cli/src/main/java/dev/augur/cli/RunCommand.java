package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Report;
import dev.augur.confirm.Confirmer;
import dev.augur.proxy.Upstream;
import dev.augur.trace.InputException;
import dev.augur.trace.Trace;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code augur run}. */
@Command(
    name = "run",
    customSynopsis = {
      "augur run --upstream HOST:PORT --user USER --database NAME [OPTIONS]",
      "                 -- COMMAND..."
    },
    description = {
      "Record COMMAND, predict and, given --app, confirm.",
      "With --app, the application must go on running after COMMAND has ended."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  augur run --upstream 127.0.0.1:3306 --user root --database shop -- make test",
      "  augur run --upstream 127.0.0.1:3306 --user root --database shop \\",
      "      --listen 127.0.0.1:3307 --app http://127.0.0.1:8000 -- npm test"
    })
@SuppressWarnings("NullAway.Init")
final class RunCommand extends VerdictCommand {
  private static final Path LAST_RUN = Path.of("augur-last-run.json.gz");

  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private RecordOptions recording = new RecordOptions();

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description =
          "A new file for the trace (default: augur-last-run.json.gz, which each run replaces).")
  private @Nullable Path kept;

  @Mixin private RacingOptions racing = new RacingOptions();
  @Mixin private SearchOptions search = new SearchOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description =
          "The tests. They find the proxy in AUGUR_HOST and AUGUR_PORT, and the HTTP front in AUGUR_APP_URL.")
  private List<String> command;

  @Override
  List<Path> inputs() {
    return List.of(trace());
  }

  private Path trace() {
    return kept == null ? LAST_RUN : kept;
  }

  @Override
  void requireOnly(Report report) {
    RacingOptions.requireOnly(report);
  }

  @Override
  Report judged() {
    URI application = recording.application();
    if (application != null) {
      racing.validate(application);
    }
    if (kept != null && Files.exists(kept)) {
      throw new InputException(
          "--trace " + kept + ": the file exists; remove it, or choose another name");
    }
    Policy policy =
        policyOver(Policy.DEFAULT.failingOn(List.of(), application == null && search.isLiteral()));
    Upstream upstream = server.upstream();
    InetSocketAddress proxy = record(upstream);
    try (Progress progress = progress()) {
      BiFunction<String, Trace, Analysis> predictor =
          search.predictor(progress, acceptance(policy));
      Analysis analysis =
          ReportingCommand.analyse(
              trace(),
              progress,
              (name, trace) -> {
                Analysis predicted = predictor.apply(name, trace);
                if (application == null) {
                  return predicted;
                }
                try (Confirmer confirmer =
                    new Confirmer(trace, upstream, proxy, recording.certificate(), application)) {
                  return racing.confirm(
                      confirmer, predicted, policy, progress, commandLine().getErr());
                }
              });
      return Report.of(
          application == null ? Report.Question.PREDICT : Report.Question.CONFIRM,
          List.of(analysis),
          policy);
    }
  }

  /** Returns where the proxy listened. A run that failed or was stopped proves nothing. */
  private InetSocketAddress record(Upstream upstream) {
    try (StopSignal stop = new StopSignal()) {
      RecordOptions.Recorded recorded =
          recording.record(
              new RecordOptions.Job(upstream, trace(), kept == null, command),
              commandLine().getErr(),
              stop);
      if (recorded.status() != ExitStatus.CLEAN || stop.received().isDone()) {
        throw new InputException(
            "the recorded run ended with status %d, so it was not analysed; 'augur predict %s' does that"
                .formatted(recorded.status(), trace()));
      }
      return recorded.address();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InputException("interrupted", interrupted);
    }
  }
}
