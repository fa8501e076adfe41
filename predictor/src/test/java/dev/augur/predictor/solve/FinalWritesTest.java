package dev.augur.predictor.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class FinalWritesTest {
  private static Scenario pots() {
    return Scenario.schema(
        "CREATE TABLE pot (id INT PRIMARY KEY, a INT, b INT); INSERT INTO pot VALUES (1, 0, 0), (2, 0, 0)");
  }

  private static String set(String change, int id) {
    return "UPDATE pot SET " + change + " WHERE id = " + id;
  }

  private static Solution solve(Scenario scenario, Level level, Equivalence equivalence) {
    Solution solution =
        Solver.solve(
            Windows.of(scenario), level, Mode.RELAXED, equivalence, Deadline.never(), any -> true);
    assertThat(solution.status()).isEqualTo(Solution.Status.EXHAUSTED);
    return solution;
  }

  @ParameterizedTest
  @CsvSource({
    "a = 1, a = 2, READ_COMMITTED, true",
    "a = a + 1, a = a * 2, REPEATABLE_READ, true",
    "a = 1, a = 2, SNAPSHOT, true",
    "a = 1, b = 2, READ_COMMITTED, false",
    "a = a * 3, a = a * 2, READ_COMMITTED, false"
  })
  void requestsCrossTheirWrites(String one, String other, Level level, boolean races) {
    Scenario scenario =
        pots().request(set(one, 1), set(one, 2)).request(set(other, 1), set(other, 2));
    assertThat(!solve(scenario, level, Equivalence.RESPONSES_AND_ROWS).violations().isEmpty())
        .isEqualTo(races);
    assertThat(solve(scenario, level, Equivalence.RESPONSES).violations()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "a = a + 1, a = a + 2, CAUSAL, true",
    "a = 1, b = 2, GENERIC_READ_COMMITTED, true",
    "a = 1, a = 2, CAUSAL, false",
    "a = a + 1, a = a + 2, SNAPSHOT, false"
  })
  void withoutLocksAWriteCanBeLost(String one, String other, Level level, boolean races) {
    Scenario scenario = pots().transaction(set(one, 1)).transaction(set(other, 1));
    assertThat(!solve(scenario, level, Equivalence.RESPONSES_AND_ROWS).violations().isEmpty())
        .isEqualTo(races);
  }

  @Test
  void countersNeedNoModel() {
    Scenario scenario = pots();
    for (int step = 1; step <= 6; step++) {
      scenario.request(set("a = a + " + step, 1), set("a = a - " + step, 2));
    }
    assertThat(solve(scenario, Level.READ_COMMITTED, Equivalence.RESPONSES_AND_ROWS).iterations())
        .isZero();
  }
}
