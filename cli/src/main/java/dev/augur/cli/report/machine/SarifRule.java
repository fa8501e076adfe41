package dev.augur.cli.report.machine;

import dev.augur.cli.report.Wording;
import dev.augur.cli.text.JsonObject;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.Hazard;
import dev.augur.trace.text.Spelling;
import java.util.List;

/** A kind of result, with the texts that GitHub's code scanning requires of each. */
record SarifRule(String id, String title, String description, String help) {
  /**
   * One rule serves all races. GitHub takes a result under another rule for a new alert, and the
   * anomaly of a cause depends on which of its witnesses a recording gives.
   */
  static final SarifRule RACE =
      new SarifRule(
          "race",
          "race condition",
          "The database allows these requests to overlap so that they read or leave what no serial"
              + " order of them would.",
          "The message gives the damage and the fixes that remove it, and the code flow gives the"
              + " order of the statements. To see it whole, run: augur predict TRACE --only"
              + " FINGERPRINT. To accept it, add it to the baseline with --update-baseline.");

  static final SarifRule INCOMPLETE =
      new SarifRule(
          "incomplete",
          "the analysis is incomplete",
          "Part of the recording could not be searched, so a race may have been missed.",
          "The message says what was left out, and what to do about it.");

  static SarifRule of(Hazard.Kind kind) {
    return new SarifRule(
        "hazard-" + Spelling.of(kind),
        "hazard: " + kind.title(),
        Wording.HAZARDS,
        "Check that the application retries or reports it. augur confirm makes it happen in the"
            + " running application.");
  }

  JsonObject json() {
    return new JsonObject()
        .put("id", id)
        .put("shortDescription", text(Words.capitalized(title)))
        .put("fullDescription", text(description))
        .put("help", text(help))
        .put("properties", new JsonObject().put("tags", List.of("correctness", "concurrency")));
  }

  private static JsonObject text(String text) {
    return new JsonObject().put("text", text);
  }
}
