package dev.augur.cli.report;

import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Confirmed;
import dev.augur.predictor.result.Prediction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one trace.
 *
 * @param trace the trace's name, as the user gave it
 * @param needlessAborts what {@code check} was asked to list about serializable snapshot isolation
 * @param confirmations what the application did, by fingerprint
 */
public record Analysis(
    String trace,
    Prediction result,
    List<String> needlessAborts,
    Map<String, Confirmation> confirmations,
    Origin origin) {
  public Analysis {
    needlessAborts = List.copyOf(needlessAborts);
    confirmations = Map.copyOf(confirmations);
  }

  public Analysis(String trace, Prediction result, List<String> needlessAborts) {
    this(trace, result, needlessAborts, Map.of(), new Origin(null, List.of(), null));
  }

  public Analysis(String trace, Prediction result) {
    this(trace, result, List.of());
  }

  /**
   * What is kept of the trace once it has left memory.
   *
   * @param file where it was read, until that is sealed
   * @param secrets the credentials in its HTTP requests, until they are masked
   * @param seal only in a saved analysis
   */
  public record Origin(@Nullable String file, List<String> secrets, @Nullable Seal seal) {
    public Origin {
      secrets = List.copyOf(secrets);
    }
  }

  public Analysis from(Origin other) {
    return new Analysis(trace, result, needlessAborts, confirmations, other);
  }

  public Analysis confirmed(Confirmed answer) {
    return new Analysis(trace, answer.prediction(), needlessAborts, answer.confirmations(), origin);
  }
}
