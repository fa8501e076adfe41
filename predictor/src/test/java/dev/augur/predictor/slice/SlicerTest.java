package dev.augur.predictor.slice;

import static dev.augur.predictor.Predictions.NO_TWINS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlicerTest {
  private static Scenario batch(int size, String lock) {
    Scenario scenario =
        Scenario.schema(
            IntStream.rangeClosed(1, size)
                .mapToObj(id -> "(" + id + ", 5000)")
                .collect(
                    Collectors.joining(
                        ", ",
                        "CREATE TABLE plant (id INT PRIMARY KEY, water INT); INSERT INTO plant VALUES ",
                        "")));
    List<String> sql = new ArrayList<>();
    for (int id = 1; id <= size; id++) {
      sql.addAll(
          List.of(
              "BEGIN",
              "SELECT water FROM plant WHERE id = " + id + lock,
              "UPDATE plant SET water = 5001 WHERE id = " + id,
              "COMMIT"));
    }
    return scenario.request(sql.toArray(String[]::new));
  }

  @Test
  void keepsTheOneIterationThatAnotherUnitMeets() {
    Scenario scenario =
        batch(300, "").request("UPDATE plant SET water = water - 70 WHERE id = 137");
    Finding finding = Predictions.onlyFinding(scenario, NO_TWINS);
    assertThat(finding.rank()).isEqualTo(Rank.HIGH);
    assertThat(finding.witness().steps()).hasSizeLessThan(40);
    assertThat(finding.witness().steps()).anyMatch(step -> step.sql().endsWith("id = 137"));
  }

  @Test
  void aCorrectLoopStaysCleanAndTheReportSaysThatItWasSliced() {
    Scenario scenario =
        batch(300, " FOR UPDATE").request("UPDATE plant SET water = water - 70 WHERE id = 137");
    Prediction prediction = Predictions.of(scenario, NO_TWINS);
    assertThat(prediction.findings()).isEmpty();
    assertThat(prediction.search().proof()).isFalse();
    assertThat(prediction.search().account().sentences())
        .anyMatch(line -> line.contains("long loop"));
  }

  @Test
  void leavesAShortLoopWhole() {
    List<Unit> units = batch(10, "").units().all();
    assertThat(Slicer.slice(new Window(units.get(0).before(), units), new Inference(false)))
        .isEmpty();
  }
}
