package dev.augur.predictor.solve;

import static dev.augur.predictor.solve.Windows.violations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.DangerousStructure;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Move;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The anomalies that tell each level from the next. */
final class LevelsTest {
  private static final String READ_1 = "SELECT a FROM t WHERE id = 1";
  private static final String READ_2 = "SELECT a FROM t WHERE id = 2";
  private static final String WRITE_1 = "UPDATE t SET a = 10 WHERE id = 1";
  private static final String WRITE_2 = "UPDATE t SET a = 20 WHERE id = 2";

  private static Scenario twoRows() {
    return Scenario.schema(Programs.SCHEMA);
  }

  private static List<String> portableLevelsAllowing(Scenario scenario) {
    return Arrays.stream(Level.values())
        .filter(level -> level.isPortable() && !violations(scenario, level).isEmpty())
        .map(Level::toString)
        .toList();
  }

  @Test
  void aTransactionThatIsCutShortCommitsOnlyWhatItSent() {
    Scenario cut =
        Scenario.schema(
                "CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT); INSERT INTO t VALUES (1, 1, 0), (2, 0, 0)")
            .countingChangedRows()
            .request(
                "SELECT a FROM t WHERE id = 1",
                "UPDATE t SET a = 2 WHERE id = 1",
                "UPDATE t SET b = 1 WHERE id = 2")
            .transaction(
                "UPDATE t SET a = a + 1 WHERE id = 1",
                "SELECT b FROM t WHERE id = 2",
                "UPDATE t SET a = 9 WHERE id = 1");
    assertThat(Windows.violations(cut, Level.READ_COMMITTED, Mode.STRICT))
        .anyMatch(race -> race.movesOf(0).get(1).divergent());
  }

  @Test
  void everyLevelLetsASessionReadItsOwnWrites() {
    Scenario scenario = twoRows().on("one", WRITE_1, READ_1);
    assertThat(portableLevelsAllowing(scenario)).isEmpty();
  }

  @Test
  void onlyReadCommittedAllowsAFracturedRead() {
    Scenario scenario = twoRows().transaction(WRITE_1, WRITE_2).transaction(READ_1, READ_2);
    assertThat(portableLevelsAllowing(scenario)).containsExactly("generic-read-committed");
    Execution execution = violations(scenario, Level.GENERIC_READ_COMMITTED).get(0);
    List<Move> reads = execution.movesOf(1).subList(1, 3);
    assertThat(reads)
        .extracting(move -> move.outcome().result().toString())
        .containsExactly("[[1]]", "[[20]]");
    assertThat(reads)
        .extracting(move -> move.outcome().reads().get(0).row().writer())
        .containsExactly(0, execution.movesOf(0).get(2).call().number());
  }

  @Test
  void causalForbidsAnEffectWithoutItsCause() {
    Scenario scenario = twoRows().on("one", WRITE_1, WRITE_2).transaction(READ_1, READ_2);
    assertThat(portableLevelsAllowing(scenario))
        .containsExactly("generic-read-committed", "generic-repeatable-read");
  }

  @Test
  void snapshotForbidsALostUpdateAndALongFork() {
    Scenario lostUpdate =
        twoRows()
            .transaction(READ_1, WRITE_1)
            .transaction(READ_1, "UPDATE t SET a = 11 WHERE id = 1");
    Scenario longFork =
        twoRows()
            .transaction(WRITE_1)
            .transaction(WRITE_2)
            .transaction(READ_1, READ_2)
            .transaction(READ_1, READ_2);
    for (Scenario scenario : List.of(lostUpdate, longFork)) {
      assertThat(portableLevelsAllowing(scenario))
          .containsExactly("generic-read-committed", "generic-repeatable-read", "causal");
    }
  }

  @Test
  void aWriteThatChangesNothingStillConflictsUnderSnapshot() {
    String touch = "UPDATE t SET b = b WHERE id = 1";
    assertThat(
            violations(
                twoRows().transaction(READ_2, WRITE_1).transaction(READ_1, touch, WRITE_2),
                Level.SNAPSHOT))
        .isEmpty();
  }

  @Test
  void serializableSnapshotAbortsThePivotOfAPhantomWriteSkew() {
    String count = "SELECT COUNT(*) FROM t WHERE b = 7";
    Scenario scenario =
        twoRows()
            .transaction(count, "INSERT INTO t VALUES (3, 0, 7)")
            .transaction(count, "INSERT INTO t VALUES (4, 0, 7)");
    assertThat(portableLevelsAllowing(scenario)).hasSize(4).doesNotContain("serializable-snapshot");
    Execution execution = violations(scenario, Level.SNAPSHOT).get(0);
    int first = execution.units().get(0);
    int second = execution.units().get(1);
    assertThat(DangerousStructures.find(execution))
        .containsExactly(new DangerousStructure(first, second, first, second, false));
  }

  @Test
  void aDeferrableReaderAvoidsTheReadOnlyAnomaly() {
    Scenario scenario =
        twoRows()
            .transaction(READ_1, READ_2, WRITE_1)
            .transaction(WRITE_2)
            .transaction(READ_1, READ_2);
    assertThat(DangerousStructures.find(violations(scenario, Level.SNAPSHOT).get(0)))
        .singleElement()
        .satisfies(
            structure -> {
              assertThat(List.of(structure.reader(), structure.pivot(), structure.writer()))
                  .containsExactly(2, 0, 1);
              assertThat(structure.deferrableAvoids()).isTrue();
            });
    assertThat(violations(scenario, Level.SERIALIZABLE_SNAPSHOT)).isEmpty();
  }

  @Test
  void gapLocksThatOnlyTheStoreKnowsRuleSchedulesOut() {
    String latest = "SELECT id FROM t ORDER BY id DESC LIMIT 1 FOR UPDATE";
    String absent = "SELECT COUNT(*) FROM t WHERE id > 2 LIMIT 1 FOR UPDATE";
    for (String guard : List.of(latest, absent)) {
      Scenario scenario =
          twoRows()
              .transaction(guard, "INSERT INTO t VALUES (3, 0, 0)")
              .transaction(guard, "INSERT INTO t VALUES (4, 0, 0)");
      assertThat(violations(scenario, Level.REPEATABLE_READ)).isEmpty();
      assertThat(violations(scenario, Level.READ_COMMITTED)).hasSize(guard.equals(absent) ? 1 : 0);
    }
  }

  @Test
  void namedLocksRuleSchedulesOut() {
    String lock = "SELECT GET_LOCK('one', 0)";
    String release = "SELECT RELEASE_LOCK('one')";
    assertThat(
            violations(
                twoRows().request(READ_2, WRITE_1).request(READ_1, WRITE_2), Level.REPEATABLE_READ))
        .hasSize(1);
    assertThat(
            violations(
                twoRows()
                    .request(lock, READ_2, WRITE_1, release)
                    .request(lock, READ_1, WRITE_2, release),
                Level.REPEATABLE_READ))
        .isEmpty();
  }

  @Test
  void onlyReadUncommittedShowsAWriteThatIsRolledBack() {
    Scenario scenario =
        twoRows()
            .transaction("SAVEPOINT s", WRITE_1, "ROLLBACK TO SAVEPOINT s", WRITE_2)
            .transaction(READ_1);
    assertThat(violations(scenario, Level.READ_UNCOMMITTED)).hasSize(1);
    assertThat(violations(scenario, Level.READ_COMMITTED)).isEmpty();
    assertThat(portableLevelsAllowing(scenario)).isEmpty();
  }
}
