package dev.augur.predictor.fix;

import static dev.augur.predictor.result.Fix.Kind.FOREIGN_KEY;
import static dev.augur.predictor.result.Fix.Kind.GUARDED_UPDATE;
import static dev.augur.predictor.result.Fix.Kind.IN_PLACE_UPDATE;
import static dev.augur.predictor.result.Fix.Kind.ISOLATION_LEVEL;
import static dev.augur.predictor.result.Fix.Kind.LOCKING_READ;
import static dev.augur.predictor.result.Fix.Kind.NAMED_LOCK;
import static dev.augur.predictor.result.Fix.Kind.TRANSACTION;
import static dev.augur.predictor.result.Fix.Kind.UNIQUE_INDEX;
import static dev.augur.predictor.result.Fix.Kind.UPSERT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.IsolationLevel;
import java.util.List;
import org.junit.jupiter.api.Test;

class FixesTest {
  private static final String SCHEMA =
      """
      CREATE TABLE album (id INT PRIMARY KEY, plays INT);
      CREATE TABLE track (id INT AUTO_INCREMENT PRIMARY KEY, album_id INT, title VARCHAR(20));
      INSERT INTO album VALUES (1, 30), (2, 0)""";
  private static final String[] PLAY = {
    "SELECT plays FROM album WHERE id = 1", "UPDATE album SET plays = 31 WHERE id = 1"
  };
  private static final String[] ADD_ONCE = {
    "SELECT id FROM track WHERE title = 'intro'", "INSERT INTO track (title) VALUES ('intro')"
  };

  private static Advice advice(Scenario scenario) {
    return Predictions.onlyFinding(scenario, Options.defaults()).advice();
  }

  private static List<Fix.Kind> kinds(Scenario scenario) {
    return advice(scenario).fixes().stream().map(Fix::kind).toList();
  }

  @Test
  void aLostUpdateHasFourRemediesAndTheDeadlockingOneIsLast() {
    List<Fix> fixes = advice(Scenario.schema(SCHEMA).transaction(PLAY)).fixes();
    assertThat(fixes)
        .extracting(Fix::kind)
        .containsExactly(LOCKING_READ, GUARDED_UPDATE, IN_PLACE_UPDATE, ISOLATION_LEVEL);
    assertThat(fixes)
        .flatExtracting(Fix::edits)
        .extracting(Fix.Edit::after)
        .containsExactly(
            "SELECT plays FROM album WHERE id = 1 FOR UPDATE",
            "UPDATE album SET plays = 31 WHERE id = 1 AND `plays` = 30",
            "UPDATE album SET plays = `plays` + 1 WHERE id = 1",
            "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE");
    assertThat(fixes.get(0).caveats()).isEmpty();
    assertThat(fixes.get(3).caveats()).singleElement().asString().contains("deadlock");
  }

  @Test
  void aLockOutsideATransactionIsNotOfferedAndNorIsSerializable() {
    Advice advice = advice(Scenario.schema(SCHEMA).request(PLAY));
    assertThat(advice.fixes())
        .extracting(Fix::kind)
        .containsExactly(GUARDED_UPDATE, IN_PLACE_UPDATE, TRANSACTION);
    assertThat(advice.fixes().get(2).edits()).hasSize(2);
    assertThat(advice.notes()).singleElement().asString().endsWith("this race spans several.");
  }

  @Test
  void aRaceWithinOneTransactionIsNotSaidToSpanSeveral() {
    String withoutLocks = SCHEMA.replace("plays INT)", "plays INT) ENGINE=MyISAM");
    assertThat(advice(Scenario.schema(withoutLocks).transaction(PLAY)).notes())
        .containsExactly("SERIALIZABLE would not help.");
  }

  @Test
  void aRequestInATestsSandboxIsStillSeveralTransactions() {
    String tag = " /*request_id='1'*/";
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .session(
                "BEGIN",
                "DO 0 /* augur:test */",
                "DO 0 /* augur:application */",
                PLAY[0] + tag,
                PLAY[1] + tag,
                "ROLLBACK");
    assertThat(kinds(scenario)).contains(TRANSACTION);
  }

  @Test
  void withoutGapLocksALockingReadDoesNotStopAPhantom() {
    assertThat(kinds(Scenario.schema(SCHEMA).transaction(ADD_ONCE)))
        .containsExactly(UNIQUE_INDEX, UPSERT, LOCKING_READ, ISOLATION_LEVEL);
    assertThat(
            kinds(Scenario.schema(SCHEMA).at(IsolationLevel.READ_COMMITTED).transaction(ADD_ONCE)))
        .containsExactly(UNIQUE_INDEX, UPSERT, ISOLATION_LEVEL);
  }

  @Test
  void aCaseSensitiveCheckGetsAUniqueIndexToo() {
    Scenario scenario =
        Scenario.schema(SCHEMA).transaction(ADD_ONCE[0].replace("= ", "= BINARY "), ADD_ONCE[1]);
    assertThat(kinds(scenario)).startsWith(UNIQUE_INDEX);
  }

  @Test
  void anIndexThatTheRecordedRowsBreakIsNotOffered() {
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .transaction(ADD_ONCE)
            .transaction("INSERT INTO track (title) VALUES ('solo'), ('solo')");
    assertThat(kinds(scenario)).endsWith(NAMED_LOCK).doesNotContain(UNIQUE_INDEX, UPSERT);
  }

  @Test
  void anOrphanGetsAForeignKey() {
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .transaction(
                "SELECT id FROM album WHERE id = 2", "INSERT INTO track (album_id) VALUES (2)")
            .transaction("DELETE FROM track WHERE album_id = 2", "DELETE FROM album WHERE id = 2");
    assertThat(kinds(scenario)).contains(FOREIGN_KEY);
  }

  @Test
  void readSkewNeedsOnlyASnapshot() {
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .at(IsolationLevel.READ_COMMITTED)
            .transaction("UPDATE album SET plays = plays + 1")
            .transaction(
                "SELECT plays FROM album WHERE id = 1", "SELECT plays FROM album WHERE id = 2");
    assertThat(advice(scenario).fixes())
        .extracting(Fix::description)
        .contains("Run these transactions at REPEATABLE READ.");
  }
}
