package dev.augur.predictor.explain;

import static dev.augur.predictor.Predictions.NO_TWINS;
import static dev.augur.predictor.Predictions.onlyFinding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Trace;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FindingsTest {
  private static Scenario wallet(int id, int coins) {
    return Scenario.schema(
        "CREATE TABLE wallet (id INT PRIMARY KEY, coins INT, seen DATETIME); INSERT INTO wallet VALUES ("
            + id
            + ", "
            + coins
            + ", '2027-01-01')");
  }

  private static String[] spend(int id, int left) {
    return new String[] {
      "SELECT coins FROM wallet WHERE id = " + id,
      "UPDATE wallet SET coins = " + left + " WHERE id = " + id
    };
  }

  @Test
  void eachEdgeSaysWhyAndTheWitnessMarksTheChangedResponse() {
    Finding finding =
        onlyFinding(wallet(1, 50).transaction(spend(1, 40)).transaction(spend(1, 25)), NO_TWINS);
    assertThat(finding.rank()).isEqualTo(Rank.HIGH);
    assertThat(finding.count()).isEqualTo(2);
    assertThat(finding.edges())
        .extracting(Edge::because)
        .containsExactly(
            "A must come before B: at step 2 A reads coins = 50 in the wallet row with id = 1, where B sets coins = 35 at step 5.",
            "B must come before A: at step 4 B reads coins = 50 in the wallet row with id = 1, where A sets coins = 40 at step 7.");
    assertThat(finding.witness().steps())
        .filteredOn(step -> step.recorded() != null)
        .extracting(Witness.Step::sql)
        .containsExactly("SELECT coins FROM wallet WHERE id = 1");
  }

  @Test
  void aFingerprintIgnoresTheDataAndTheTwin() {
    Finding pair =
        onlyFinding(wallet(1, 50).transaction(spend(1, 40)).transaction(spend(1, 25)), NO_TWINS);
    Finding twin = onlyFinding(wallet(7, 9).transaction(spend(7, 3)), Options.defaults());
    assertThat(twin.fingerprint()).isEqualTo(pair.fingerprint());
  }

  @Test
  void anUpdateInPlaceLosesNothingButAQueryMayGuardIt() {
    String update = "UPDATE wallet SET coins = coins - 5 WHERE id = 1";
    Finding guarded =
        onlyFinding(
            wallet(1, 50).transaction("SELECT coins FROM wallet WHERE id = 1", update),
            Options.defaults());
    Finding loaded =
        onlyFinding(
            wallet(1, 50).transaction("SELECT *, 1, 2 FROM wallet WHERE id = 1", update),
            Options.defaults());
    assertThat(List.of(guarded, loaded))
        .extracting(Finding::anomaly)
        .containsOnly(Anomaly.STALE_READ);
    assertThat(List.of(guarded, loaded)).extracting(Finding::rank).containsOnly(Rank.MEDIUM);
  }

  @Test
  void aRaceOnTimestampsAloneRanksLow() {
    Scenario scenario =
        wallet(1, 50)
            .transaction(
                "SELECT * FROM wallet WHERE id = 1",
                "UPDATE wallet SET seen = '2027-01-02' WHERE id = 1");
    assertThat(onlyFinding(scenario, Options.defaults()).rank()).isEqualTo(Rank.LOW);
  }

  @Test
  void eachKindOfRowInANameValueTableIsASiteOfItsOwn() {
    Scenario scenario =
        Scenario.schema(
            "CREATE TABLE setting (setting_name VARCHAR(20) PRIMARY KEY, setting_value TEXT); INSERT INTO setting VALUES ('cron', ''), ('feed_12', ''), ('feed_13', '')");
    for (String name : List.of("cron", "feed_12", "feed_13")) {
      scenario.transaction(
          "SELECT setting_value FROM setting WHERE setting_name = '" + name + "'",
          "UPDATE setting SET setting_value = 'x' WHERE setting_name = '" + name + "'");
    }
    assertThat(Predictions.of(scenario, Options.defaults()).findings())
        .flatExtracting(finding -> finding.site().keys())
        .containsExactlyInAnyOrder("setting_name=cron", "setting_name=feed_#");
  }

  @Test
  void twoRacesOfOneRequestAreTwoFindingsAndNotTheirMixtures() {
    Scenario scenario =
        Scenario.schema(
                "CREATE TABLE a (n INT); CREATE TABLE b (n INT); INSERT INTO a VALUES (1); INSERT INTO b VALUES (1)")
            .request(
                "SELECT n FROM a", "SELECT n FROM b", "UPDATE b SET n = 2", "UPDATE a SET n = 2");
    assertThat(Predictions.of(scenario, Options.defaults()).findings())
        .extracting(finding -> finding.site().tables())
        .containsExactlyInAnyOrder(List.of("a"), List.of("b"));
  }

  @Test
  void aCounterInTheSameRequestDoesNotHideADuplicate() {
    Scenario scenario =
        Scenario.schema(
                "CREATE TABLE club (id INT PRIMARY KEY, size INT); CREATE TABLE fan (name VARCHAR(9)); INSERT INTO club VALUES (1, 0)")
            .request(
                "SELECT *, 1, 2, 3 FROM club WHERE id = 1",
                "BEGIN",
                "SELECT 1 FROM fan WHERE name = 'x' LIMIT 1",
                "INSERT INTO fan VALUES ('x')",
                "UPDATE club SET size = size + 1 WHERE id = 1",
                "COMMIT");
    assertThat(Predictions.anomalies(scenario, Options.defaults()))
        .containsExactly(Anomaly.PHANTOM, Anomaly.STALE_READ);
  }

  @Test
  void aValueThatTheServerComputesIsNotWrittenBackFromAStaleRead() {
    Scenario scenario =
        Scenario.schema(
                "CREATE TABLE club (id INT PRIMARY KEY, size INT); CREATE TABLE fan (club INT); INSERT INTO club VALUES (1, 0)")
            .request(
                "SELECT *, 1, 2, 3 FROM club WHERE id = 1",
                "BEGIN",
                "UPDATE club SET size = (SELECT COUNT(*) + 1 FROM fan WHERE club = 1) WHERE id = 1",
                "INSERT INTO fan VALUES (1)",
                "COMMIT");
    Finding finding = onlyFinding(scenario, Options.defaults());
    assertThat(finding.anomaly()).isEqualTo(Anomaly.STALE_READ);
    assertThat(finding.rank()).isEqualTo(Rank.LOW);
  }

  @Test
  void aUnitThatNamesARowWhichItNoLongerFindsIsDoubtful() {
    Scenario scenario =
        Scenario.schema("CREATE TABLE note (id INT AUTO_INCREMENT PRIMARY KEY, topic INT)")
            .request("INSERT INTO note (topic) VALUES (3)")
            .request("SELECT id FROM note WHERE topic = 3", "DELETE FROM note WHERE id = 1");
    assertThat(onlyFinding(scenario, NO_TWINS).rank()).isEqualTo(Rank.LOW);
  }

  @Test
  void aWitnessKeepsOnlyTheRowsThatMatterOfALargeTable() {
    String rows =
        IntStream.rangeClosed(2, 1000)
            .mapToObj(id -> "(" + id + ", 50)")
            .collect(Collectors.joining(", "));
    Scenario scenario =
        Scenario.schema(
                "CREATE TABLE wallet (id INT PRIMARY KEY, coins INT); INSERT INTO wallet VALUES "
                    + rows)
            .transaction(spend(500, 40));
    Trace witness = onlyFinding(scenario, Options.defaults()).witness().trace();
    assertThat(witness.databases().get(0).tables().get(0).rows())
        .extracting(row -> row.get(0))
        .extracting("text")
        .containsExactly("500");
  }
}
