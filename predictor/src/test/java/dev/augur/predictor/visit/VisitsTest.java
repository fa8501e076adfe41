package dev.augur.predictor.visit;

import static dev.augur.predictor.Predictions.NO_TWINS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.UnitAccount;
import java.util.List;
import org.junit.jupiter.api.Test;

class VisitsTest {
  private static final String SCHEMA =
      """
      CREATE TABLE team (id INT AUTO_INCREMENT PRIMARY KEY, slug VARCHAR(9) UNIQUE, status VARCHAR(9));
      CREATE TABLE player (id INT AUTO_INCREMENT PRIMARY KEY, team_id INT, KEY (team_id));
      CREATE TABLE staff (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(9))""";

  private final Scenario suite = Scenario.schema(SCHEMA);

  private Scenario test(List<String> setUp, String... transaction) {
    suite.on("pool", "DO 0 /* augur:setup */").on("pool", setUp.toArray(String[]::new));
    return suite
        .on("pool", "DO 0 /* augur:test */", "BEGIN")
        .on("pool", transaction)
        .on("pool", "COMMIT");
  }

  private static String team(String slug, String status) {
    return "INSERT INTO team (slug, status) VALUES ('" + slug + "', '" + status + "')";
  }

  private void join() {
    test(
        List.of(team("red", "open")),
        "SELECT status FROM team WHERE id = 1",
        "INSERT INTO player (team_id) VALUES (1)");
  }

  private Prediction disband(String cleaning, String status, int id) {
    test(
        List.of(
            cleaning + " player",
            cleaning + " team",
            team("blue", status),
            "INSERT INTO staff (name) VALUES ('Ann')"),
        "SELECT name FROM staff WHERE id = 1",
        "SELECT id, status FROM team WHERE slug = 'blue' FOR UPDATE",
        "SELECT COUNT(*) FROM player WHERE team_id = " + id,
        "UPDATE team SET status = 'gone' WHERE id = " + id);
    return Predictions.of(suite, NO_TWINS);
  }

  @Test
  void unitsOfTwoTestsRaceOnOneRow() {
    join();
    assertThat(disband("DELETE FROM", "open", 2).findings())
        .anySatisfy(finding -> assertThat(finding.site().tables()).contains("player", "team"));
  }

  @Test
  void soTheyDoWhenTablesAreTruncatedBetweenTests() {
    join();
    assertThat(disband("TRUNCATE", "open", 1).findings()).isNotEmpty();
  }

  @Test
  void aUnitIsNotSentForARowAtAnotherStageThanItsOwn() {
    join();
    Prediction prediction = disband("DELETE FROM", "banned", 2);
    assertThat(prediction.findings()).isEmpty();
    assertThat(prediction.search().proof()).isFalse();
    assertThat(prediction.search().account().count(UnitAccount.Standing.LEFT_OUT)).isPositive();
  }

  @Test
  void aLiteralAnalysisMapsNoKeys() {
    join();
    disband("DELETE FROM", "open", 2);
    assertThat(Predictions.anomalies(suite, NO_TWINS.withLiteral(true))).isEmpty();
  }
}
