package dev.augur.confirm.result;

import dev.augur.predictor.result.Prediction;
import java.util.Map;

/**
 * The whole answer of the application for one trace.
 *
 * @param prediction the model's, with a finding added for each harm that it had not proposed, and
 *     with notes and reasons for incompleteness on what was sent
 * @param confirmations by the fingerprint of a finding or hazard. One that the user hides has none
 */
public record Confirmed(Prediction prediction, Map<String, Confirmation> confirmations) {
  public Confirmed {
    confirmations = Map.copyOf(confirmations);
  }
}
