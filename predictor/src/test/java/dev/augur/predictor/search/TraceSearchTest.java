package dev.augur.predictor.search;

import static dev.augur.predictor.Predictions.NO_TWINS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.UnitAccount;
import dev.augur.predictor.result.Verdict;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TraceSearchTest {
  private static Scenario meters() {
    return Scenario.schema(
        """
        CREATE TABLE meter (id INT PRIMARY KEY, units INT);
        CREATE TABLE tally (id INT PRIMARY KEY, hits INT);
        INSERT INTO meter VALUES (1, 1011), (2, 2022), (3, 3033), (4, 4044), (5, 30);
        INSERT INTO tally VALUES (1, 0)""");
  }

  private static String[] copy(int from, int to) {
    return new String[] {
      "SELECT units FROM meter WHERE id = " + from,
      "UPDATE meter SET units = " + 1011 * from + " WHERE id = " + to
    };
  }

  @Test
  void searchesTheInstanceAtWhichAQuotaFills() {
    Scenario scenario = meters();
    for (int sale = 0; sale < 30; sale++) {
      scenario.transaction(
          "SELECT 1 FROM meter WHERE id = 5 AND units > 0",
          "UPDATE meter SET units = units - 1 WHERE id = 5");
    }
    assertThat(Predictions.of(scenario, Options.defaults().withFixes(false)).findings()).hasSize(1);
  }

  @Test
  void findsALongCycleAmongUnitsThatAllUseAHotRow() {
    Scenario scenario = meters();
    String hit = "UPDATE tally SET hits = hits + 1 WHERE id = 1";
    for (int row = 1; row <= 4; row++) {
      String[] own = copy(row, (row + 2) % 4 + 1);
      scenario.transaction(own[0], own[1], hit);
      IntStream.range(0, 12).forEach(unused -> scenario.transaction(hit));
    }
    Prediction prediction = Predictions.of(scenario, NO_TWINS);
    assertThat(prediction.findings())
        .as("%s", prediction.search().account().sentences())
        .isNotEmpty();
  }

  @Test
  void anAcceptedRaceHidesNoLongerOneAmongTheSameUnits() {
    Scenario scenario = meters();
    for (int row = 1; row <= 3; row++) {
      String[] own = copy(row, row % 3 + 1);
      scenario.transaction(
          "SELECT hits FROM tally WHERE id = 1",
          own[0],
          own[1],
          "UPDATE tally SET hits = " + row + " WHERE id = 1");
    }
    Acceptance acceptance = new Acceptance(site -> false, site -> site.tables().contains("tally"));
    assertThat(Predictor.predict(scenario.trace(), NO_TWINS, acceptance).findings())
        .anySatisfy(finding -> assertThat(finding.site().tables()).containsExactly("meter"));
  }

  private static Prediction endpoints(int count, String... more) {
    Scenario scenario = meters();
    for (int number = 0; number < count; number++) {
      scenario.transaction(
          "SELECT m" + number + ".units FROM meter m" + number + " WHERE id = 1",
          "UPDATE tally t" + number + " SET hits = hits + 1 WHERE id = 1");
      scenario.transaction("UPDATE meter w" + number + " SET units = " + number + " WHERE id = 1");
      if (number == count / 2 && more.length > 0) {
        scenario.transaction(more);
      }
    }
    return Predictions.of(scenario, NO_TWINS);
  }

  @Test
  void windowsGrowWithACrowdOfEndpointsAndNotWithItsPairs() {
    assertThat(endpoints(80).search().windows()).isLessThan(3 * endpoints(40).search().windows());
  }

  @Test
  void aCrowdHidesNoRacyMember() {
    String[] racy = {
      "SELECT units FROM meter WHERE id = 1", "UPDATE meter SET units = 27 WHERE id = 1"
    };
    assertThat(endpoints(40, racy).findings()).anyMatch(finding -> finding.rank() == Rank.HIGH);
  }

  @Test
  void accountsForEveryUnit() {
    Scenario scenario =
        meters()
            .transaction(copy(1, 2))
            .transaction(copy(2, 1))
            .transaction("UPDATE tally SET hits = hits + 1");
    assertThat(Predictions.of(scenario, NO_TWINS).search().account().units())
        .extracting(UnitAccount::standing)
        .containsExactly(
            UnitAccount.Standing.SEARCHED,
            UnitAccount.Standing.SEARCHED,
            UnitAccount.Standing.RULED_OUT);
  }

  @Test
  void withoutTimeNothingIsClaimed() {
    Prediction prediction =
        Predictor.predict(
            meters().transaction(copy(1, 1)).trace(),
            Options.defaults().withTimeout(Duration.ZERO));
    assertThat(prediction.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(prediction.search().proof()).isFalse();
  }

  @Test
  void followsAValueIntoItsArmOfABulkUpdate() {
    Scenario scenario =
        meters()
            .request(
                "SELECT id, units FROM meter WHERE id > 3",
                "UPDATE meter SET units = CASE WHEN id = 4 THEN 4045 WHEN id = 5 THEN 31 END WHERE id IN (4, 5)");
    assertThat(Predictions.onlyFinding(scenario, Options.defaults()).rank()).isEqualTo(Rank.HIGH);
  }
}
