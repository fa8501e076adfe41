package dev.augur.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.benchmarks.workload.Checkout;
import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.result.Prediction;
import dev.augur.replay.ReplayResult;
import dev.augur.replay.Replayer;
import dev.augur.trace.file.TraceFiles;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CheckoutTest {
  /** Without twins, so that the race is the one between the scenario's two requests. */
  @ParameterizedTest
  @EnumSource
  void givesFindingsThatTheServerConfirms(Checkout scenario, @TempDir Path folder)
      throws SQLException {
    Path trace = folder.resolve("trace.json");
    WorkloadRun.of(scenario).record(trace);

    Prediction prediction =
        Predictor.predict(
            TraceFiles.read(trace), Options.defaults().withTwins(false).withFixes(false));

    assertThat(prediction.incomplete()).isEmpty();
    try (Replayer replayer = TablesCommand.replayer()) {
      assertThat(prediction.findings())
          .isNotEmpty()
          .map(finding -> replayer.replay(finding.witness()))
          .allMatch(ReplayResult::isConfirmed);
    }
  }
}
