package dev.augur.predictor.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.store.Result;
import dev.augur.predictor.Scenario;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.IsolationLevel;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Hazards that need a statement to wait half-way, or lie behind a changed response. */
class WaitingHazardsTest {
  private static Scenario pegs() {
    return Scenario.schema(
        """
        CREATE TABLE peg (id INT PRIMARY KEY, rail INT, n INT, KEY (rail));
        INSERT INTO peg VALUES (1, 10, 0), (2, 20, 0), (3, 30, 0);
        CREATE TABLE coat (peg_id INT, who INT, PRIMARY KEY (peg_id, who),
          FOREIGN KEY (peg_id) REFERENCES peg (id))
        """);
  }

  /** The error that each hazard ends in. One that ends in a wait is a deadlock. */
  private static List<Integer> hazards(Scenario scenario) {
    return new Explored(scenario)
        .exploration.hazards().stream()
            .map(hazard -> hazard.moves().get(hazard.moves().size() - 1).outcome().result())
            .map(last -> last instanceof Result.Failed failed ? failed.code() : ErrorCodes.DEADLOCK)
            .distinct()
            .toList();
  }

  private static Scenario insertIfAbsent(IsolationLevel level) {
    String insert = "INSERT INTO peg SELECT 7, 70, 0 FROM peg WHERE id = 7 HAVING COUNT(*) = 0";
    return pegs().at(level).transaction(insert).transaction(insert);
  }

  @Test
  void anInsertGoesOnWithWhatItReadBeforeItWaited() {
    assertThat(hazards(insertIfAbsent(IsolationLevel.READ_COMMITTED)))
        .containsExactly(ErrorCodes.DUPLICATE_ENTRY);
  }

  @Test
  void anInsertThatLocksItsSourceReadsItAfterTheWait() {
    assertThat(hazards(insertIfAbsent(IsolationLevel.REPEATABLE_READ))).isEmpty();
  }

  @Test
  void aStatementKeepsTheRowsThatItLockedBeforeItWaited() {
    String both = "UPDATE peg SET n = n + 5 WHERE id IN (1, 3)";
    String first = "UPDATE peg SET n = n + 1 WHERE id = 1";
    String last = "UPDATE peg SET n = n + 1 WHERE id = 3";
    assertThat(hazards(pegs().transaction(last, first).session(both)))
        .containsExactly(ErrorCodes.DEADLOCK);
    assertThat(hazards(pegs().transaction(first, last).session(both))).isEmpty();
  }

  @Test
  void aWaitingRequestKeepsInsertsOutOfItsGap() {
    String clear = "UPDATE peg SET n = n + 1 WHERE rail = 20";
    assertThat(
            hazards(pegs().transaction(clear, "INSERT INTO peg VALUES (5, 15, 0)").session(clear)))
        .containsExactly(ErrorCodes.DEADLOCK);
    assertThat(
            hazards(pegs().transaction(clear, "INSERT INTO peg VALUES (5, 25, 0)").session(clear)))
        .isEmpty();
  }

  @Test
  void aSharedLockCannotBeRaisedPastAWaitingWriter() {
    String raise = "UPDATE peg SET n = n + 1 WHERE id = 1";
    String read = "SELECT rail FROM peg WHERE id = 1 ";
    assertThat(hazards(pegs().transaction(read + "LOCK IN SHARE MODE", raise).session(raise)))
        .containsExactly(ErrorCodes.DEADLOCK);
    assertThat(hazards(pegs().transaction(read + "FOR UPDATE", raise).session(raise))).isEmpty();
  }

  private static Scenario hangUp(String look) {
    Scenario scenario = pegs().at(IsolationLevel.READ_COMMITTED);
    for (int who : List.of(1, 2)) {
      scenario.transaction(
          look,
          "INSERT INTO coat VALUES (1, " + who + ")",
          "UPDATE peg SET n = n + 1 WHERE id = 1");
    }
    return scenario;
  }

  @Test
  void aDeadlockShowsBehindAResponseThatOnlyHoldsOtherValues() {
    assertThat(hazards(hangUp("SELECT n FROM peg WHERE id = 1")))
        .containsExactly(ErrorCodes.DEADLOCK);
  }

  @Test
  void butNotBehindOneThatFindsNothingAnyMore() {
    assertThat(hazards(hangUp("SELECT COUNT(*) FROM peg WHERE n > 0"))).isEmpty();
  }
}
