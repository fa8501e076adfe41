package dev.augur.predictor.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.Audit;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Verdict;
import dev.augur.predictor.window.Level;
import dev.augur.trace.Trace;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunCheckTest {
  private static Scenario meters() {
    return Scenario.schema(
        "CREATE TABLE meter (id INT PRIMARY KEY, reading INT); INSERT INTO meter VALUES (1, 0), (2, 0), (3, 0)");
  }

  private static String read(int meter) {
    return "SELECT reading FROM meter WHERE id = " + meter;
  }

  private static String write(int meter, int reading) {
    return "UPDATE meter SET reading = " + reading + " WHERE id = " + meter;
  }

  private static Prediction check(Trace trace) {
    return Predictor.check(trace, Options.defaults(), false).result();
  }

  private static Scenario loseUpdate(Scenario scenario, int meter) {
    return scenario
        .on("a", "BEGIN", read(meter))
        .on("b", "BEGIN", read(meter), write(meter, -1), "COMMIT")
        .on("a", write(meter, -2), "COMMIT");
  }

  @Test
  void aSerialRunIsSerializableThoughItCouldHaveRaced() {
    assertThat(
            check(
                    meters()
                        .transaction(read(1), write(1, 1))
                        .transaction(read(1), write(1, 2))
                        .trace())
                .verdict())
        .isEqualTo(Verdict.CLEAN);
  }

  @Test
  void aRaceThatHappenedIsExplained() {
    List<Finding> findings = check(loseUpdate(meters(), 1).trace()).findings();
    assertThat(findings).extracting(Finding::anomaly).containsExactly(Anomaly.LOST_UPDATE);
    assertThat(findings.get(0).edges()).hasSize(2);
  }

  @Test
  void aUnitIsInFlightFromItsConsistentSnapshot() {
    Scenario scenario =
        meters()
            .on("a", "START TRANSACTION WITH CONSISTENT SNAPSHOT")
            .transaction(read(1), write(1, 1))
            .on("a", read(1), write(1, 2), "COMMIT");
    assertThat(check(scenario.trace()).findings())
        .extracting(Finding::anomaly)
        .containsExactly(Anomaly.LOST_UPDATE);
  }

  @Test
  void anOrderNeedNotBeThatOfTheCommits() {
    Scenario scenario =
        meters().on("a", "BEGIN", read(1)).on("b", write(1, 5)).on("a", write(2, 6), "COMMIT");
    assertThat(check(scenario.trace()).verdict()).isEqualTo(Verdict.CLEAN);
  }

  @Test
  void crossedBlindWritesMatterLiterallyOnlyOnceSomeoneReadsThem() {
    Scenario scenario =
        meters()
            .on("a", write(1, 1) + " /*request_id='a'*/")
            .request(write(1, 2), write(2, 2))
            .on("a", write(2, 1) + " /*request_id='a'*/");
    Options literal = Options.defaults().withLiteral(true);
    assertThat(check(scenario.trace()).verdict()).isEqualTo(Verdict.VIOLATION);
    assertThat(Predictor.check(scenario.trace(), literal, false).result().verdict())
        .isEqualTo(Verdict.CLEAN);
    assertThat(
            Predictor.check(scenario.request("SELECT * FROM meter").trace(), literal, false)
                .result()
                .verdict())
        .isEqualTo(Verdict.VIOLATION);
  }

  /** Three connections take turns so that some transaction is always open. */
  private static Scenario busy(Scenario scenario, int from) {
    for (int round = from; round < from + 200; round++) {
      scenario
          .on("reader" + round % 2, "BEGIN", "SELECT SUM(reading) FROM meter")
          .on("writer", "BEGIN", read(3) + " FOR UPDATE", write(3, round), "COMMIT")
          .on("reader" + (round + 1) % 2, "COMMIT");
    }
    return scenario;
  }

  @Test
  void aLongConcurrentRunIsDecidedEitherWay() {
    assertThat(check(busy(busy(meters(), 0), 200).on("reader1", "COMMIT").trace()).verdict())
        .isEqualTo(Verdict.CLEAN);
    Prediction raced =
        check(busy(loseUpdate(busy(meters(), 0), 2), 200).on("reader1", "COMMIT").trace());
    assertThat(raced.findings())
        .singleElement()
        .satisfies(finding -> assertThat(finding.witness().units()).hasSize(2));
  }

  @Test
  void aWitnessIsNotSerializable() {
    Finding finding =
        Predictions.onlyFinding(meters().transaction(read(1), write(1, 1)), Options.defaults());
    assertThat(check(finding.witness().trace()).findings())
        .extracting(Finding::fingerprint)
        .containsExactly(finding.fingerprint());
  }

  @Test
  void aWitnessOfAPortableLevelIsTakenAsItStands() {
    Scenario scenario =
        meters().transaction(read(1), write(2, 1)).transaction(read(2), write(1, 1));
    Finding finding =
        Predictions.onlyFinding(scenario, Predictions.NO_TWINS.withLevel(Level.CAUSAL));
    assertThat(check(finding.witness().trace()).findings())
        .extracting(Finding::anomaly)
        .containsExactly(Anomaly.WRITE_SKEW);
  }

  @Test
  void listsWhatSerializableSnapshotIsolationWouldAbortNeedlessly() {
    Scenario scenario =
        meters()
            .on("a", "BEGIN", read(1))
            .on("b", "BEGIN", read(2))
            .on("c", write(2, 1))
            .on("b", write(1, 1), "COMMIT")
            .on("a", write(3, 1), "COMMIT");
    Audit audit = Predictor.check(scenario.trace(), Options.defaults(), true);
    assertThat(audit.result().verdict()).isEqualTo(Verdict.CLEAN);
    assertThat(audit.needlessAborts()).singleElement().asString().startsWith("SSI would abort");
  }
}
