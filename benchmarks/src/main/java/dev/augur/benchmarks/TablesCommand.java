package dev.augur.benchmarks;

import dev.augur.benchmarks.workload.Checkout;
import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Statistics;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.replay.Replayer;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import dev.augur.trace.text.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "tables",
    description = "Print the paper's tables: the analysis with --literal and Z3, in a warm JVM.")
final class TablesCommand implements Callable<Integer> {
  @Option(names = "--workload", split = ",", description = "Those of the first table.")
  private List<ScalableWorkload> models = new ArrayList<>(ScalableWorkload.OLTP_BENCH);

  @Option(names = "--seeds", description = "Traces of each workload and size.")
  private int seeds = WorkloadRun.PAPER_SEEDS;

  @Option(names = "--isolation", split = ",", description = "${COMPLETION-CANDIDATES}")
  private List<Level> levels = new ArrayList<>(EnumSet.complementOf(EnumSet.of(Level.RECORDED)));

  @Option(names = "--mode", split = ",", description = "${COMPLETION-CANDIDATES}")
  private List<Mode> modes = new ArrayList<>(List.of(Mode.values()));

  @Option(names = "--engine", description = "${COMPLETION-CANDIDATES}")
  private Options.Engine engine = Options.Engine.SOLVE;

  @Option(names = "--timeout", description = "Seconds for each analysis.")
  private int timeout = 60;

  @Option(names = "--largest-cart", description = "The most sessions, and requests of each.")
  private int largestCart = 32;

  @Override
  public Integer call() throws IOException, SQLException {
    try (Replayer replayer = replayer()) {
      begin("Models of OLTP-Bench");
      for (ScalableWorkload model : models) {
        for (int perSession : WorkloadRun.PAPER_UNITS_PER_SESSION) {
          List<WorkloadRun> runs = new ArrayList<>();
          for (int seed = 1; seed <= seeds; seed++) {
            runs.add(WorkloadRun.of(model, 1, WorkloadRun.PAPER_SESSIONS, perSession, seed));
          }
          measure(runs, replayer);
        }
      }
      begin("Models of Spree's checkout");
      for (Checkout scenario : Checkout.values()) {
        measure(List.of(WorkloadRun.of(scenario)), replayer);
      }
      begin("Sessions that add items to one cart");
      for (int size = 2; size <= largestCart; size *= 2) {
        measure(List.of(WorkloadRun.of(ScalableWorkload.CART, 1, size, size, 1)), replayer);
      }
    }
    return 0;
  }

  static Replayer replayer() {
    TestServer server = TestServer.shared();
    return Replayer.connect(server.address(), server::open);
  }

  private static void begin(String title) {
    MarkdownTable.begin(
        title,
        "Workload",
        "Level",
        "Mode",
        "Traces with findings",
        "Incomplete",
        "Iterations",
        "Assertions",
        "Generation, ms",
        "Solving, ms",
        "Total, ms",
        "Findings confirmed");
  }

  private void measure(List<WorkloadRun> runs, Replayer replayer) throws IOException, SQLException {
    List<Trace> traces = new ArrayList<>();
    Path folder = Files.createTempDirectory("augur-tables");
    Path file = folder.resolve("trace.json");
    for (WorkloadRun run : runs) {
      run.record(file);
      traces.add(TraceFiles.read(file));
      Files.delete(file);
    }
    Files.delete(folder);
    Options literal =
        Options.defaults()
            .withLiteral(true)
            .withFixes(false)
            .withEngine(engine)
            .withTimeout(Duration.ofSeconds(timeout));
    for (Level level : levels) {
      for (Mode mode : modes) {
        Options options = literal.withLevel(level).withMode(mode);
        print(
            runs.get(0).name(),
            options,
            traces.stream().map(trace -> Predictor.predict(trace, options)).toList(),
            replayer);
      }
    }
  }

  private static void print(
      String name, Options options, List<Prediction> predictions, Replayer replayer) {
    List<Finding> findings =
        predictions.stream().flatMap(each -> each.findings().stream()).toList();
    long confirmed =
        findings.stream()
            .filter(finding -> replayer.replay(finding.witness()).isConfirmed())
            .count();
    MarkdownTable.row(
        name,
        options.level(),
        Spelling.of(options.mode()),
        predictions.stream().filter(each -> !each.findings().isEmpty()).count()
            + " of "
            + predictions.size(),
        predictions.stream().filter(each -> !each.incomplete().isEmpty()).count(),
        mean(predictions, Statistics::iterations),
        Math.round(mean(predictions, Statistics::assertions)),
        Math.round(mean(predictions, each -> each.generation().toMillis())),
        Math.round(mean(predictions, each -> each.solving().toMillis())),
        Math.round(mean(predictions, each -> each.total().toMillis())),
        confirmed + " of " + findings.size());
  }

  private static double mean(List<Prediction> predictions, ToLongFunction<Statistics> figure) {
    return predictions.stream()
        .map(Prediction::statistics)
        .mapToLong(figure)
        .average()
        .orElseThrow();
  }
}
