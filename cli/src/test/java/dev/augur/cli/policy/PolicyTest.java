package dev.augur.cli.policy;

import static dev.augur.cli.report.Samples.found;
import static dev.augur.cli.report.Samples.hazard;
import static dev.augur.cli.report.Samples.lostUpdate;
import static dev.augur.cli.report.Samples.prediction;
import static dev.augur.cli.report.Samples.report;
import static dev.augur.cli.report.Samples.site;
import static dev.augur.cli.report.Samples.unmodelled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.Samples;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Incompleteness.Cause;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
  private static final Prediction HAZARD =
      prediction(List.of(), List.of(hazard("aa", "")), List.of());

  private static Policy failOn(FailOn... thresholds) {
    return new Policy(Baseline.EMPTY, List.of(), Set.of(thresholds), List.of());
  }

  private static Policy accepting(Prediction result) {
    return Policy.DEFAULT.withBaseline(report(Policy.DEFAULT, result).accepted(Baseline.EMPTY));
  }

  private static Prediction leftOut(String fingerprint, Cause... causes) {
    return prediction(List.of(), List.of(), List.of(unmodelled(fingerprint, "")), causes);
  }

  @ParameterizedTest
  @CsvSource({
    "LOW,LOW,VIOLATION",
    "MEDIUM,LOW,CLEAN",
    "MEDIUM,MEDIUM,VIOLATION",
    "MEDIUM,HIGH,VIOLATION",
    "HIGH,MEDIUM,CLEAN",
    "HIGH,HIGH,VIOLATION",
    "NONE,HIGH,CLEAN",
    "HAZARDS,LOW,CLEAN",
    "HAZARDS,MEDIUM,VIOLATION"
  })
  void theThresholdDecidesWhatFailsAndHidesNothing(FailOn threshold, Rank rank, Verdict verdict) {
    Report report = report(failOn(threshold), found(lostUpdate("aa", rank)));
    assertThat(report.verdict()).isEqualTo(verdict);
    assertThat(Entry.shown(report.findings())).hasSize(1);
  }

  @Test
  void lowFindingsFailByDefaultOnlyIfEveryRankIsAskedFor() {
    Finding low = lostUpdate("aa", Rank.LOW);
    assertThat(Policy.DEFAULT.of(low)).isEqualTo(Standing.TOLERATED);
    assertThat(Policy.DEFAULT.failingOn(List.of(FailOn.HAZARDS), true).of(low))
        .isEqualTo(Standing.FAILING);
    assertThat(Policy.DEFAULT.failingOn(List.of(FailOn.HIGH), true).of(low))
        .isEqualTo(Standing.TOLERATED);
  }

  @Test
  void hazardsFailOnlyWhenAskedTo() {
    assertThat(report(Policy.DEFAULT, HAZARD).verdict()).isEqualTo(Verdict.CLEAN);
    assertThat(report(failOn(FailOn.HIGH, FailOn.HAZARDS), HAZARD).verdict())
        .isEqualTo(Verdict.VIOLATION);
  }

  @ParameterizedTest
  @CsvSource({
    "table:Account,account,,IGNORED",
    "table:acc,account,,FAILING",
    "table:a*c*t,account,,IGNORED",
    "table:account*count,account,,FAILING",
    "table:account,account ledger,,FAILING",
    "key:name=_transient_*,options,name=_transient_a,IGNORED",
    "key:name=_transient_*,options,name=_transient_a name=cron,FAILING",
    "key:*,options,,FAILING",
    "shape:select balance from *,account,,IGNORED",
    "shape:account,account,,FAILING"
  })
  void aRuleHidesOnlyWhatItCoversWhole(String rule, String tables, String keys, Standing standing) {
    Finding finding = lostUpdate(site("aa", words(tables), words(keys)), Rank.HIGH, "");
    Policy policy =
        new Policy(Baseline.EMPTY, List.of(IgnoreRule.parse(rule)), Set.of(), List.of());
    assertThat(policy.of(finding)).isEqualTo(standing);
  }

  private static List<String> words(String text) {
    return text == null ? List.of() : Arrays.asList(text.split(" "));
  }

  @Test
  void anAcceptedCauseHidesNoNewVariant() {
    Finding old = lostUpdate("aa", Rank.HIGH);
    Finding grown = Samples.withVariant(old, lostUpdate("bb", Rank.MEDIUM));
    assertThat(accepting(found(old)).of(grown)).isEqualTo(Standing.FAILING);
    assertThat(report(accepting(found(old)), found(old), found(grown)).verdict())
        .isEqualTo(Verdict.VIOLATION);
    assertThat(accepting(found(grown)).of(lostUpdate("bb", Rank.HIGH)))
        .isEqualTo(Standing.BASELINE);
  }

  @Test
  void anAcceptedHazardDoesNotHideAFindingAtItsSite() {
    assertThat(accepting(HAZARD).of(hazard("aa", ""))).isEqualTo(Standing.BASELINE);
    assertThat(accepting(HAZARD).of(lostUpdate("aa", Rank.HIGH))).isEqualTo(Standing.FAILING);
  }

  @Test
  void aBaselineAcknowledgesItsUnmodelledShapesAndNoOtherIncompleteness() {
    Policy policy = accepting(leftOut("aa", Cause.UNMODELLED));
    assertThat(report(policy, leftOut("aa", Cause.UNMODELLED)).verdict()).isEqualTo(Verdict.CLEAN);
    assertThat(report(policy, leftOut("bb", Cause.UNMODELLED)).verdict())
        .isEqualTo(Verdict.INCOMPLETE);
    assertThat(report(policy, leftOut("aa", Cause.UNMODELLED, Cause.TIMEOUT)).verdict())
        .isEqualTo(Verdict.INCOMPLETE);
  }

  @Test
  void anUpdateDropsWhatIsGoneUnlessTheSearchWasCutShort() {
    Baseline old = accepting(found(lostUpdate("aa", Rank.HIGH))).baseline();
    Prediction cutShort = prediction(List.of(), List.of(), List.of(), Cause.TIMEOUT);
    assertThat(report(Policy.DEFAULT, found()).accepted(old).entries()).isEmpty();
    assertThat(report(Policy.DEFAULT, cutShort).accepted(old)).isEqualTo(old);
  }

  @Test
  void severalTracesGiveOneEntryForEachSiteAtItsHighestRank() {
    Report report =
        report(
            Policy.DEFAULT,
            found(lostUpdate("bb", Rank.MEDIUM), lostUpdate("aa", Rank.LOW)),
            found(lostUpdate("aa", Rank.HIGH)));
    assertThat(report.findings())
        .extracting(entry -> entry.item().fingerprint() + " " + entry.count() + entry.traces())
        .containsExactly("aa 4[trace1.json, trace2.json]", "bb 2[trace1.json]");
  }
}
