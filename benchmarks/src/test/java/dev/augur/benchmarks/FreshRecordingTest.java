package dev.augur.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.window.Level;
import dev.augur.replay.ReplayResult;
import dev.augur.replay.Replayer;
import dev.augur.trace.file.TraceFiles;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreshRecordingTest {
  @TempDir private Path folder;

  @Test
  void theServerConfirmsEveryRaceOfSmallBank() throws SQLException {
    Prediction prediction =
        predict(WorkloadRun.of(ScalableWorkload.SMALLBANK, 1, WorkloadRun.PAPER_SESSIONS, 4, 2));

    try (Replayer replayer = TablesCommand.replayer()) {
      assertThat(prediction.findings())
          .isNotEmpty()
          .map(finding -> replayer.replay(finding.witness()))
          .allMatch(ReplayResult::isConfirmed);
    }
  }

  @Test
  void concurrentSessionsOnHotRowsShowTheHiddenRaceAndNothingElse() throws SQLException {
    Prediction prediction =
        predict(WorkloadRun.of(ScalableWorkload.HOT_ROWS, 1, 4, 60, 1).concurrently());

    assertThat(prediction.findings())
        .map(KeptRecordingsTest::describe)
        .containsExactly("LOST_UPDATE accounts.overdraft");
  }

  @Test
  void aCartThatIsTooHardAsOneWindowIsSearchedInSmallOnes() throws SQLException {
    Options options =
        Options.defaults()
            .withLiteral(true)
            .withLevel(Level.SNAPSHOT)
            .withTimeout(Duration.ofSeconds(30));

    assertThat(predict(WorkloadRun.of(ScalableWorkload.CART, 1, 4, 4, 1), options).findings())
        .isNotEmpty();
  }

  private Prediction predict(WorkloadRun run) throws SQLException {
    return predict(run, Options.defaults());
  }

  private Prediction predict(WorkloadRun run, Options options) throws SQLException {
    Path trace = folder.resolve("trace.json");
    run.record(trace);
    Prediction prediction = Predictor.predict(TraceFiles.read(trace), options.withFixes(false));
    assertThat(prediction.incomplete()).isEmpty();
    assertThat(prediction.statements().modelled()).isEqualTo(prediction.statements().total());
    return prediction;
  }
}
