package dev.augur.benchmarks;

import dev.augur.benchmarks.TimedProcess.Cost;
import dev.augur.benchmarks.workload.Axis;
import dev.augur.trace.text.Spelling;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "growth",
    description =
        "Predict at one size and at ten times that. Exits with 1 if CPU time or memory grows more than twelvefold.")
final class GrowthCommand implements Callable<Integer> {
  private static final int FACTOR = 10;
  private static final int ALLOWED_GROWTH = 12;

  @Parameters(paramLabel = "AXIS", description = "${COMPLETION-CANDIDATES}")
  private List<Axis> axes = new ArrayList<>(List.of(Axis.values()));

  @Mixin private Bench bench = new Bench();

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    bench.prepare();
    MarkdownTable.begin(
        "Growth", "Axis", "Size", "CPU, s", "At ten times", "Memory, MB", "At ten times");
    boolean holds = true;
    for (Axis axis : axes) {
      Cost small = predict(axis, axis.smallSize());
      Cost large = predict(axis, FACTOR * axis.smallSize());
      MarkdownTable.row(
          Spelling.of(axis),
          axis.smallSize(),
          small.processor(),
          large.processor(),
          small.megabytes(),
          large.megabytes());
      holds &=
          large.processor() <= ALLOWED_GROWTH * small.processor()
              && large.megabytes() <= ALLOWED_GROWTH * small.megabytes();
    }
    return holds ? 0 : 1;
  }

  private Cost predict(Axis axis, int size) throws IOException, InterruptedException, SQLException {
    WorkloadRun run =
        new WorkloadRun(Spelling.of(axis) + "-" + size, axis.at(size), 1, 1, 1, false);
    Path trace = bench.traceOf(run, run.name());
    return bench.start(Redirect.DISCARD, List.of("predict", trace.toString())).finish();
  }
}
