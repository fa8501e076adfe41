package dev.augur.predictor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.window.Level;
import java.util.List;

/** Short ways for a test to ask for a verdict. */
public final class Predictions {
  public static final Options NO_TWINS = Options.defaults().withTwins(false).withFixes(false);

  public static final Options IN_SESSION_ORDER =
      NO_TWINS.withUnits(UnitOptions.defaults().withSessionOrder(true));

  private Predictions() {}

  public static Prediction of(Scenario scenario, Options options) {
    Prediction prediction = Predictor.predict(scenario.trace(), options);
    assertThat(prediction.incomplete()).isEmpty();
    return prediction;
  }

  public static List<Anomaly> anomalies(Scenario scenario, Options options) {
    return of(scenario, options).findings().stream().map(Finding::anomaly).toList();
  }

  public static List<Anomaly> anomalies(Scenario scenario, Level level) {
    return anomalies(scenario, NO_TWINS.withLevel(level));
  }

  public static List<Hazard.Kind> hazards(Scenario scenario, Options options) {
    return of(scenario, options).hazards().stream().map(Hazard::kind).toList();
  }

  public static Finding onlyFinding(Scenario scenario, Options options) {
    List<Finding> findings = of(scenario, options).findings();
    assertThat(findings).hasSize(1);
    return findings.get(0);
  }
}
