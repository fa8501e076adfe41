package dev.augur.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.trace.IsolationLevel;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Which anomalies each level allows, on the store and on the real server. The expected values are
 * the MySQL/InnoDB rows of the table in Martin Kleppmann's Hermitage.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HermitageTest {
  private final LockStep both = new LockStep("CREATE TABLE shelf (id INT PRIMARY KEY, books INT)");

  /** The anomaly occurs if nothing waits and each line with an arrow gets that answer. */
  enum Anomaly {
    G0_WRITE_CYCLE(
        null,
        "1: UPDATE shelf SET books = 6 WHERE id = 1",
        "2: UPDATE shelf SET books = 7 WHERE id = 1"),
    G1A_ABORTED_READ(
        IsolationLevel.READ_UNCOMMITTED,
        "1: UPDATE shelf SET books = 6 WHERE id = 1",
        "2: SELECT books FROM shelf WHERE id = 1 -> 6",
        "1: ROLLBACK"),
    G1B_INTERMEDIATE_READ(
        IsolationLevel.READ_UNCOMMITTED,
        "1: UPDATE shelf SET books = 6 WHERE id = 1",
        "2: SELECT books FROM shelf WHERE id = 1 -> 6",
        "1: UPDATE shelf SET books = 7 WHERE id = 1"),
    G1C_CIRCULAR_INFORMATION_FLOW(
        IsolationLevel.READ_UNCOMMITTED,
        "1: UPDATE shelf SET books = 6 WHERE id = 1",
        "2: UPDATE shelf SET books = 9 WHERE id = 2",
        "1: SELECT books FROM shelf WHERE id = 2 -> 9",
        "2: SELECT books FROM shelf WHERE id = 1 -> 6"),
    OBSERVED_TRANSACTION_VANISHES(
        IsolationLevel.READ_UNCOMMITTED,
        "1: UPDATE shelf SET books = 1",
        "1: COMMIT",
        "2: UPDATE shelf SET books = 2 WHERE id = 1",
        "3: SELECT books FROM shelf -> 1;2",
        "2: UPDATE shelf SET books = 2 WHERE id = 2"),
    PREDICATE_MANY_PRECEDERS_IN_A_READ(
        IsolationLevel.READ_COMMITTED,
        "1: SELECT id FROM shelf WHERE books > 10 ->",
        "2: INSERT INTO shelf VALUES (3, 12)",
        "2: COMMIT",
        "1: SELECT id FROM shelf WHERE books = 12 -> 3"),
    PREDICATE_MANY_PRECEDERS_IN_A_WRITE(
        IsolationLevel.REPEATABLE_READ,
        "1: SELECT id FROM shelf WHERE books = 8 -> 2",
        "2: UPDATE shelf SET books = books + 3",
        "2: COMMIT",
        "1: DELETE FROM shelf WHERE books = 8 -> count 1",
        "1: SELECT id FROM shelf -> 2"),
    P4_LOST_UPDATE(
        IsolationLevel.REPEATABLE_READ,
        "1: SELECT books FROM shelf WHERE id = 1 -> 5",
        "2: SELECT books FROM shelf WHERE id = 1 -> 5",
        "1: UPDATE shelf SET books = 6 WHERE id = 1",
        "1: COMMIT",
        "2: UPDATE shelf SET books = 7 WHERE id = 1"),
    G_SINGLE_IN_A_READ(
        IsolationLevel.READ_COMMITTED,
        "1: SELECT books FROM shelf WHERE id = 1 -> 5",
        "2: UPDATE shelf SET books = 13 - books",
        "2: COMMIT",
        "1: SELECT books FROM shelf WHERE id = 2 -> 5"),
    G_SINGLE_IN_A_WRITE(
        IsolationLevel.REPEATABLE_READ,
        "1: SELECT books FROM shelf WHERE id = 1 -> 5",
        "2: UPDATE shelf SET books = books + 1",
        "2: COMMIT",
        "1: DELETE FROM shelf WHERE books = 8 -> count 0"),
    G2_ITEM_WRITE_SKEW(
        IsolationLevel.REPEATABLE_READ,
        "1: SELECT books FROM shelf WHERE id = 2 -> 8",
        "2: SELECT books FROM shelf WHERE id = 1 -> 5",
        "1: UPDATE shelf SET books = 0 WHERE id = 1",
        "2: UPDATE shelf SET books = 0 WHERE id = 2"),
    G2_ANTI_DEPENDENCY_CYCLE(
        IsolationLevel.REPEATABLE_READ,
        "1: SELECT id FROM shelf WHERE books = 0 ->",
        "2: SELECT id FROM shelf WHERE books = 0 ->",
        "1: INSERT INTO shelf VALUES (3, 0)",
        "2: INSERT INTO shelf VALUES (4, 0)");

    private final IsolationLevel strongestThatAllows;
    private final String schedule;

    Anomaly(IsolationLevel strongestThatAllows, String... schedule) {
      this.strongestThatAllows = strongestThatAllows;
      this.schedule = String.join("\n", schedule);
    }
  }

  @ParameterizedTest
  @EnumSource
  void occursUpToItsLevel(Anomaly anomaly) {
    IsolationLevel strongest = anomaly.strongestThatAllows;
    for (IsolationLevel level : IsolationLevel.values()) {
      assertThat(occurs(anomaly, level))
          .as(level.sql())
          .isEqualTo(strongest != null && level.compareTo(strongest) <= 0);
    }
  }

  private boolean occurs(Anomaly anomaly, IsolationLevel level) {
    both.forgetHistory();
    both.succeed(0, "DELETE FROM shelf", "INSERT INTO shelf VALUES (1, 5), (2, 8)");
    for (int client = 1; client <= 3; client++) {
      if (both.hasSnapshotIsolation()) {
        both.succeed(client, "SET innodb_snapshot_isolation = OFF");
      }
      both.setLevel(client, level);
      both.succeed(client, "BEGIN");
    }
    boolean occurs = anomaly.schedule.lines().allMatch(both::goesAsWritten);
    for (int client = 1; client <= 3; client++) {
      both.succeed(client, "COMMIT");
    }
    return occurs;
  }

  @AfterAll
  void disconnect() throws SQLException {
    both.close();
  }
}
