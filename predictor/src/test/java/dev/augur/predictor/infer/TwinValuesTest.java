package dev.augur.predictor.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Rank;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which values a twin shares with its original. A shared unique value stops the race. */
class TwinValuesTest {
  private static final String TOKEN = "'k3Vb9QzX7mT2pL8wR5nY1cD4'";

  private static boolean fails(Scenario scenario) {
    return Predictions.of(scenario, Options.defaults().withFixes(false)).findings().stream()
        .anyMatch(finding -> finding.rank() != Rank.LOW);
  }

  private static boolean storesTwice(String table, String column, String type, String value) {
    return fails(
        Scenario.schema(
                "CREATE TABLE %s (%s %s PRIMARY KEY, name VARCHAR(9))"
                    .formatted(table, column, type))
            .request(
                "SELECT 1 FROM %s WHERE name = 'maple'".formatted(table),
                "INSERT INTO %s VALUES (%s, 'maple')".formatted(table, value)));
  }

  @Test
  void aSurrogateKeyIsItsOwnThoughNoDrawWasRecorded() {
    assertThat(storesTwice("tree", "id", "INT", "18")).isTrue();
    assertThat(storesTwice("tree", "plot", "INT", "18")).isFalse();
  }

  @Test
  void aShortCodeIsItsOwnUnlessItIsWhatWasAskedFor() {
    assertThat(storesTwice("tree", "code", "CHAR(5)", "'kXqPz'")).isTrue();
    assertThat(storesTwice("tree", "code", "CHAR(5)", "'mAPLE'")).isFalse();
    assertThat(storesTwice("tree", "slug", "CHAR(5)", "'acers'")).isFalse();
  }

  @Test
  void aNumberInATextFollowsItsLockedCounter() {
    for (String lock : List.of(" FOR UPDATE", "")) {
      Scenario scenario =
          Scenario.schema(
                  """
                  CREATE TABLE series (name CHAR(4) PRIMARY KEY, last INT); INSERT INTO series VALUES ('tree', 7);
                  CREATE TABLE tree (tag CHAR(8) PRIMARY KEY, name VARCHAR(9))""")
              .transaction(
                  "SELECT 1 FROM tree WHERE name = 'maple'",
                  "SELECT last FROM series WHERE name = 'tree'" + lock,
                  "UPDATE series SET last = last + 1 WHERE name = 'tree'",
                  "INSERT INTO tree VALUES ('T-0008', 'maple')");
      assertThat(fails(scenario)).as(lock).isEqualTo(!lock.isEmpty());
    }
  }

  @Test
  void anotherServicesIdIsItsOwnButAReferenceIsNot() {
    for (String id : List.of("sub_Nq8xK2", "10442")) {
      Scenario scenario =
          Scenario.schema(
                  "CREATE TABLE tree (id INT AUTO_INCREMENT PRIMARY KEY, nursery_id CHAR(10) UNIQUE, name CHAR(5))")
              .request(
                  "SELECT 1 FROM tree WHERE name = 'maple'",
                  "INSERT INTO tree (nursery_id, name) VALUES ('" + id + "', 'maple')");
      assertThat(fails(scenario)).as(id).isEqualTo(id.startsWith("sub"));
    }
  }

  @Test
  void anIdempotencyKeyIsShared() {
    assertThat(storesTwice("tree", "handle", "CHAR(24)", TOKEN)).isTrue();
    assertThat(storesTwice("tree", "idempotency_key", "CHAR(24)", TOKEN)).isFalse();
    assertThat(storesTwice("processed_events", "handle", "CHAR(24)", TOKEN)).isFalse();
  }

  @Test
  void aDigestOfTheRowIsShared() {
    assertThat(storesTwice("tree", "hash", "CHAR(32)", "'deb2fb335003a340d5b2beb970184456'"))
        .isFalse();
    assertThat(storesTwice("tree", "hash", "CHAR(32)", "'0d14d8e8e1249432f0e18930c4486698'"))
        .isTrue();
  }

  @Test
  void aWorkerHasItsOwnName() {
    for (String column : List.of("locked_by", "lane")) {
      Scenario scenario =
          Scenario.schema(
                  """
                  CREATE TABLE job (id INT PRIMARY KEY, locked_by CHAR(2), lane CHAR(2));
                  CREATE TABLE mail (job INT);
                  INSERT INTO job (id) VALUES (1), (2)""")
              .request(
                  "UPDATE job SET %1$s = 'w1' WHERE %1$s IS NULL ORDER BY id LIMIT 1"
                      .formatted(column),
                  "SELECT id FROM job WHERE %s = 'w1' LIMIT 1".formatted(column),
                  "INSERT INTO mail VALUES (1)",
                  "DELETE FROM job WHERE id = 1");
      assertThat(fails(scenario)).as(column).isEqualTo(column.equals("lane"));
    }
  }
}
