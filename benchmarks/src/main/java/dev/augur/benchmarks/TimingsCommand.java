package dev.augur.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.benchmarks.TimedProcess.Cost;
import dev.augur.benchmarks.workload.Checkout;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "timings", description = "Time whole processes of ./augur. Needs GNU time.")
final class TimingsCommand implements Callable<Integer> {
  /** The groups of measurements. */
  enum Part {
    PAPER,
    CHECKOUT,
    CART,
    HOT_ROWS,
    TPCC,
    COMMANDS
  }

  @Parameters(paramLabel = "PART", description = "${COMPLETION-CANDIDATES}")
  private List<Part> parts = new ArrayList<>(List.of(Part.values()));

  @Mixin private Bench bench = new Bench();

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    bench.prepare();
    for (Part part : parts) {
      MarkdownTable.begin(
          part.name(), "Trace", "Command", "Wall, s", "CPU, s", "Memory, MB", "Result");
      switch (part) {
        case PAPER -> paper();
        case CHECKOUT -> {
          for (Checkout scenario : Checkout.values()) {
            replay(record(WorkloadRun.of(scenario)));
          }
        }
        case CART -> time(record(cart()), "predict");
        case HOT_ROWS -> {
          time(record(hotRows(100_000)), "predict");
          time(record(hotRows(1_000_000)), "predict");
        }
        case TPCC ->
            time(
                record(WorkloadRun.of(ScalableWorkload.TPCC, 1000, 4, 2500, 1).concurrently()),
                "predict");
        case COMMANDS -> {
          commands(
              record(
                  WorkloadRun.of(ScalableWorkload.SMALLBANK, 1, WorkloadRun.PAPER_SESSIONS, 8, 1)));
          commands(record(cart()));
          commands(record(hotRows(100_000)));
        }
      }
    }
    return 0;
  }

  private static WorkloadRun cart() {
    return WorkloadRun.of(ScalableWorkload.CART, 1, 32, 32, 1);
  }

  /** Eight sessions, at four statements a transaction; one more each makes up for the short two. */
  private static WorkloadRun hotRows(int statements) {
    return WorkloadRun.of(ScalableWorkload.HOT_ROWS, 10, 8, statements / 32 + 1, 1).concurrently();
  }

  private void paper() throws IOException, InterruptedException, SQLException {
    for (ScalableWorkload model : ScalableWorkload.OLTP_BENCH) {
      for (int perSession : WorkloadRun.PAPER_UNITS_PER_SESSION) {
        List<Path> traces = new ArrayList<>();
        for (int seed = 1; seed <= WorkloadRun.PAPER_SEEDS; seed++) {
          WorkloadRun run = WorkloadRun.of(model, 1, WorkloadRun.PAPER_SESSIONS, perSession, seed);
          traces.add(bench.traceOf(run, run.name() + "-seed-" + seed));
        }
        timeEach(traces, "predict");
        timeEach(traces, "predict --literal --isolation causal");
      }
    }
  }

  /** Prints the median and the slowest. */
  private void timeEach(List<Path> traces, String command)
      throws IOException, InterruptedException {
    List<Timing> timings = new ArrayList<>();
    for (Path trace : traces) {
      timings.add(measure(trace, command));
    }
    timings.sort(Comparator.comparingDouble(timing -> timing.cost.wall()));
    timings.get(timings.size() / 2).print(command + " (median)");
    timings.get(timings.size() - 1).print(command + " (slowest)");
  }

  private void commands(Path trace) throws IOException, InterruptedException, SQLException {
    for (String format : List.of("text", "json", "html", "sarif", "junit")) {
      time(trace, "predict --format " + format);
    }
    time(trace, "check");
    time(trace, "inspect");
    replay(trace);
    Path merged = bench.file("merged.json");
    Path other = record(WorkloadRun.of(Checkout.ADD_TWICE));
    List<String> merge =
        List.of("merge", trace.toString(), other.toString(), "--output", merged.toString());
    new Timing(trace, bench.start(Redirect.DISCARD, merge).finish(), size(merged)).print("merge");
    Files.delete(merged);
  }

  private void replay(Path trace) throws IOException, InterruptedException {
    TestServer server = TestServer.shared();
    time(trace, "replay", "--upstream", server.address(), "--user", server.user());
  }

  private void time(Path trace, String command, String... more)
      throws IOException, InterruptedException {
    measure(trace, command, more).print(command);
  }

  private Timing measure(Path trace, String command, String... more)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(command.split(" ")));
    arguments.add(trace.toString());
    arguments.addAll(List.of(more));
    Path report = bench.file("report");
    Cost cost = bench.start(Redirect.to(report.toFile()), arguments).finish();
    // A text report begins with its verdict.
    boolean hasVerdict = !command.contains("--format") && !command.equals("inspect");
    String text = Files.readString(report).strip();
    String verdict = text.split("\n\n", 2)[0].replace('\n', ' ');
    return new Timing(trace, cost, hasVerdict ? verdict : size(report));
  }

  private Path record(WorkloadRun run) throws IOException, InterruptedException, SQLException {
    Path trace = bench.file(run.name() + ".json");
    if (Files.exists(trace)) {
      return trace;
    }
    TestServer server = TestServer.shared();
    Path unfinished = bench.file("unfinished.json");
    Files.deleteIfExists(unfinished);
    try (TestDatabase database = run.load()) {
      // The recorder's command tells us the port, and then lasts until its input is closed.
      TimedProcess recorder =
          bench.start(
              Redirect.PIPE,
              List.of(
                  "record",
                  "--upstream",
                  server.address(),
                  "--user",
                  server.user(),
                  "--database",
                  database.name(),
                  "--listen",
                  "127.0.0.1:0",
                  "--output",
                  unfinished.toString(),
                  "--",
                  "sh",
                  "-c",
                  "echo $AUGUR_PORT; cat"));
      Duration clients =
          run.play(database, Integer.parseInt(recorder.process().inputReader(UTF_8).readLine()));
      new Timing(
              trace,
              recorder.finish(),
              "The clients took " + MarkdownTable.seconds(clients) + " s.")
          .print("record");
    }
    return Files.move(unfinished, trace);
  }

  private static String size(Path file) throws IOException {
    return Files.size(file) / 1024 + " KB";
  }

  private record Timing(Path trace, Cost cost, String result) {
    void print(String command) {
      MarkdownTable.row(
          trace.getFileName(), command, cost.wall(), cost.processor(), cost.megabytes(), result);
    }
  }
}
