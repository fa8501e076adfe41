package dev.augur.predictor.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rules that need more of a recording than the cases of {@link RankingTest} have. */
class QuietingRulesTest {
  private static final String SCHEMA =
      """
      CREATE TABLE gate (id INT PRIMARY KEY, shut BOOL); INSERT INTO gate VALUES (1, FALSE);
      CREATE TABLE guest (id INT AUTO_INCREMENT PRIMARY KEY, gate INT);
      CREATE TABLE counter (what CHAR(4) PRIMARY KEY, last INT);
      INSERT INTO counter VALUES ('room', 20), ('seat', 50);
      CREATE TABLE room (id INT PRIMARY KEY); CREATE TABLE seat (id INT PRIMARY KEY)""";
  private static final String LOOK = "SELECT shut FROM gate WHERE id = 1 FOR UPDATE";

  private static Finding worst(Scenario scenario) {
    return Predictions.of(scenario, Predictions.NO_TWINS).findings().get(0);
  }

  private static Scenario enterThenShut() {
    return Scenario.schema(SCHEMA)
        .request("BEGIN", LOOK, "INSERT INTO guest (gate) VALUES (1)", "COMMIT")
        .request(
            "UPDATE gate SET shut = TRUE WHERE id = 1",
            "SELECT COUNT(*) FROM guest WHERE gate = 1",
            "INSERT INTO guest (gate) VALUES (2)");
  }

  @Test
  void aUnitIsNotTakenPastAnAnswerThatStopsItInTheRecording() {
    Finding finding = worst(enterThenShut().request("BEGIN", LOOK, "COMMIT"));

    assertThat(finding.rank()).isEqualTo(Rank.LOW);
    assertThat(finding.reason()).isEqualTo(new KnownStop().reason());
    assertThat(worst(enterThenShut()).rank()).isEqualTo(Rank.MEDIUM);
  }

  @Test
  void aCounterGivesKeysOnlyIfItsNumbersBecomeKeys() {
    assertThat(worst(twoDraws(true)).reason()).isEqualTo(DrawnKey.REASON);
    assertThat(worst(twoDraws(false)).reason()).isNotEqualTo(DrawnKey.REASON);
  }

  private static Scenario twoDraws(boolean inserts) {
    Scenario scenario = Scenario.schema(SCHEMA);
    for (int turn = 1; turn <= 2; turn++) {
      scenario.request(
          Stream.concat(draw("room", 20 + turn, inserts), draw("seat", 50 + turn, inserts))
              .toArray(String[]::new));
    }
    return scenario;
  }

  private static Stream<String> draw(String table, int key, boolean inserts) {
    String counter = " WHERE what = '" + table + "'";
    return Stream.of(
        "BEGIN",
        "SELECT last FROM counter" + counter + " FOR UPDATE",
        "UPDATE counter SET last = " + key + counter,
        "COMMIT",
        inserts ? "INSERT INTO " + table + " VALUES (" + key + ")" : "DO 0");
  }

  @Test
  void aSessionThatBothUnitsRewriteMakesNoRaceOfTheirChecks() {
    String read = "SELECT * FROM visitor WHERE id = 1";
    String write = "UPDATE visitor SET %s WHERE id = 1";

    assertThat(
            ranksOfGuests(read, write.formatted("data = '[1]'"), write.formatted("data = '[2]'")))
        .doesNotContain(Rank.MEDIUM);
    assertThat(ranksOfGuests(read, write.formatted("banned = TRUE"), "DO 0")).contains(Rank.MEDIUM);
  }

  /** One unit looks for guests and changes the visitor. The other loads it and adds a guest. */
  private static List<Rank> ranksOfGuests(String read, String first, String second) {
    Scenario scenario =
        Scenario.schema(
                SCHEMA
                    + "; CREATE TABLE visitor (id INT PRIMARY KEY, data TEXT, banned BOOL);"
                    + " INSERT INTO visitor VALUES (1, '[]', FALSE)")
            .request(read, "SELECT id FROM guest WHERE gate = 1", first)
            .request(read, "INSERT INTO guest (gate) VALUES (1)", second);
    return Predictions.of(scenario, Predictions.NO_TWINS).findings().stream()
        .flatMap(finding -> finding.withVariants().stream())
        .map(Finding::rank)
        .toList();
  }
}
