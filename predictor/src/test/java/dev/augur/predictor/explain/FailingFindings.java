package dev.augur.predictor.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import java.util.List;

/** What would fail a default run of a scenario, and why. */
final class FailingFindings {
  private FailingFindings() {}

  static List<Finding> failing(Scenario scenario) {
    return Predictions.of(scenario, Options.defaults().withFixes(false)).findings().stream()
        .filter(finding -> finding.rank() != Rank.LOW)
        .toList();
  }

  static void assertFails(Scenario scenario, String reason) {
    assertThat(failing(scenario))
        .extracting(Finding::reason)
        .anyMatch(given -> given.contains(reason));
  }

  static void assertPasses(Scenario scenario) {
    assertThat(failing(scenario)).extracting(Finding::reason).isEmpty();
  }
}
