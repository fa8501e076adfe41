package dev.augur.predictor.infer;

import static dev.augur.predictor.Predictions.NO_TWINS;
import static dev.augur.predictor.Predictions.anomalies;
import static dev.augur.predictor.Predictions.hazards;
import static dev.augur.predictor.Predictions.onlyFinding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.value.Value;
import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Witness;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the inferences change in a verdict. */
class InferenceTest {
  private static final String TOKEN = "7f3a9c1e-52b4-4d07-8e6f-a1b2c3d4e5f6";

  private static Scenario page() {
    return Scenario.schema(
        "CREATE TABLE page (id INT PRIMARY KEY, body TEXT, revision INT); INSERT INTO page VALUES (1, 'a', 1)");
  }

  private static String[] edit(int revision, String guard) {
    return new String[] {
      "SELECT body, revision FROM page WHERE id = 1",
      "UPDATE page SET body = 'v"
          + revision
          + "', revision = "
          + (revision + 1)
          + " WHERE id = 1"
          + guard
    };
  }

  @Test
  void aVersionColumnTurnsTheRaceIntoAHazard() {
    Scenario guarded =
        page().transaction(edit(1, " AND revision = 1")).transaction(edit(2, " AND revision = 2"));
    assertThat(anomalies(guarded, Options.defaults())).isEmpty();
    assertThat(hazards(guarded, Options.defaults())).containsExactly(Hazard.Kind.GUARD_MISSES);
    assertThat(anomalies(guarded, NO_TWINS.withLiteral(true))).isNotEmpty();
  }

  @Test
  void aFindingStatesTheValuesThatItRecomputed() {
    Finding finding =
        onlyFinding(page().transaction(edit(1, "")).transaction(edit(2, "")), NO_TWINS);
    assertThat(finding.assumptions())
        .anyMatch(
            sentence ->
                sentence.matches(
                    "The 3 at step \\d comes from the response at step \\d plus 1, and so becomes 2\\."));
  }

  private static Scenario subscribers(String constraint) {
    return Scenario.schema(
        "CREATE TABLE subscriber (id CHAR(36) PRIMARY KEY, list INT" + constraint + ")");
  }

  private static final String[] SUBSCRIBE = {
    "SELECT COUNT(*) FROM subscriber WHERE list = 4",
    "INSERT INTO subscriber VALUES ('" + TOKEN + "', 4)"
  };

  @Test
  void aTwinMakesItsOwnRandomKey() {
    Scenario once = subscribers("").transaction(SUBSCRIBE);
    Finding finding = onlyFinding(once, Options.defaults());
    assertThat(finding.anomaly()).isEqualTo(Anomaly.PHANTOM);
    assertThat(finding.witness().units()).extracting(Witness.Unit::name).containsExactly("A", "A'");
    assertThat(anomalies(once, NO_TWINS)).isEmpty();
  }

  @Test
  void aTwinKeepsAKeyThatTheUnitLookedForFirst() {
    Scenario given =
        subscribers("")
            .transaction("SELECT list FROM subscriber WHERE id = '" + TOKEN + "'", SUBSCRIBE[1]);
    assertThat(anomalies(given, Options.defaults())).isEmpty();
    assertThat(hazards(given, Options.defaults())).containsExactly(Hazard.Kind.DUPLICATE_KEY);
  }

  @Test
  void aTwinKeepsAKeyThatWasThereBefore() {
    Scenario known =
        Scenario.schema(
            "CREATE TABLE subscriber (id CHAR(36) PRIMARY KEY, list INT); CREATE TABLE person (id CHAR(36)); INSERT INTO person VALUES ('"
                + TOKEN
                + "')");
    assertThat(anomalies(known.transaction(SUBSCRIBE), Options.defaults())).isEmpty();
  }

  @Test
  void aUniqueIndexStopsTheTwin() {
    assertThat(anomalies(subscribers(" UNIQUE").transaction(SUBSCRIBE), Options.defaults()))
        .isEmpty();
  }

  @Test
  void aTwinReadsBackItsOwnGeneratedKey() {
    Scenario scenario =
        Scenario.schema("CREATE TABLE draft (id INT AUTO_INCREMENT PRIMARY KEY, words INT)")
            .request(
                "INSERT INTO draft (words) VALUES (0)",
                "SELECT words FROM draft WHERE id = 1",
                "UPDATE draft SET words = 9 WHERE id = 1");
    assertThat(anomalies(scenario, Options.defaults())).isEmpty();
  }

  @Test
  void aUnitThatNoLongerFindsItsRowStops() {
    Scenario scenario =
        page()
            .transaction(
                "SELECT COUNT(*) FROM page WHERE revision = 9",
                "INSERT INTO page VALUES (2, 'b', 1)")
            .transaction(
                "SELECT body FROM page WHERE id = 2", "UPDATE page SET revision = 9 WHERE id = 1");
    assertThat(anomalies(scenario, NO_TWINS)).isEmpty();
    assertThat(anomalies(scenario, NO_TWINS.withLiteral(true))).isNotEmpty();
  }

  @Test
  void aRequestThatFailsToClaimItsKeyDoesNotGoOn() {
    String schema =
        "CREATE TABLE page (id INT PRIMARY KEY, body TEXT, revision INT); CREATE TABLE done (name CHAR(4) %s); INSERT INTO page VALUES (1, 'a', 1)";
    String[] sql = {"INSERT IGNORE INTO done VALUES ('edit')", edit(1, "")[0], edit(1, "")[1]};
    assertThat(
            anomalies(Scenario.schema(schema.formatted("UNIQUE")).request(sql), Options.defaults()))
        .isEmpty();
    assertThat(anomalies(Scenario.schema(schema.formatted("")).request(sql), Options.defaults()))
        .containsExactly(Anomaly.LOST_UPDATE);
  }

  @Test
  void makingSureThatARowExistsIsNoClaim() {
    Scenario scenario =
        page()
            .request(
                "INSERT IGNORE INTO page VALUES (3, '', 0)",
                "SELECT revision FROM page WHERE id = 3",
                "UPDATE page SET revision = 1 WHERE id = 3");
    assertThat(anomalies(scenario, Options.defaults())).contains(Anomaly.LOST_UPDATE);
  }

  @Test
  void aRequestCannotRaceTheOneThatMadeItsKeyInAnySearch() {
    Scenario scenario =
        Scenario.schema(
                "CREATE TABLE post (id INT AUTO_INCREMENT PRIMARY KEY); CREATE TABLE tag (post_id INT); CREATE TABLE other (n INT)")
            .request("INSERT INTO post VALUES ()", "INSERT INTO tag VALUES (1)")
            .request("SELECT id FROM post WHERE id = 1", "SELECT * FROM tag WHERE post_id = 1")
            .request("SELECT n FROM other")
            .request("SELECT n FROM other");
    assertThat(anomalies(scenario, Options.defaults())).isEmpty();
    assertThat(anomalies(scenario, NO_TWINS.withEngine(Options.Engine.SOLVE))).isEmpty();
  }

  @Test
  void aKeyThatARequestReadsFromAReferenceDoesNotHoldItBack() {
    Scenario scenario =
        Scenario.schema(
            "CREATE TABLE drafts (id INT AUTO_INCREMENT PRIMARY KEY, body INT); CREATE TABLE page (id INT PRIMARY KEY, draft_id INT); INSERT INTO drafts VALUES (1, 0); INSERT INTO page VALUES (9, 1)");
    for (int draft = 1; draft <= 2; draft++) {
      scenario.request(
          "SELECT draft_id FROM page WHERE id = 9",
          "SELECT body FROM drafts WHERE id = " + draft,
          "INSERT INTO drafts (body) VALUES (7)",
          "UPDATE page SET draft_id = " + (draft + 1) + " WHERE id = 9");
    }
    assertThat(anomalies(scenario, NO_TWINS)).contains(Anomaly.LOST_UPDATE);
  }

  private static Scenario jobs() {
    return Scenario.schema(
        "CREATE TABLE job (id INT PRIMARY KEY, claim VARCHAR(36)); INSERT INTO job (id) VALUES (1), (2), (3), (4)");
  }

  private static String[] markAndFetch(String mark) {
    return new String[] {
      "UPDATE job SET claim = '" + mark + "' WHERE claim IS NULL ORDER BY id LIMIT 1",
      "SELECT id FROM job WHERE claim = '" + mark + "'"
    };
  }

  @Test
  void aWriteThatWasCommittedBeforeItsUnitDivergedExcludesNobody() {
    assertThat(anomalies(jobs().request(markAndFetch("worker")), Options.defaults())).hasSize(1);
  }

  @Test
  void aTwinMarksRowsWithATokenOfItsOwn() {
    assertThat(anomalies(jobs().request(markAndFetch(TOKEN)), Options.defaults())).isEmpty();
  }

  private static Scenario batches(String guard) {
    String first = "SELECT id FROM job WHERE claim IS NULL ORDER BY id LIMIT 2";
    return jobs()
        .transaction(first, "UPDATE job SET claim = 'a' WHERE id IN (1, 2)" + guard)
        .transaction(first, "UPDATE job SET claim = 'b' WHERE id IN (3, 4)" + guard);
  }

  @Test
  void aBatchIsTakenWhicheverRowsItHolds() {
    assertThat(anomalies(batches(""), NO_TWINS)).containsExactly(Anomaly.LOST_UPDATE);
  }

  @Test
  void aBatchCanBeGuarded() {
    Scenario guarded = batches(" AND claim IS NULL");
    assertThat(anomalies(guarded, Options.defaults())).isEmpty();
    assertThat(hazards(guarded, Options.defaults())).contains(Hazard.Kind.GUARD_MISSES);
  }

  @Test
  void aGuardThatKeepsSomeOfItsRowsIsNotSaidToMatchNone() {
    Scenario scenario =
        Scenario.schema(
                "CREATE TABLE task (id INT PRIMARY KEY, done INT); INSERT INTO task VALUES (1, 0), (2, 0)")
            .transaction(
                "SELECT COUNT(*) FROM task WHERE done = 0",
                "UPDATE task SET done = 1 WHERE id IN (1, 2) AND done = 0")
            .session("UPDATE task SET done = 2 WHERE id = 2");
    assertThat(Predictions.of(scenario, NO_TWINS).hazards())
        .extracting(Hazard::summary)
        .singleElement()
        .asString()
        .contains("misses some rows");
  }

  private static Scenario picking(String constraint, String query, String values) {
    Scenario scenario =
        Scenario.schema(
            "CREATE TABLE doc (id INT AUTO_INCREMENT PRIMARY KEY, name " + constraint + ")");
    for (String value : values.split(" ", -1)) {
      scenario.transaction(query, "INSERT INTO doc (name) VALUES ('" + value + "')");
    }
    return scenario;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          INT         | SELECT MAX(name) FROM doc                        | 1 2 3
          VARCHAR(20) | SELECT MAX(name) FROM doc                        | INV-0001 INV-0002 INV-0003
          VARCHAR(20) | SELECT name FROM doc ORDER BY id DESC LIMIT 1    | R1 R2
          VARCHAR(20) | SELECT COUNT(*) FROM doc WHERE name LIKE 'news%' | news news-2 news-3
          """)
  void aUniqueKeyStopsTwoUnitsThatPickTheNextValue(String type, String query, String values) {
    assertThat(anomalies(picking(type, query, values), NO_TWINS)).isNotEmpty();
    Scenario unique = picking(type + " UNIQUE", query, values);
    assertThat(anomalies(unique, Options.defaults())).isEmpty();
    assertThat(hazards(unique, Options.defaults())).contains(Hazard.Kind.DUPLICATE_KEY);
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT name FROM doc, user1 user2",
    "SELECT MAX(name) FROM doc, ada bo",
    "SELECT MAX(name) FROM doc, 10 25"
  })
  void butNotTwoThatBringTheirOwn(String query, String values) {
    assertThat(anomalies(picking("VARCHAR(20) UNIQUE", query, values), NO_TWINS)).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "INT, %d, 40, true",
    "CHAR(9), N-%04d, 0, true",
    "INT, %d, 0, false",
    "CHAR(9), user%d, 0, false"
  })
  void aUniqueKeyAlsoStopsTwoThatDrawFromACounter(
      String type, String format, int start, boolean drawn) {
    Scenario scenario =
        Scenario.schema(
            "CREATE TABLE tally (id INT PRIMARY KEY, n INT); INSERT INTO tally VALUES (1, "
                + start
                + "); CREATE TABLE doc (id INT AUTO_INCREMENT PRIMARY KEY, name "
                + type
                + " UNIQUE)");
    for (int next = start + 1; next <= start + 2; next++) {
      scenario.transaction(
          "SELECT n FROM tally WHERE id = 1",
          "UPDATE tally SET n = " + next + " WHERE id = 1",
          "INSERT INTO doc (name) VALUES ('" + format.formatted(next) + "')");
    }
    assertThat(anomalies(scenario, Options.defaults())).hasSize(drawn ? 0 : 1);
  }

  @Test
  void aValueThatAnotherUnitStoresUntoldIsNoCopy() {
    Scenario scenario =
        Scenario.schema(
            "CREATE TABLE task (id INT PRIMARY KEY, state CHAR(4)); INSERT INTO task VALUES (1, 'open'), (2, 'open')");
    for (int own = 1; own <= 2; own++) {
      scenario.transaction(
          "SELECT state FROM task WHERE id = " + (3 - own),
          "UPDATE task SET state = 'done' WHERE id = " + own);
    }
    assertThat(anomalies(scenario, NO_TWINS)).containsExactly(Anomaly.WRITE_SKEW);
  }

  @Test
  void wordsDatesAndAddressesDoNotLookRandom() {
    assertThat(
            Stream.of(
                    "awaiting_confirmation",
                    "2027-03-01 09:00:00",
                    "2027-03-01T09:00:00Z",
                    "user12@example.org",
                    "OrderLineItemAdjustment")
                .map(Value::of))
        .noneMatch(FreshValues::looksRandom);
    assertThat(
            Stream.of(TOKEN, "d41d8cd98f00b204e9800998ecf8427e", "Zq8xT1mVb7KpW3nR").map(Value::of))
        .allMatch(FreshValues::looksRandom);
  }
}
