package dev.augur.predictor.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.window.Level;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class AcceptedRacesTest {
  private static final String SCHEMA =
      "CREATE TABLE account (id INT PRIMARY KEY, visits INT, balance INT); INSERT INTO account VALUES (1, 10, 0), (2, 0, 500);"
          + " CREATE TABLE seat (id INT PRIMARY KEY, taken INT); INSERT INTO seat VALUES (1, 0), (2, 0), (3, 0)";

  private static Scenario visitsAndPayments() {
    Scenario scenario = Scenario.schema(SCHEMA);
    for (int turn = 1; turn <= 2; turn++) {
      scenario.transaction(
          "SELECT visits FROM account WHERE id = 1",
          "SELECT balance FROM account WHERE id = 2",
          "UPDATE account SET visits = " + (10 + turn) + " WHERE id = 1",
          "UPDATE account SET balance = " + (500 - 30 * turn) + " WHERE id = 2");
    }
    return scenario;
  }

  private static List<CodeSite> sites(Prediction prediction) {
    assertThat(prediction.incomplete()).isEmpty();
    return prediction.findings().stream().map(Finding::site).toList();
  }

  private static List<CodeSite> failing(
      Scenario scenario, Options options, List<CodeSite> baseline, Predicate<CodeSite> ignored) {
    Predicate<CodeSite> known =
        site -> baseline.stream().map(CodeSite::fingerprint).anyMatch(site.fingerprint()::equals);
    Predicate<CodeSite> fails = known.or(ignored).negate();
    Acceptance acceptance = new Acceptance(known, ignored);
    List<CodeSite> all = sites(Predictor.predict(scenario.trace(), options, acceptance));
    assertThat(all).containsAll(baseline);
    return all.stream().filter(fails).toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"REPEATABLE_READ", "CAUSAL"})
  void aKnownRaceHidesNoOtherOnItsTable(Level level) {
    Options options = Predictions.NO_TWINS.withLevel(level);
    Scenario scenario = visitsAndPayments();
    List<CodeSite> both = sites(Predictions.of(scenario, options));
    assertThat(both).hasSize(2);

    assertThat(failing(scenario, options, both.subList(0, 1), site -> false))
        .containsExactly(both.get(1));
    assertThat(failing(scenario, options, both, site -> false)).isEmpty();
  }

  @Test
  void anIgnoredStatementHidesNoRaceOfTheOthers() {
    for (String column : List.of("visits", "balance")) {
      Predicate<CodeSite> ignored =
          site -> site.shapes().stream().anyMatch(shape -> shape.contains(column));
      assertThat(failing(visitsAndPayments(), Predictions.NO_TWINS, List.of(), ignored)).hasSize(1);
    }
  }

  @Test
  void aRaceOfTwoUnitsHidesNoneOfThreeThatHoldsThem() {
    Scenario scenario = Scenario.schema(SCHEMA);
    for (int seat = 1; seat <= 3; seat++) {
      scenario.transaction(
          "SELECT visits FROM account WHERE id = 1",
          "SELECT taken FROM seat WHERE id = " + (1 + seat % 3),
          "UPDATE seat SET taken = " + (70 + seat) + " WHERE id = " + seat,
          "UPDATE account SET visits = " + (10 + seat) + " WHERE id = 1");
    }
    Predicate<CodeSite> ignored = site -> site.tables().contains("account");
    assertThat(sites(Predictions.of(scenario, Predictions.NO_TWINS))).allMatch(ignored);
    assertThat(failing(scenario, Predictions.NO_TWINS, List.of(), ignored))
        .extracting(CodeSite::columns)
        .containsExactly(List.of("seat.taken"));
  }
}
