package dev.augur.cli;

import dev.augur.proxy.Recorder;
import dev.augur.proxy.RecorderOptions;
import dev.augur.proxy.Summary;
import dev.augur.proxy.Upstream;
import dev.augur.proxy.http.FrontOptions;
import dev.augur.proxy.snapshot.Selection;
import dev.augur.trace.InputException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What to record and where to listen, for every command that records. */
@SuppressWarnings("NullAway.Init")
final class RecordOptions {
  /**
   * A recording to make.
   *
   * @param command what to run meanwhile; if empty, it goes on until a signal
   */
  record Job(Upstream upstream, Path output, boolean overwrite, List<String> command) {}

  /**
   * A recording that was made.
   *
   * @param status the command's, or a failure if the trace does not hold the whole run
   * @param address where the proxy listened
   */
  record Recorded(int status, Summary summary, InetSocketAddress address) {}

  private static final int DEFAULT_PORT = 3307;
  private static final int DEFAULT_FRONT_PORT = 8001;

  @Option(
      names = "--database",
      required = true,
      paramLabel = "NAME",
      description =
          "A database that the application uses. May be repeated, and * stands for any text.")
  private List<String> databases;

  @Option(
      names = "--skip-rows",
      paramLabel = "TABLE",
      description =
          "Leave a table's rows out of the snapshot. May be repeated, and * stands for any text.")
  private List<String> skippedTables = new ArrayList<>();

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description =
          "Where the application connects (default: 127.0.0.1:3307, or a free port with a COMMAND).")
  private @Nullable InetSocketAddress listen;

  @Mixin private CertificateOptions tls = new CertificateOptions();

  @Option(
      names = "--app",
      paramLabel = "URL",
      description =
          "Where the application serves HTTP. Augur stands in front of it, and records the requests too.")
  private @Nullable URI application;

  @Option(
      names = "--app-listen",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description =
          "Where to send those requests (default: 127.0.0.1:8001, or a free port with a COMMAND).")
  private @Nullable InetSocketAddress frontListen;

  @Option(names = "--no-agents", description = "Do not load Augur's agents into COMMAND.")
  private boolean noAgents;

  @Nullable URI application() {
    return application;
  }

  /** Null unless {@code --listen} was given. */
  @Nullable InetSocketAddress listen() {
    return listen;
  }

  RecorderOptions.Certificate certificate() {
    return tls.certificate();
  }

  /** Records, and tells the user how it went. */
  Recorded record(Job job, PrintWriter err, StopSignal stop) throws InterruptedException {
    RecordingReport report = new RecordingReport(err, job.output(), databases);
    Recorder recorder = Recorder.start(options(job, report, stop));
    int status = ExitStatus.CLEAN;
    Summary summary;
    try {
      String frontUrl = frontUrl(recorder);
      report.started(recorder, frontUrl, job.command().isEmpty());
      if (job.command().isEmpty()) {
        stop.received().join();
      } else {
        status =
            ChildCommand.start(job.command(), recorder.address(), frontUrl, !noAgents)
                .waitFor(stop);
      }
    } finally {
      summary = recorder.finish();
    }
    report.finished(recorder, summary);
    return new Recorded(
        summary.failure() == null ? status : ExitStatus.FAILURE, summary, recorder.address());
  }

  private RecorderOptions options(Job job, RecordingReport report, StopSignal stop) {
    if (frontListen != null && application == null) {
      throw new InputException("--app-listen needs --app");
    }
    return new RecorderOptions(
        job.upstream(),
        new Selection(databases, skippedTables, RecorderOptions.SNAPSHOT_LIMIT),
        job.output(),
        job.overwrite(),
        orDefault(listen, DEFAULT_PORT, job),
        certificate(),
        report::notice,
        (done, estimate) -> {
          if (stop.received().isDone()) {
            throw new InputException("stopped during the snapshot; nothing was written");
          }
          report.progress(done, estimate);
        },
        application == null
            ? null
            : new FrontOptions(application, orDefault(frontListen, DEFAULT_FRONT_PORT, job)));
  }

  /** The application's URL, with the front's host and port. */
  private @Nullable String frontUrl(Recorder recorder) {
    InetSocketAddress front = recorder.frontAddress();
    if (front == null || application == null) {
      return null;
    }
    String host = ChildCommand.host(front);
    return "http://"
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + front.getPort()
        + application.getRawPath();
  }

  private static InetSocketAddress orDefault(@Nullable InetSocketAddress given, int port, Job job) {
    return given != null
        ? given
        : InetSocketAddress.createUnresolved("127.0.0.1", job.command().isEmpty() ? port : 0);
  }
}
