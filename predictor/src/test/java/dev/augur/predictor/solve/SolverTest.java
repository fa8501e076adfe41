package dev.augur.predictor.solve;

import static dev.augur.predictor.solve.Windows.violations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Move;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class SolverTest {
  private static final String ACCOUNTS =
      "CREATE TABLE account (id INT PRIMARY KEY, balance INT NOT NULL, owner VARCHAR(20));"
          + " INSERT INTO account VALUES (1, 100, 'ada'), (2, 250, 'bo')";

  private static String read(int id) {
    return "SELECT balance FROM account WHERE id = " + id;
  }

  private static String write(int id, int balance) {
    return "UPDATE account SET balance = " + balance + " WHERE id = " + id;
  }

  private static Scenario lostUpdate() {
    return Scenario.schema(ACCOUNTS)
        .transaction(read(1), write(1, 110))
        .transaction(read(1), write(1, 135));
  }

  @Test
  void onlyRelaxedModeFindsAPlainLostUpdate() {
    assertThat(violations(lostUpdate(), Level.CAUSAL))
        .singleElement()
        .matches(execution -> !execution.certain());
    assertThat(violations(lostUpdate(), Level.CAUSAL, Mode.STRICT)).isEmpty();
  }

  @Test
  void strictModeFindsWhatIsCertain() {
    Scenario scenario =
        Scenario.schema(ACCOUNTS)
            .transaction(write(1, 0), read(2))
            .transaction(write(2, 0), read(1), write(2, 5));
    Execution execution = violations(scenario, Level.SNAPSHOT, Mode.STRICT).get(0);
    assertThat(execution.certain()).isTrue();
    assertThat(execution.movesOf(1))
        .extracting(Move::sql)
        .containsExactly("BEGIN", write(2, 0), read(1), "COMMIT");
  }

  @Test
  void aCyclicHistoryWhoseTraceIsSerializableIsNotReported() {
    // Each may miss the other's write, but the first writes the value that was there already.
    Scenario scenario =
        Scenario.schema(ACCOUNTS)
            .transaction(read(2), write(1, 100))
            .transaction(read(1), write(2, 0))
            .transaction(write(1, 5));
    Solution solution = Windows.solve(Windows.of(scenario), Level.SNAPSHOT, Mode.RELAXED);
    assertThat(solution.violations()).isEmpty();
    assertThat(solution.status()).isEqualTo(Solution.Status.EXHAUSTED);
    assertThat(solution.iterations()).isPositive();
  }

  @Test
  void findsAViolationThatNeedsAnUpdatesOwnReadAndConditionalWrite() {
    // The second matched nothing when recorded, so a key-value history has no write for it at all.
    String withdraw = "UPDATE account SET balance = balance - 70 WHERE id = 1 AND balance >= 70";
    Scenario scenario = Scenario.schema(ACCOUNTS).transaction(withdraw).transaction(withdraw);
    Execution execution = violations(scenario, Level.CAUSAL, Mode.STRICT).get(0);
    Move second = execution.movesOf(1).get(1);
    assertThat(second.step().outcome().writes()).isEmpty();
    assertThat(second.outcome().writes()).hasSize(1);
  }

  @Test
  void whatFollowsADivergentUnitIsExcluded() {
    // The first read sees the writer and the second misses it. If the first was recorded without
    // the
    // writer, then what its session sends next is unknown.
    String[] writes = {write(1, 0), write(2, 0)};
    Scenario seen = Scenario.schema(ACCOUNTS).transaction(writes);
    Scenario unseen = Scenario.schema(ACCOUNTS);
    for (Scenario scenario : List.of(seen, unseen)) {
      scenario.on("reader", "BEGIN", read(1), "COMMIT", "BEGIN", read(2), "COMMIT");
    }
    assertThat(violations(seen, Level.GENERIC_REPEATABLE_READ)).hasSize(1);
    assertThat(violations(unseen.transaction(writes), Level.GENERIC_REPEATABLE_READ)).isEmpty();
  }

  @Test
  void whatReadsFromADivergentUnitIsExcluded() {
    // The third could miss the first's write only by way of the second, which missed it too.
    String copy = "UPDATE account SET owner = 'cy' WHERE id = 1";
    Scenario scenario =
        Scenario.schema(ACCOUNTS)
            .on("one", write(1, 0))
            .transaction(read(1), copy)
            .on("one", read(1));
    assertThat(violations(scenario, Level.CAUSAL)).isEmpty();
    scenario =
        Scenario.schema(ACCOUNTS).on("one", write(1, 0)).transaction(copy).on("one", read(1));
    assertThat(violations(scenario, Level.CAUSAL)).hasSize(1);
  }

  @Test
  void reportsEachCodeSiteOnceWithTheFewestUnits() {
    Scenario scenario = Scenario.schema(ACCOUNTS);
    for (int round = 1; round <= 6; round++) {
      scenario.on("session " + round % 3, "BEGIN", read(1), write(1, round), "COMMIT");
      scenario.transaction(
          "SELECT owner FROM account WHERE id = 2",
          "UPDATE account SET owner = 'x" + round + "' WHERE id = 2");
    }
    List<Execution> found = violations(scenario, Level.CAUSAL);
    assertThat(found).extracting(execution -> execution.units().size()).containsExactly(2, 2);
    assertThat(found)
        .extracting(execution -> execution.units().get(0) % 2)
        .containsExactlyInAnyOrder(0, 1);
  }

  @Test
  void stringsCompareByTheirCollation() {
    for (String collation : List.of("utf8mb4_general_ci", "utf8mb4_bin")) {
      Scenario scenario =
          Scenario.schema(
              "CREATE TABLE member (id INT AUTO_INCREMENT PRIMARY KEY, email VARCHAR(40) COLLATE "
                  + collation
                  + ")");
      for (String email : List.of("'Al@example.org'", "'al@EXAMPLE.org'")) {
        scenario.transaction(
            "SELECT COUNT(*) FROM member WHERE email = " + email,
            "INSERT INTO member (email) VALUES (" + email + ")");
      }
      assertThat(violations(scenario, Level.SNAPSHOT)).hasSize(collation.endsWith("_ci") ? 1 : 0);
    }
  }

  @Test
  void sumsDecimalsOverAJoinOfManyInsertedRows() {
    Scenario scenario =
        Scenario.schema(
            "CREATE TABLE product (id INT PRIMARY KEY, price DECIMAL(8,2)); INSERT INTO product VALUES (1, 1.25), (2, NULL);"
                + " CREATE TABLE line (id INT AUTO_INCREMENT PRIMARY KEY, product INT)");
    for (int line = 0; line < 12; line++) {
      scenario.transaction(
          "INSERT INTO line (product) VALUES (" + (1 + line % 2) + ")",
          "SELECT COALESCE(SUM(p.price), 0) FROM line l INNER JOIN product p ON p.id = l.product");
    }
    assertThat(violations(scenario, Level.SNAPSHOT))
        .singleElement()
        .matches(execution -> execution.units().size() == 2);
  }

  @Test
  void guessesTheAnswerOfAQueryThatItCannotEncode() {
    String report = "SELECT owner, MAX(balance) FROM account GROUP BY owner";
    String deposit = "UPDATE account SET balance = balance + 1 WHERE id = 1";
    Scenario scenario =
        Scenario.schema(ACCOUNTS).transaction(deposit, report).transaction(deposit, report);
    assertThat(violations(scenario, Level.CAUSAL)).hasSize(1);
    assertThat(violations(scenario, Level.REPEATABLE_READ)).isEmpty();
  }

  @Test
  void constraintsCountAsReads() {
    Scenario folders =
        Scenario.schema(
                "CREATE TABLE folder (id INT PRIMARY KEY); INSERT INTO folder VALUES (1);"
                    + " CREATE TABLE note (id INT PRIMARY KEY, folder INT, FOREIGN KEY (folder) REFERENCES folder (id))")
            .transaction("INSERT INTO note VALUES (1, 1)")
            .transaction("DELETE FROM folder WHERE id = 1");
    assertThat(violations(folders, Level.SNAPSHOT)).hasSize(1);
    assertThat(violations(folders, Level.REPEATABLE_READ)).isEmpty();
    String sell = "UPDATE stock SET units = units - 2";
    Scenario stock =
        Scenario.schema(
                "CREATE TABLE stock (id INT PRIMARY KEY, units INT UNSIGNED); INSERT INTO stock VALUES (1, 3)")
            .transaction(sell)
            .transaction(sell);
    assertThat(violations(stock, Level.CAUSAL)).hasSize(1);
    assertThat(violations(stock, Level.SNAPSHOT)).isEmpty();
  }

  @Test
  void asksZ3NothingIfTheEdgesCannotFormACycle() {

    Solution solution =
        Windows.solve(
            Windows.of(Scenario.schema(ACCOUNTS).on("one", write(1, 0), read(1))),
            Level.REPEATABLE_READ,
            Mode.RELAXED);
    assertThat(solution.status()).isEqualTo(Solution.Status.EXHAUSTED);
    assertThat(solution.assertions()).isZero();
  }

  @Test
  void aLostWriteThatNobodyReadsCostsNoModel() {
    Scenario scenario =
        Scenario.schema(ACCOUNTS)
            .transaction(read(1), write(1, 110))
            .transaction("UPDATE account SET balance = balance + 1 WHERE id = 1");
    Solution solution = Windows.solve(Windows.of(scenario), Level.REPEATABLE_READ, Mode.RELAXED);
    assertThat(solution.status()).isEqualTo(Solution.Status.EXHAUSTED);
    assertThat(solution.iterations()).isZero();
    assertThat(violations(scenario.transaction(read(1)), Level.CAUSAL)).isNotEmpty();
  }

  @Test
  void aRollbackToASavepointThatFailedUndoesNothing() {
    Scenario scenario = Scenario.schema(ACCOUNTS);
    for (int balance : List.of(110, 135)) {
      scenario.transaction(
          read(1),
          "SAVEPOINT a",
          write(1, balance),
          "RELEASE SAVEPOINT a",
          "ROLLBACK TO a",
          read(1));
    }
    assertThat(violations(scenario, Level.CAUSAL)).hasSize(1);
  }

  @Test
  void goesOnAfterAViolationIsTurnedDown() {
    List<Execution> offered = new ArrayList<>();
    Scenario scenario = lostUpdate().transaction(read(1), write(1, 150));
    Solution solution =
        Solver.solve(
            Windows.of(scenario),
            Level.CAUSAL,
            Mode.RELAXED,
            Equivalence.RESPONSES,
            Deadline.never(),
            execution -> offered.add(execution) && offered.size() > 1);
    assertThat(solution.violations()).containsExactly(offered.get(1));
  }

  @Test
  void saysWhyItProvedNothing() {
    Solution late =
        Solver.solve(
            Windows.of(lostUpdate()),
            Level.CAUSAL,
            Mode.RELAXED,
            Equivalence.RESPONSES,
            Deadline.after(Duration.ZERO),
            execution -> true);
    assertThat(late.status()).isEqualTo(Solution.Status.TIMED_OUT);
    Scenario queue = lostUpdate().transaction(read(1) + " FOR UPDATE SKIP LOCKED");
    Solution beyond = Windows.solve(Windows.of(queue), Level.REPEATABLE_READ, Mode.RELAXED);
    assertThat(beyond.status()).isEqualTo(Solution.Status.NOT_ENCODABLE);
    assertThat(beyond.reason()).contains("SKIP LOCKED");
  }
}
