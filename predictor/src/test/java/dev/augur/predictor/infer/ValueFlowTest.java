package dev.augur.predictor.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.value.Value;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.unit.Unit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each flow is written as the literal, the step that it comes from, and what is added. */
class ValueFlowTest {
  private static final String SCHEMA =
      """
      CREATE TABLE team (id INT AUTO_INCREMENT PRIMARY KEY, seats INT, open BOOL, code VARCHAR(40));
      CREATE TABLE player (id INT AUTO_INCREMENT PRIMARY KEY, team_id INT, shirt INT, note VARCHAR(40));
      INSERT INTO team VALUES (1, 1, 1, 'k3x9q2m7'), (2, 5, 1, 'finished');
      INSERT INTO player VALUES (1, 2, 1, NULL), (2, 2, 7, NULL);
      CREATE TABLE task (id INT PRIMARY KEY, is_open INT, issues INT); INSERT INTO task VALUES (1, 1, 1)""";

  private static List<String> flowsIntoLast(String... sql) {
    Unit unit = Scenario.schema(SCHEMA).request(sql).units().all().get(0);
    int last = unit.steps().size() - 1;
    List<Value> literals = unit.steps().get(last).call().literals();
    return new Inference(false)
        .valueFlow(unit).into(last).stream()
            .map(
                flow ->
                    literals.get(flow.slot()).text()
                        + " from "
                        + flow.step()
                        + (flow.added() == null ? "" : " plus " + flow.added()))
            .toList();
  }

  @Test
  void aColumnOfTheSameRowMayHaveAConstantAdded() {
    assertThat(
            flowsIntoLast(
                "SELECT seats FROM team WHERE id = 2",
                "UPDATE team SET seats = 4 WHERE id = 2 AND seats = 5"))
        .containsExactly("4 from 0 plus -1", "5 from 0");
  }

  @Test
  void theSameRowBeatsALaterEqualValue() {
    assertThat(
            flowsIntoLast(
                "SELECT seats FROM team WHERE id = 1",
                "SELECT seats FROM team WHERE id = 2",
                "UPDATE team SET seats = 5 WHERE id = 1"))
        .containsExactly("5 from 0 plus 4");
  }

  @Test
  void nothingIsAddedToAFlagOrAcrossRows() {
    assertThat(
            flowsIntoLast(
                "SELECT open FROM team WHERE id = 1", "UPDATE team SET open = 0 WHERE id = 1"))
        .isEmpty();
    assertThat(
            flowsIntoLast(
                "SELECT seats FROM team WHERE id = 1", "UPDATE team SET seats = 9 WHERE id = 2"))
        .isEmpty();
  }

  @Test
  void aFlagOfAnyTypeIsKnownByItsName() {
    String read = "SELECT is_open, issues FROM task WHERE id = 1";
    assertThat(flowsIntoLast(read, "UPDATE task SET is_open = 0 WHERE id = 1")).isEmpty();
    assertThat(flowsIntoLast(read, "UPDATE task SET issues = 0 WHERE id = 1"))
        .containsExactly("0 from 0 plus -1");
  }

  @Test
  void equalSmallNumbersInOtherColumnsDoNotFlow() {
    assertThat(
            flowsIntoLast(
                "SELECT seats FROM team WHERE id = 1", "UPDATE player SET shirt = 1 WHERE id = 1"))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT seats FROM team LEFT JOIN player ON shirt = seats WHERE shirt IS NULL",
        "SELECT MIN(seats) FROM team WHERE seats NOT IN (SELECT shirt FROM player)"
      })
  void aValueFlowsAcrossAJoin(String query) {
    assertThat(flowsIntoLast(query, "INSERT INTO player (shirt) VALUES (5)"))
        .containsExactly("5 from 0");
  }

  @Test
  void aListOfStatesIsTheApplicationsOwnButOneOfKeysMayGrow() {
    assertThat(
            flowsIntoLast(
                "SELECT code FROM team WHERE id = 2",
                "DELETE FROM team WHERE code IN ('new', 'finished')"))
        .isEmpty();
    assertThat(
            flowsIntoLast(
                "SELECT id FROM team WHERE seats = 5", "DELETE FROM team WHERE id IN (9, 2)"))
        .containsExactly("2 from 0");
  }

  @Test
  void aBoundIsTheApplicationsOwn() {
    assertThat(
            flowsIntoLast(
                "SELECT seats FROM team WHERE id = 1",
                "UPDATE team SET seats = seats - 1 WHERE id = 1 AND seats >= 1"))
        .isEmpty();
  }

  @Test
  void aChosenKeyFlowsToItsOwnColumn() {
    assertThat(
            flowsIntoLast(
                "SELECT id FROM player WHERE shirt = 7", "DELETE FROM player WHERE id = 2"))
        .containsExactly("2 from 0");
  }

  @Test
  void aKeyFlowsBothWaysAlongAReference() {
    assertThat(
            flowsIntoLast(
                "SELECT id FROM team WHERE seats = 5",
                "SELECT shirt FROM player WHERE team_id = 2"))
        .containsExactly("2 from 0");
    assertThat(
            flowsIntoLast(
                "SELECT team_id FROM player WHERE id = 1", "SELECT seats FROM team WHERE id = 2"))
        .containsExactly("2 from 0");
    assertThat(
            flowsIntoLast(
                "SELECT id FROM team WHERE seats = 5", "SELECT shirt FROM player WHERE id = 2"))
        .isEmpty();
  }

  @Test
  void aSeriesContinuesFromItsMaximumOrLatestRow() {
    String insert = "INSERT INTO player (shirt) VALUES (8)";
    assertThat(flowsIntoLast("SELECT MAX(shirt) FROM player", insert))
        .containsExactly("8 from 0 plus 1");
    assertThat(flowsIntoLast("SELECT shirt FROM player ORDER BY id DESC LIMIT 1", insert))
        .containsExactly("8 from 0 plus 1");
    assertThat(flowsIntoLast("SELECT shirt FROM player WHERE id = 2", insert)).isEmpty();
  }

  @Test
  void aCountNumbersANewRowOnlyInAUniqueKey() {
    assertThat(
            flowsIntoLast(
                "SELECT COUNT(*) FROM player", "INSERT INTO player (id, shirt) VALUES (3, 3)"))
        .containsExactly("3 from 0 plus 1");
    assertThat(flowsIntoLast("SELECT COUNT(*) FROM player", "INSERT INTO player (id) VALUES (9)"))
        .isEmpty();
  }

  @Test
  void aGeneratedKeyFlowsOnlyToWhatRefersToItsTable() {
    assertThat(
            flowsIntoLast(
                "INSERT INTO team (seats) VALUES (0)",
                "INSERT INTO player (team_id, shirt) VALUES (3, 3)"))
        .containsExactly("3 from 0");
    assertThat(
            flowsIntoLast(
                "INSERT INTO player (shirt) VALUES (0)",
                "UPDATE player SET team_id = 3 WHERE id = 1"))
        .isEmpty();
  }

  @Test
  void aTokenFlowsAnywhereButAWordDoesNot() {
    assertThat(flowsIntoLast("SELECT code FROM team", "UPDATE player SET note = 'k3x9q2m7'"))
        .containsExactly("k3x9q2m7 from 0");
    assertThat(flowsIntoLast("SELECT code FROM team", "UPDATE player SET note = 'finished'"))
        .isEmpty();
  }
}
