package dev.augur.predictor.explain;

import static dev.augur.predictor.Predictions.onlyFinding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import org.junit.jupiter.api.Test;

class FirstLookTest {
  private static final String SCHEMA =
      """
      CREATE TABLE wallet (id INT PRIMARY KEY, coins INT);
      CREATE TABLE prize (id INT AUTO_INCREMENT PRIMARY KEY, day INT);
      INSERT INTO wallet VALUES (1, 20)""";
  private static final String READ = "SELECT * FROM wallet WHERE id = 1";
  private static final String CHECK = "SELECT id FROM prize WHERE day = 4";

  private static Finding reloading(String lock) {
    return onlyFinding(
        Scenario.schema(SCHEMA)
            .request(
                READ, "BEGIN", READ + lock, "UPDATE wallet SET coins = 21 WHERE id = 1", "COMMIT"),
        Options.defaults());
  }

  private static Finding checkingTwice(String lock) {
    return onlyFinding(
        Scenario.schema(SCHEMA)
            .transaction(
                CHECK, READ + " FOR UPDATE", CHECK + lock, "INSERT INTO prize (day) VALUES (4)"),
        Options.defaults());
  }

  @Test
  void aRowThatIsReadAgainUnderALockLosesNoUpdate() {
    Finding finding = reloading(" FOR UPDATE");
    assertThat(finding.reason()).isEqualTo(FirstLook.REASON);
    assertThat(finding.anomaly()).isEqualTo(Anomaly.NON_REPEATABLE_READ);
    assertThat(finding.rank()).isEqualTo(Rank.LOW);
  }

  @Test
  void aQueryThatOnlyBeginsAlikeIsNoSecondLook() {
    String count = "SELECT COUNT(*) FROM prize";
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .transaction(count, count + " WHERE day IS NULL", "INSERT INTO prize (day) VALUES (4)");
    assertThat(onlyFinding(scenario, Options.defaults()).rank()).isEqualTo(Rank.MEDIUM);
  }

  @Test
  void oneRowOfATotalIsNoSecondLook() {
    Scenario scenario =
        Scenario.schema(SCHEMA + ", (2, 30)")
            .transaction(
                "SELECT SUM(coins) FROM wallet",
                READ + " FOR UPDATE",
                "UPDATE wallet SET coins = coins - 7 WHERE id = 1");
    assertThat(onlyFinding(scenario, Options.defaults()).rank()).isNotEqualTo(Rank.LOW);
  }

  @Test
  void withoutTheLockItDoes() {
    Finding finding = reloading("");
    assertThat(finding.anomaly()).isEqualTo(Anomaly.LOST_UPDATE);
    assertThat(finding.rank()).isEqualTo(Rank.HIGH);
  }

  @Test
  void aSecondCheckHelpsOnlyIfItSeesPastTheSnapshot() {
    assertThat(checkingTwice(" FOR UPDATE").rank()).isEqualTo(Rank.LOW);
    assertThat(checkingTwice("").rank()).isEqualTo(Rank.MEDIUM);
  }
}
