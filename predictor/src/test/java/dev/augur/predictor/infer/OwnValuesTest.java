package dev.augur.predictor.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.schema.TableName;
import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.unit.Units;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a twin sends in place of the keys and references that its original made. */
class OwnValuesTest {
  private static final String SCHEMA =
      """
      CREATE TABLE counter (what VARCHAR(9) PRIMARY KEY, last BIGINT);
      CREATE TABLE jar (id INT PRIMARY KEY, coins INT);
      CREATE TABLE tree (id BIGINT PRIMARY KEY, name VARCHAR(20), KEY (name));
      CREATE TABLE leaf (tree_id BIGINT, n INT);
      CREATE TABLE claim (id INT AUTO_INCREMENT PRIMARY KEY, owner INT, reference VARCHAR(40) UNIQUE);
      INSERT INTO counter VALUES ('tree', 4); INSERT INTO jar VALUES (1, 4)""";
  private static final String CHECK = "SELECT name FROM tree WHERE name = 'oak'";
  private static final String PLANT = "INSERT INTO tree VALUES ('5', 'oak')";
  private static final String READ = "SELECT last FROM counter WHERE what = 'tree'";
  private static final String ADVANCE = "UPDATE counter SET last = 5 WHERE what = 'tree'";
  private static final Options TWINS = Options.defaults().withFixes(false);

  private static List<String> racingTables(Scenario scenario) {
    return Predictions.of(scenario, TWINS).findings().stream()
        .flatMap(finding -> finding.site().tables().stream())
        .toList();
  }

  @Test
  void aTwinDrawsItsKeyFromTheCounter() {
    assertThat(
            racingTables(
                Scenario.schema(SCHEMA).transaction(CHECK, READ + " FOR UPDATE", ADVANCE, PLANT)))
        .contains("tree");
    String inPlace = "UPDATE counter SET last = LAST_INSERT_ID(last + 1)";
    assertThat(
            racingTables(
                Scenario.schema(SCHEMA).request(CHECK, inPlace, "SELECT LAST_INSERT_ID()", PLANT)))
        .contains("tree");
  }

  @Test
  void aCounterWithoutALockGivesBothTheSameKey() {
    Prediction prediction =
        Predictions.of(Scenario.schema(SCHEMA).transaction(READ, ADVANCE, PLANT), TWINS);
    assertThat(prediction.findings()).isEmpty();
    assertThat(prediction.hazards()).extracting(Hazard::kind).contains(Hazard.Kind.DUPLICATE_KEY);
  }

  @Test
  void everyUseOfADrawnKeyFollowsTheCounter() {
    Unit unit =
        Scenario.schema(SCHEMA)
            .request(
                "UPDATE counter SET last = last + 2",
                "INSERT INTO tree VALUES (5, 'a'), (6, 'b')",
                "INSERT INTO leaf VALUES (5, 6)")
            .units()
            .all()
            .get(0);
    ValueFlow flows = new Inference(false).valueFlow(unit);
    assertThat(flows.into(1)).extracting(Flow::added).containsExactly(BigDecimal.valueOf(-1), null);
    assertThat(flows.into(2)).extracting(Flow::slot).containsExactly(0);
  }

  @Test
  void aTwinHasItsOwnKeyWhenItsUnitStartsTheCounter() {
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .transaction(CHECK, "REPLACE INTO counter VALUES ('trees', 5)", PLANT);
    assertThat(racingTables(scenario)).contains("tree");
  }

  @Test
  void aCounterIsKnownByTheKeysThatItGives() {
    for (String use : List.of(PLANT, CHECK)) {
      List<Unit> units = Scenario.schema(SCHEMA).transaction(ADVANCE, use).units().all();
      TableName counter = new TableName(Scenario.DATABASE, "counter");
      assertThat(new Inference(false, units).isKeyCounter(counter)).isEqualTo(use.equals(PLANT));
    }
  }

  @Test
  void aSmallQuantityThatEqualsTheKeyIsNoCounter() {
    assertThat(
            racingTables(
                Scenario.schema(SCHEMA)
                    .transaction(CHECK, "UPDATE jar SET coins = coins + 1", PLANT)))
        .isEmpty();
  }

  @Test
  void aTwinTakesAnotherKeyFromABlockThatWasDrawnEarlier() {
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .transaction("UPDATE counter SET last = last + 100")
            .transaction(CHECK, PLANT);
    assertThat(racingTables(scenario)).contains("tree");
  }

  @Test
  void aDigestInAnUpdateIsNoMark() {
    assertThat(isMarkedAnew("claim")).isTrue();
    assertThat(isMarkedAnew("sha1")).isFalse();
  }

  private static boolean isMarkedAnew(String column) {
    String token = "k3Vb9QzX7mT2pL8wR5nY1cD4";
    RecordedRun recording =
        Scenario.schema("CREATE TABLE page (id INT PRIMARY KEY, " + column + " CHAR(24))")
            .request("UPDATE page SET %1$s = '%2$s' WHERE %1$s <> '%2$s'".formatted(column, token))
            .recording();
    Unit unit = Units.of(recording, UnitOptions.defaults()).all().get(0);
    Unit twin = new Twins(recording, new Inference(false)).of(unit);
    return !twin.steps().get(0).call().literals().get(0).text().equals(token);
  }

  private static boolean isReplaced(String before, String insert, String reference) {
    RecordedRun recording =
        Scenario.schema(SCHEMA)
            .request(before, insert + " INTO claim (reference) VALUES ('" + reference + "')")
            .recording();
    Unit unit = Units.of(recording, UnitOptions.defaults()).all().get(0);
    Unit twin = new Twins(recording, new Inference(false)).of(unit);
    return !twin.steps().get(1).call().literals().get(0).text().equals(reference);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ORD-20270102-153045-4821", "R123456789", "2027-01-02/17", "k3x9q2"})
  void aReferenceThatNothingAsksAboutIsMadeAnew(String reference) {
    assertThat(isReplaced(CHECK, "INSERT", reference)).isTrue();
    assertThat(isReplaced(CHECK, "INSERT IGNORE", reference)).isFalse();
    String lookUp = "SELECT 1 FROM claim WHERE reference = '" + reference + "'";
    assertThat(isReplaced(lookUp, "INSERT", reference)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ONCE",
        "user2",
        "a12345@example.org",
        "daily-2027-01-02",
        "bonus-4711",
        "INV-0001"
      })
  void aValueThatIsMeantToCollideStays(String reference) {
    assertThat(isReplaced("SELECT COUNT(*) FROM claim WHERE owner = 4711", "INSERT", reference))
        .isFalse();
  }
}
