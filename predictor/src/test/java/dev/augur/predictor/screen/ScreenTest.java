package dev.augur.predictor.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Verdict;
import dev.augur.predictor.solve.Solution;
import dev.augur.predictor.solve.Solver;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Window;
import dev.augur.trace.IsolationLevel;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScreenTest {
  private static final String SCHEMA =
      """
      CREATE TABLE cell (id INT PRIMARY KEY, zone INT, a INT, b INT, KEY (zone));
      CREATE TABLE counter (id INT PRIMARY KEY, hits INT);
      INSERT INTO cell VALUES (1, 1, 0, 0), (2, 1, 0, 0), (3, 2, 0, 0), (4, 2, 0, 0);
      INSERT INTO counter VALUES (1, 0)""";
  private static final String HIT = "UPDATE counter SET hits = hits + 1 WHERE id = 1";
  private static final Options EXPLORE =
      Predictions.NO_TWINS
          .withEngine(Options.Engine.EXPLORE)
          .withUnits(UnitOptions.defaults().withGrouping(UnitOptions.Grouping.TRANSACTION));

  private static String statement(Random random, int unique) {
    String column = random.nextInt(3) == 0 ? "b" : "a";
    String row = "id = " + (1 + random.nextInt(4));
    String zone = "zone = " + (1 + random.nextInt(2));
    return switch (random.nextInt(4) == 0
        ? random.nextInt(12)
        : 6 * (unique % 2) + random.nextInt(6)) {
      case 0, 1, 2, 3 -> "SELECT " + column + " FROM cell WHERE " + row;
      case 4 -> "SELECT SUM(" + column + ") FROM cell WHERE " + zone;
      case 5 ->
          "SELECT "
              + column
              + " FROM cell WHERE "
              + (random.nextBoolean() ? row : zone)
              + " FOR UPDATE";
      case 6, 7, 8 -> "UPDATE cell SET " + column + " = " + unique + " WHERE " + row;
      case 9 -> "UPDATE cell SET " + zone + " WHERE " + row;
      case 10 -> "INSERT INTO cell SET a = 1, b = 1, id = " + unique + ", " + zone;
      default -> "DELETE FROM cell WHERE " + column + " > 0 AND " + zone;
    };
  }

  /**
   * With {@code padding}, the same transactions lie among so many others that the trace is not
   * small.
   */
  private static Scenario program(long seed, int padding) {
    Random random = new Random(seed);
    Scenario scenario =
        Scenario.schema(SCHEMA)
            .at(seed % 2 == 0 ? IsolationLevel.READ_COMMITTED : IsolationLevel.REPEATABLE_READ);
    for (int transaction = 1; transaction <= 4; transaction++) {
      scenario.transaction(
          statement(random, 10 * transaction), statement(random, 10 * transaction + 1));
      for (int other = 0; other < padding; other++) {
        scenario.transaction(HIT);
      }
    }
    return scenario;
  }

  @Test
  void dropsNoViolationWithinTheBoundThatSolvingTheWholeTraceFinds() {
    int violating = 0;
    for (long seed = 0; seed < Long.getLong("augur.programs", 100); seed++) {
      List<Unit> units = program(seed, 0).units().all();
      Solution whole =
          Solver.solve(
              new Window(units.get(0).before(), units),
              Level.RECORDED,
              Mode.RELAXED,
              Equivalence.RESPONSES,
              Deadline.never(),
              any -> true);
      assertThat(whole.status()).isIn(Solution.Status.EXHAUSTED, Solution.Status.ENOUGH);
      if (whole.violations().stream().anyMatch(violation -> violation.units().size() <= 3)) {
        violating++;
        assertThat(Predictions.anomalies(program(seed, 10), EXPLORE.withLiteral(true)))
            .as("seed %d", seed)
            .isNotEmpty();
      }
    }
    assertThat(violating).isGreaterThan(10);
  }

  private static Prediction amongHotRows(int transactions, String... hidden) {
    Scenario scenario = Scenario.schema(SCHEMA);
    for (int number = 0; number < transactions; number++) {
      scenario.on(
          "connection" + number % 4, "BEGIN", "SELECT b FROM cell WHERE id = 4", HIT, "COMMIT");
      scenario.on("connection" + number % 3, "UPDATE cell SET b = " + number + " WHERE id = 4");
      int share = transactions / 4;
      if (number % share == share - 1 && number / share < hidden.length) {
        scenario
            .on("connection" + number / share, "BEGIN")
            .on("connection" + number / share, hidden[number / share].split(";"))
            .on("connection" + number / share, "COMMIT");
      }
    }
    return Predictions.of(scenario, EXPLORE);
  }

  private static String copy(int from, int to) {
    return "SELECT a FROM cell WHERE id = "
        + from
        + "; UPDATE cell SET a = "
        + to
        + " WHERE id = "
        + to;
  }

  @Test
  void findsACycleWhoseUnitsRanFarApart() {
    assertThat(amongHotRows(1500, copy(1, 2), copy(2, 3), copy(3, 1)).findings())
        .singleElement()
        .satisfies(finding -> assertThat(finding.edges()).hasSize(3));
  }

  @Test
  void searchesNoMoreWindowsForALongerRunAndSaysThatItIsBounded() {
    Prediction shorter = amongHotRows(300);
    Prediction longer = amongHotRows(3000);
    assertThat(longer.verdict()).isEqualTo(Verdict.CLEAN);
    assertThat(longer.search().windows())
        .isPositive()
        .isLessThanOrEqualTo(shorter.search().windows());
    assertThat(longer.search().proof()).isFalse();
  }

  @Test
  void aCycleTooLongToExploreIsSolvedInASmallTrace() {
    Scenario scenario = Scenario.schema(SCHEMA);
    for (int row = 1; row <= 4; row++) {
      scenario.transaction(copy(row, row % 4 + 1).split(";"));
    }
    assertThat(Predictions.anomalies(scenario, EXPLORE)).isEmpty();
    assertThat(Predictions.onlyFinding(scenario, Predictions.NO_TWINS).edges()).hasSize(4);
  }

  @Test
  void followsAValueToRowsThatTheRecordingNeverTouched() {
    Scenario scenario =
        Scenario.schema(
                """
            CREATE TABLE draft (id INT PRIMARY KEY, body INT);
            CREATE TABLE page (id INT PRIMARY KEY, draft_id INT);
            INSERT INTO draft VALUES (1, 5), (2, 0);
            INSERT INTO page VALUES (9, 1)""")
            .request(
                "SELECT draft_id FROM page WHERE id = 9", "SELECT body FROM draft WHERE id = 1")
            .request(
                "UPDATE page SET draft_id = 2 WHERE id = 9",
                "UPDATE draft SET body = 6 WHERE id = 2");
    assertThat(Predictions.anomalies(scenario, Predictions.NO_TWINS))
        .containsExactly(Anomaly.READ_SKEW);
    assertThat(Predictions.anomalies(scenario, Predictions.NO_TWINS.withLiteral(true))).isEmpty();
  }
}
