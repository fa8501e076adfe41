package dev.augur.predictor.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fingerprints;
import dev.augur.predictor.result.Rank;
import dev.augur.trace.Event;
import dev.augur.trace.Frame;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdentityTest {
  private static final String SCHEMA =
      "CREATE TABLE wallet (id INT PRIMARY KEY, coins INT, label VARCHAR(9)); INSERT INTO wallet VALUES (1, 50, 'a'), (2, 50, 'b')";
  private static final String READ = "SELECT coins FROM wallet WHERE id = 1";
  private static final String WRITE = "UPDATE wallet SET coins = 40 WHERE id = 1";

  private static List<Finding> findings(Trace trace) {
    return Predictor.predict(trace, Options.defaults().withFixes(false)).findings();
  }

  private static String fingerprint(String... request) {
    return findings(Scenario.schema(SCHEMA).request(request).trace()).get(0).fingerprint();
  }

  /** The requests, in each of which a method calls the same repository from some line. */
  private static Trace calledFrom(Scenario scenario, int line, String... methods) {
    Trace trace = scenario.trace();
    List<Event> events = new ArrayList<>();
    for (Event event : trace.events()) {
      if (event instanceof Event.Statement sent) {
        List<Frame> frames =
            List.of(
                new Frame("Wallets.java", 5, sent.sql().startsWith("SELECT") ? "find" : "save"),
                new Frame("Shop.java", line, methods[sent.session() - 1]));
        events.add(
            new Event.Statement(
                sent.session(),
                sent.sent(),
                sent.time(),
                sent.sql(),
                sent.parameters(),
                sent.response(),
                sent.context(),
                sent.request(),
                frames));
      } else {
        events.add(event);
      }
    }
    return new Trace(trace.server(), trace.databases(), events, true);
  }

  private static String fingerprintFrom(String method, int line) {
    return findings(calledFrom(Scenario.schema(SCHEMA).request(READ, WRITE), line, method))
        .get(0)
        .fingerprint();
  }

  @Test
  void aLongerSelectListIsTheSameRaceButOtherConditionsAreNot() {
    assertThat(
            fingerprint(
                "SELECT label, coins FROM wallet WHERE id = 1",
                WRITE.replace("40", "40, label = 'a'")))
        .isEqualTo(fingerprint(READ, WRITE));
    assertThat(fingerprint("SELECT id, coins FROM wallet WHERE label = 'a'", WRITE))
        .isNotEqualTo(fingerprint(READ, WRITE));
  }

  @Test
  void aMovedLineIsTheSameRaceButAnotherCallerOfTheRepositoryIsNot() {
    assertThat(fingerprintFrom("spend", 80))
        .isEqualTo(fingerprintFrom("spend", 8))
        .isNotEqualTo(fingerprintFrom("refund", 8));
  }

  @Test
  void twoFunctionsWithOneMistakeAreTwoCausesButTwoRoutesAreOne() {
    String[] other = {READ.replace("1", "2"), WRITE.replace("1", "2")};
    Scenario functions = Scenario.schema(SCHEMA).request(READ, WRITE).request(other);
    Scenario routes =
        Scenario.schema(SCHEMA)
            .request(READ + " /*route='/a'*/", WRITE)
            .request(other[0] + " /*route='/b'*/", other[1]);

    assertThat(findings(calledFrom(functions, 8, "spend", "refund"))).hasSize(2);
    assertThat(findings(routes.trace()))
        .singleElement()
        .satisfies(
            finding ->
                assertThat(finding.withVariants())
                    .extracting(Finding::fingerprint)
                    .hasSize(2)
                    .doesNotHaveDuplicates());
  }

  @Test
  void correctCodeThatARacyMethodOverwritesIsNoNewRace() {
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .request(READ, WRITE)
            .request("BEGIN", READ + " FOR UPDATE", WRITE.replace("40", "45"), "COMMIT");

    assertThat(findings(calledFrom(scenario, 8, "spend", "deposit")))
        .flatExtracting(Finding::withVariants)
        .extracting(Finding::fingerprint)
        .hasSizeGreaterThan(1)
        .containsOnly(fingerprintFrom("spend", 8));
  }

  @Test
  void aRaceKnowsItsFingerprintOfVersionOne() {
    CodeSite site = findings(Scenario.schema(SCHEMA).request(READ, WRITE).trace()).get(0).site();

    assertThat(site.formerFingerprints())
        .containsExactly(
            Fingerprints.of(
                "race",
                "SELECT coins FROM wallet WHERE id = ?",
                "UPDATE wallet SET coins = ? WHERE id = ?"));
  }

  @Test
  void aRowThatIsSavedBackWholeIsOneCauseWhicheverColumnIsLost() {
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .request(
                "SELECT * FROM wallet WHERE id = 1",
                "UPDATE wallet SET coins = 50, label = 'a' WHERE id = 1")
            .request("UPDATE wallet SET label = 'new' WHERE id = 1")
            .request("UPDATE wallet SET coins = 0 WHERE id = 1");

    Finding finding = Predictions.onlyFinding(scenario, Predictions.NO_TWINS);

    assertThat(finding.site().columns()).containsExactly("wallet.coins", "wallet.label");
    assertThat(finding.variants()).isNotEmpty();
  }

  @Test
  void aParentThatIsDeletedWhileInUseIsOneCauseWhicheverChildIsAdded() {
    String find = "SELECT id FROM wallet WHERE id = 1";
    Scenario scenario =
        Scenario.schema(
                SCHEMA + "; CREATE TABLE card (wallet INT); CREATE TABLE owner (wallet INT)")
            .request(find, "INSERT INTO card VALUES (1)")
            .request(find, "INSERT INTO owner VALUES (1)")
            .request(
                "DELETE FROM card WHERE wallet = 1",
                "DELETE FROM owner WHERE wallet = 1",
                "DELETE FROM wallet WHERE id = 1");

    Finding finding = Predictions.onlyFinding(scenario, Predictions.NO_TWINS);

    assertThat(finding.rank()).isEqualTo(Rank.MEDIUM);
    assertThat(finding.withVariants())
        .flatExtracting(each -> each.site().tables())
        .contains("card", "owner");
  }

  @Test
  void aRowThatEveryRequestCreatesOnDemandIsOneCauseAndMakesNoOtherReadHarmful() {
    String find = "SELECT * FROM preference WHERE person = 7";
    String create = "INSERT INTO preference VALUES (7)";
    String state = "SELECT status FROM page WHERE id = 1";
    Scenario scenario =
        Scenario.schema(
                "CREATE TABLE preference (person INT); CREATE TABLE page (id INT PRIMARY KEY, status VARCHAR(9)); INSERT INTO page VALUES (1, 'draft')")
            .request(state, find, create, "UPDATE page SET status = 'live' WHERE id = 1");

    assertThat(findings(scenario.trace()))
        .filteredOn(finding -> finding.rank() != Rank.LOW)
        .extracting(finding -> finding.site().tables())
        .containsExactly(List.of("preference"));
  }
}
