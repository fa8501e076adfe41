package dev.augur.benchmarks;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "record", description = "Record one workload, at any size.")
final class RecordWorkloadCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "WORKLOAD", description = "${COMPLETION-CANDIDATES}")
  private ScalableWorkload model = ScalableWorkload.SMALLBANK;

  @Parameters(index = "1", paramLabel = "TRACE", description = "A new file.")
  private Path trace = Path.of("");

  @Option(names = "--sessions")
  private int sessions = WorkloadRun.PAPER_SESSIONS;

  @Option(names = "--units", description = "Transactions or requests of each session.")
  private int perSession = 4;

  @Option(names = "--scale", description = "Multiplies the initial rows.")
  private int scale = 1;

  @Option(names = "--seed")
  private int seed = 1;

  @Option(names = "--concurrent", description = "Give each session a thread.")
  private boolean concurrent;

  @Override
  public Integer call() throws SQLException {
    WorkloadRun run = WorkloadRun.of(model, scale, sessions, perSession, seed);
    Duration taken = (concurrent ? run.concurrently() : run).record(trace);
    System.out.println("The clients took " + MarkdownTable.seconds(taken) + " s.");
    return 0;
  }
}
