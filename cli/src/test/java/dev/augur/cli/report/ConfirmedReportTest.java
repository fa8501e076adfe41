package dev.augur.cli.report;

import static dev.augur.cli.report.Samples.hazard;
import static dev.augur.cli.report.Samples.lostUpdate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.cli.Format;
import dev.augur.cli.policy.Baseline;
import dev.augur.cli.policy.FailOn;
import dev.augur.cli.policy.IgnoreRule;
import dev.augur.cli.policy.Policy;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Confirmed;
import dev.augur.confirm.result.Judgement;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.Verdict;
import dev.augur.trace.Cell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A high finding, a low one and a hazard, after the application has judged them. */
class ConfirmedReportTest {
  private static final String DAMAGE = "POST /withdraw twice: both answered 200.";
  private static final Confirmation HARM =
      new Confirmation(
          Judgement.HARM,
          DAMAGE,
          List.of(new Confirmation.Reply("POST /withdraw", "200")),
          List.of("A is held before its UPDATE."),
          List.of(
              new DamagedRow(
                  "account",
                  "id = 1",
                  List.of("balance", "api_token"),
                  List.of(new Cell.Text("55"), new Cell.Text("Zq8xK3vN")),
                  List.of(new DamagedRow.Serial("A, then B", null)))));

  private static Report report(Policy policy, Judgement high, Judgement low, Judgement hazard) {
    Prediction prediction =
        Samples.prediction(
            List.of(lostUpdate("a1a1", Rank.HIGH), lostUpdate("b2b2", Rank.LOW)),
            List.of(hazard("c3c3", "")),
            List.of());
    Confirmed confirmed =
        new Confirmed(prediction, Map.of("a1a1", of(high), "b2b2", of(low), "c3c3", of(hazard)));
    Analysis analysis = new Analysis("trace.json", prediction).confirmed(confirmed);
    return Report.of(Report.Question.CONFIRM, List.of(analysis), policy);
  }

  private static Confirmation of(Judgement judgement) {
    return judgement == Judgement.HARM
        ? HARM
        : Confirmation.of(judgement, "It was " + judgement + ".");
  }

  @ParameterizedTest
  @CsvSource({
    "NO_HARM_SEEN, PREVENTED, NO_HARM_SEEN, CLEAN, No race did harm",
    "NO_HARM_SEEN, HARM, NO_HARM_SEEN, VIOLATION, 1 race did harm",
    "PREVENTED, PREVENTED, HARM, VIOLATION, 1 race did harm",
    "PREVENTED, PREVENTED, NOT_REPEATABLE, INCOMPLETE, Incomplete",
    "NOT_REPEATABLE, HARM, HARM, VIOLATION, 2 races did harm"
  })
  void theApplicationDecidesWhateverTheRank(
      Judgement high,
      Judgement low,
      Judgement hazard,
      Verdict verdict,
      String headline,
      @TempDir Path folder) {
    Report report = report(Policy.DEFAULT, high, low, hazard);
    assertThat(report.verdict()).isEqualTo(verdict);
    Path file = folder.resolve("report.txt");
    Format.TEXT.write(report, ReportView.PLAIN, file);
    Format.TEXT.write(report, ReportView.PLAIN, file);
    assertThat(file).content().startsWith(headline);
  }

  @Test
  void baselinesRulesAndNoneApply() {
    Baseline baseline = harmful(Policy.DEFAULT).accepted(Baseline.EMPTY);
    List<IgnoreRule> rules =
        List.of(IgnoreRule.parse("table:account"), IgnoreRule.parse("table:tag"));
    assertThat(
            List.of(
                Policy.DEFAULT.withBaseline(baseline),
                new Policy(Baseline.EMPTY, rules, Set.of(), List.of()),
                Policy.DEFAULT.failingOn(List.of(FailOn.NONE), false)))
        .allMatch(policy -> harmful(policy).verdict() == Verdict.CLEAN);
  }

  @Test
  void aBaselineDoesNotAcceptWhatDidNoHarmYet() {
    Policy policy = Policy.DEFAULT.withBaseline(harmful(Policy.DEFAULT).accepted(Baseline.EMPTY));
    assertThat(report(policy, Judgement.HARM, Judgement.HARM, Judgement.HARM).verdict())
        .isEqualTo(Verdict.VIOLATION);
  }

  @Test
  void whatWasNeverTriedIsNoAllClear() {
    Analysis untried = new Analysis("trace.json", Samples.found(lostUpdate("b2b2", Rank.LOW)));
    assertThat(Report.of(Report.Question.CONFIRM, List.of(untried), Policy.DEFAULT).verdict())
        .isEqualTo(Verdict.INCOMPLETE);
  }

  private static Report harmful(Policy policy) {
    return report(policy, Judgement.NO_HARM_SEEN, Judgement.HARM, Judgement.HARM);
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void everyFormatPutsTheDamageBeforeWhatDidNoHarm(Format format) {
    String text = format.render(harmful(Policy.DEFAULT), ReportView.PLAIN);
    assertThat(text).contains(DAMAGE).doesNotContain("Zq8xK3vN");
    assertThat(text.substring(0, text.indexOf(DAMAGE))).doesNotContain("a1a1");
    assertThat(text.contains("a1a1")).isEqualTo(format != Format.SARIF);
  }

  @Test
  void matchesItsGoldenReport() throws IOException {
    Report report =
        report(Policy.DEFAULT, Judgement.NO_HARM_SEEN, Judgement.HARM, Judgement.NOT_REPEATABLE);
    FormatsTest.assertGolden("confirmed.txt", Format.TEXT.render(report, ReportView.PLAIN));
    assertThat(Format.JSON.render(report, ReportView.PLAIN))
        .containsSubsequence(
            "\"application\": \"harm\"",
            "\"application\": \"no-harm-seen\"",
            "\"application\": \"not-repeatable\"");
  }
}
