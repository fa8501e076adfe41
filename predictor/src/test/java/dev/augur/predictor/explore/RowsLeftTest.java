package dev.augur.predictor.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.schema.Column;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.certify.RowDifference;
import dev.augur.predictor.window.Execution;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Races that change no response. */
class RowsLeftTest {
  private static Scenario cards() {
    return Scenario.schema(
        """
        CREATE TABLE card (id INT PRIMARY KEY, n INT, seen BIGINT, code VARCHAR(40), gone DATETIME,
          note_id INT);
        CREATE TABLE note (id INT AUTO_INCREMENT PRIMARY KEY, body VARCHAR(9));
        INSERT INTO card VALUES (1, 10, 1799990001, 'a', NULL, NULL), (2, 20, 1799990002, 'b', NULL, NULL)
        """);
  }

  private static Scenario crossed(String one, String other) {
    Scenario scenario = cards();
    for (String change : List.of(one, other)) {
      scenario.request(
          "UPDATE card SET " + change + " WHERE id = 1",
          "UPDATE card SET " + change + " WHERE id = 2");
    }
    return scenario;
  }

  @Test
  void crossedBlindWritesRaceButNotInThePapersAnalysis() {
    assertThat(new Explored(crossed("n = 1", "n = 2")).violations()).isNotEmpty();
    assertThat(Explored.literally(crossed("n = 1", "n = 2")).violations()).isEmpty();
  }

  @Test
  void writesThatCommuteDoNotRace() {
    assertThat(new Explored(crossed("n = n + 1", "n = n + 2")).violations()).isEmpty();
  }

  @Test
  void clockStampsAndRandomValuesAreSetAside() {
    assertThat(new Explored(crossed("seen = 1800000001", "seen = 1800000003")).violations())
        .isEmpty();
    assertThat(new Explored(crossed("gone = NOW(6)", "gone = '2027-01-15 08:00:07'")).violations())
        .isEmpty();
    assertThat(
            new Explored(crossed("code = UUID()", "code = '3f9a1c07d2e84b65a0c1f7e9b3d5a284'"))
                .violations())
        .isEmpty();
  }

  @Test
  void aMarkAndAnAppointmentAreNoStamps() {
    assertThat(new Explored(crossed("gone = NOW()", "gone = NULL")).violations()).isNotEmpty();
    assertThat(
            new Explored(crossed("gone = '2027-01-15 10:00:00'", "gone = '2027-01-15 11:00:00'"))
                .violations())
        .isNotEmpty();
  }

  @Test
  void aGeneratedKeyStandsForWhatItsRowHolds() {
    assertThat(new Explored(noted("same", "same")).violations()).isEmpty();
    assertThat(new Explored(noted("mine", "yours")).violations()).isNotEmpty();
  }

  private static Scenario noted(String one, String other) {
    Scenario scenario = cards();
    for (String body : List.of(one, other)) {
      scenario.request(
          "INSERT INTO note (body) VALUES ('" + body + "')",
          "UPDATE card SET note_id = LAST_INSERT_ID() WHERE id = 1",
          "UPDATE card SET note_id = LAST_INSERT_ID() WHERE id = 2");
    }
    return scenario;
  }

  @Test
  void aValueInAVariableIsLostBesideBothSerialOrders() {
    Scenario scenario = cards();
    for (int added : List.of(1, 5)) {
      scenario.transaction(
          "SELECT n INTO @n FROM card WHERE id = 1",
          "UPDATE card SET n = @n + " + added + " WHERE id = 1");
    }
    Explored explored = new Explored(scenario);
    Aftermath aftermath = explored.aftermathOf(explored.violations().get(0));
    assertThat(aftermath.leavesWrongRows()).isTrue();
    assertThat(aftermath.orders()).hasSize(2);
    RowDifference lost = aftermath.nearest().differences().get(0);
    assertThat(lost.columns()).extracting(Column::name).containsExactly("n");
    assertThat(List.of(lost.start(), lost.race(), lost.serial()))
        .extracting(row -> row.values()[1].toLong())
        .isIn(List.of(10L, 11L, 16L), List.of(10L, 15L, 16L));
  }

  @Test
  void serialOrdersComputeWhatTheyWrite() {
    Explored explored =
        new Explored(
            cards()
                .transaction(
                    "SELECT n FROM card WHERE id = 1", "UPDATE card SET n = 13 WHERE id = 1")
                .transaction(
                    "SELECT n FROM card WHERE id = 1", "UPDATE card SET n = 17 WHERE id = 1"));
    assertThat(explored.aftermathOf(explored.violations().get(0)).orders())
        .extracting(order -> order.differences().get(0).serial().values()[1].toLong())
        .containsExactly(17L, 17L);
  }

  @Test
  void theMovesAloneTellWhatIsLeft() {
    Scenario scenario = cards();
    for (int id : List.of(1, 2)) {
      scenario.transaction(
          "SELECT n FROM card WHERE id = " + (3 - id),
          "UPDATE card SET n = 7 WHERE id = " + id,
          "SAVEPOINT s",
          "INSERT INTO note (body) VALUES ('undone')",
          "ROLLBACK TO SAVEPOINT s");
    }
    Execution race = new Explored(scenario).violations().get(0);
    assertThat(new Execution(race.window(), race.moves()).end().changesTo(race.end())).isEmpty();
  }
}
