package dev.augur.predictor.explore;

import static dev.augur.predictor.Predictions.NO_TWINS;
import static dev.augur.predictor.Predictions.anomalies;
import static dev.augur.predictor.Predictions.hazards;
import static dev.augur.predictor.Predictions.onlyFinding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Verdict;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Move;
import dev.augur.trace.IsolationLevel;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ExplorerTest {
  private static Scenario shelves() {
    return Scenario.schema(
        "CREATE TABLE shelf (id INT PRIMARY KEY, books INT, label VARCHAR(9)); INSERT INTO shelf VALUES (1, 10, 'a'), (2, 20, 'b'), (3, 30, 'c'), (4, 40, 'd')");
  }

  private static String read(int shelf) {
    return "SELECT books FROM shelf WHERE id = " + shelf;
  }

  private static String write(int shelf, int books) {
    return "UPDATE shelf SET books = " + books + " WHERE id = " + shelf;
  }

  private static Scenario lostUpdate(String lock) {
    return shelves()
        .transaction(read(1) + lock, write(1, 11))
        .transaction(read(1) + lock, write(1, 13));
  }

  @Test
  void aUnitFollowsEveryChangeOfADivergentTransactionNotJustTheLast() {
    Scenario scenario =
        Scenario.schema(
                "CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT); INSERT INTO t VALUES (1, 2, 0), (2, 2, 1)")
            .transaction(
                "SELECT SUM(a) FROM t WHERE a > 2",
                "UPDATE t SET a = a + 1 WHERE id = 1",
                "SELECT a FROM t WHERE id = 2 FOR UPDATE")
            .transaction(
                "SELECT a FROM t WHERE id = 1 FOR UPDATE",
                "UPDATE t SET a = 4 WHERE id = 2",
                "UPDATE t SET b = 3 WHERE id = 2");
    assertThat(Explored.literally(scenario).violations()).isEmpty();
  }

  @Test
  void aLostUpdateShowsBeforeAnInsertThatTheLoserWouldSkip() {
    String[] statements = {
      read(1),
      write(1, 11),
      "SELECT id FROM shelf WHERE id = 9",
      "INSERT INTO shelf VALUES (9, 0, 'new')"
    };
    Options options = Options.defaults().withLevel(Level.READ_COMMITTED).withFixes(false);
    assertThat(anomalies(shelves().request(statements), options)).contains(Anomaly.LOST_UPDATE);
    statements[0] += " FOR UPDATE";
    assertThat(anomalies(shelves().transaction(statements), options)).isEmpty();
  }

  @Test
  void aUnitMayReadFromOneThatWasOnlyToldOtherValues() {
    Scenario scenario =
        shelves()
            .at(IsolationLevel.READ_COMMITTED)
            .transaction(read(1), read(1), write(1, 19))
            .transaction(
                read(1) + " FOR UPDATE", "UPDATE shelf SET books = books - 7 WHERE id = 1");
    Predicate<Execution> readsTheOther = race -> race.movesOf(0).stream().anyMatch(Move::divergent);
    assertThat(new Explored(scenario).violations()).anyMatch(readsTheOther);
    assertThat(Explored.literally(scenario).violations()).noneMatch(readsTheOther);
    assertThat(Explored.literally(scenario).exploration.dropped())
        .containsKey(Drop.USES_DOUBTFUL_WRITE);
  }

  @Test
  void findsALostUpdateBelowSerializable() {
    assertThat(anomalies(lostUpdate(""), Level.READ_COMMITTED))
        .containsExactly(Anomaly.LOST_UPDATE);
    assertThat(anomalies(lostUpdate(""), Level.REPEATABLE_READ))
        .containsExactly(Anomaly.LOST_UPDATE);
    assertThat(anomalies(lostUpdate(""), Level.SERIALIZABLE)).isEmpty();
    assertThat(hazards(lostUpdate(""), Options.defaults().withLevel(Level.SERIALIZABLE)))
        .containsExactly(Hazard.Kind.DEADLOCK);
  }

  @Test
  void aLockingReadMakesTheReportAProof() {
    Prediction prediction = Predictions.of(lostUpdate(" FOR UPDATE"), Options.defaults());
    assertThat(prediction.verdict()).isEqualTo(Verdict.CLEAN);
    assertThat(prediction.search().proof()).isTrue();
  }

  @Test
  void strictModeReportsOnlyWhatIsCertain() {
    assertThat(onlyFinding(lostUpdate(""), NO_TWINS).certain()).isFalse();
    assertThat(anomalies(lostUpdate(""), NO_TWINS.withMode(Mode.STRICT))).isEmpty();
    assertThat(onlyFinding(lostUpdate(""), Options.defaults().withMode(Mode.STRICT)).certain())
        .isTrue();
  }

  @Test
  void aSnapshotHidesReadSkew() {
    Scenario scenario =
        shelves().transaction(write(1, 5), write(2, 25)).transaction(read(1), read(2));
    assertThat(anomalies(scenario, Level.READ_COMMITTED)).containsExactly(Anomaly.READ_SKEW);
    assertThat(anomalies(scenario, Level.REPEATABLE_READ)).isEmpty();
  }

  @Test
  void aCycleThatChangesNoResponseIsNoFinding() {
    Scenario same = shelves().transaction(read(1), write(2, 20)).transaction(read(2), write(1, 10));
    Scenario different =
        shelves().transaction(read(1), write(2, 21)).transaction(read(2), write(1, 11));
    assertThat(anomalies(same, Level.REPEATABLE_READ)).isEmpty();
    assertThat(anomalies(different, Level.REPEATABLE_READ)).containsExactly(Anomaly.WRITE_SKEW);
  }

  @Test
  void aDirtyReadNeedsReadUncommitted() {
    Scenario scenario = shelves().transaction(write(1, 11), write(1, 12)).session(read(1));
    assertThat(anomalies(scenario, Level.READ_UNCOMMITTED))
        .containsExactly(Anomaly.INTERMEDIATE_READ);
    assertThat(anomalies(scenario, Level.READ_COMMITTED)).isEmpty();
  }

  @Test
  void aRequestShowsItsFirstTransactionEvenAtSerializable() {
    Scenario scenario =
        shelves().request(write(1, 5), write(2, 25)).request("SELECT SUM(books) FROM shelf");
    assertThat(anomalies(scenario, Level.SERIALIZABLE)).containsExactly(Anomaly.INTERMEDIATE_READ);
  }

  @Test
  void transactionsOfOneConnectionRaceUnlessItsOrderIsKept() {
    Scenario scenario =
        shelves()
            .session(
                "BEGIN", read(1), write(1, 11), "COMMIT", "BEGIN", read(1), write(1, 13), "COMMIT");
    assertThat(anomalies(scenario, NO_TWINS)).hasSize(1);
    assertThat(anomalies(scenario, Predictions.IN_SESSION_ORDER)).isEmpty();
    assertThat(anomalies(scenario, NO_TWINS.withLiteral(true))).isEmpty();
  }

  @Test
  void aTransactionThatWaitsForAnotherToEndDoesNotRaceIt() {
    String[] first = {
      "BEGIN", read(1), write(1, 11), "UPDATE shelf SET label = 'done' WHERE id = 4", "COMMIT"
    };
    Scenario waits =
        shelves()
            .session(first)
            .session(
                "SELECT label FROM shelf WHERE id = 4", "BEGIN", read(1), write(1, 13), "COMMIT");
    Scenario ignores =
        shelves()
            .session(first)
            .session(
                "SELECT label FROM shelf WHERE id = 3", "BEGIN", read(1), write(1, 13), "COMMIT");
    Options options =
        Predictions.IN_SESSION_ORDER.withUnits(
            UnitOptions.defaults()
                .withSessionOrder(true)
                .withGrouping(UnitOptions.Grouping.TRANSACTION));
    assertThat(anomalies(waits, options)).isEmpty();
    assertThat(anomalies(ignores, options)).containsExactly(Anomaly.LOST_UPDATE);
  }

  @Test
  void overwritingADivergentUnitIsNotReadingFromIt() {
    Scenario scenario =
        shelves()
            .transaction(read(1), write(1, 11))
            .transaction("UPDATE shelf SET books = books + 5 WHERE id = 1", read(1));
    assertThat(anomalies(scenario, Level.REPEATABLE_READ)).containsExactly(Anomaly.LOST_UPDATE);
  }

  @Test
  void findsACycleOfThreeAndSaysWhenLongerOnesWereNotSought() {
    Scenario three =
        shelves()
            .transaction(read(1), write(2, 0))
            .transaction(read(2), write(3, 0))
            .transaction(read(3), write(1, 0));
    assertThat(onlyFinding(three, NO_TWINS).witness().units()).hasSize(3);
    Prediction bounded =
        Predictions.of(three, NO_TWINS.withUnitsPerCycle(2).withEngine(Options.Engine.EXPLORE));
    assertThat(bounded.findings()).isEmpty();
    assertThat(bounded.search().proof()).isFalse();
  }

  @Test
  void findsACycleOfFourWhenAskedTo() {
    Scenario four =
        shelves()
            .transaction(read(1), write(2, 0))
            .transaction(read(2), write(3, 0))
            .transaction(read(3), write(4, 0))
            .transaction(read(4), write(1, 0));
    assertThat(
            onlyFinding(four, NO_TWINS.withUnitsPerCycle(4).withEngine(Options.Engine.EXPLORE))
                .edges())
        .hasSize(4);
  }

  @Test
  void aQueryThatNothingDisturbsStillCountsItsRowsInEverySchedule() {
    Scenario scenario =
        shelves()
            .request(
                "UPDATE shelf SET books = books + 1 WHERE id = 1",
                "SELECT 1 FROM shelf WHERE id = 1")
            .request(
                "SELECT books FROM shelf WHERE id = 1",
                "SELECT SQL_CALC_FOUND_ROWS label FROM shelf LIMIT 1",
                "SELECT FOUND_ROWS()",
                "UPDATE shelf SET label = 'z' WHERE id = 9",
                "SELECT id FROM shelf WHERE books > 900");
    assertThat(anomalies(scenario, Options.defaults())).isEmpty();
  }

  @Test
  void twoUnitsRaceWithoutTheOneThatTidiedUpBetweenThem() {
    String look = "SELECT id FROM shelf WHERE label = 'e'";
    Scenario scenario =
        shelves()
            .transaction(look, "INSERT INTO shelf VALUES (5, 0, 'e')")
            .session("DELETE FROM shelf WHERE id = 5")
            .transaction(look, "INSERT INTO shelf VALUES (6, 0, 'e')");
    assertThat(onlyFinding(scenario, NO_TWINS).witness().units()).hasSize(2);
  }

  @Test
  void aRaceThatTheRecordingDidHitIsPredictedToo() {
    String look = "SELECT id FROM shelf WHERE label = 'e'";
    Scenario scenario =
        shelves()
            .on("a", "BEGIN", look)
            .on("b", "BEGIN", look, "INSERT INTO shelf VALUES (5, 0, 'e')", "COMMIT")
            .on("a", "INSERT INTO shelf VALUES (6, 0, 'e')", "COMMIT");
    assertThat(onlyFinding(scenario, NO_TWINS).certain()).isTrue();
  }

  @Test
  void aTransactionDoesNotIsolateATableWithoutTransactions() {
    Scenario scenario =
        Scenario.schema("CREATE TABLE log (n INT) ENGINE=MyISAM")
            .transaction("INSERT INTO log VALUES (1)", "INSERT INTO log VALUES (2)")
            .session("SELECT COUNT(*) FROM log");
    assertThat(anomalies(scenario, NO_TWINS)).hasSize(1);
  }

  @Test
  void oppositeLockOrdersAreAHazard() {
    Scenario scenario =
        shelves().transaction(write(1, 1), write(2, 2)).transaction(write(2, 3), write(1, 4));
    assertThat(anomalies(scenario, NO_TWINS)).isEmpty();
    assertThat(hazards(scenario, NO_TWINS)).containsExactly(Hazard.Kind.DEADLOCK);
  }

  @Test
  void runningOutOfTimeIsNoAllClear() {
    Prediction prediction =
        Predictor.predict(lostUpdate("").trace(), NO_TWINS.withTimeout(Duration.ZERO));
    assertThat(prediction.verdict()).isEqualTo(Verdict.INCOMPLETE);
    assertThat(prediction.incomplete())
        .extracting(Incompleteness::cause)
        .containsExactly(Incompleteness.Cause.TIMEOUT);
  }
}
