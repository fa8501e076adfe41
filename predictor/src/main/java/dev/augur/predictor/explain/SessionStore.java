package dev.augur.predictor.explain;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Frameworks load a session's data as one text and save it whole, so that the last request wins.
 * That is their design, and no line of the application's.
 */
final class SessionStore implements BearingRule {
  private static final Pattern TABLE = Pattern.compile("(?i)(^|_)sessions?$");
  private static final Pattern DATA = Pattern.compile("(?i)(sess(ion)?_)?(data|payload)");

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return Bearing.harmlessIf(
        TABLE.matcher(encounter.change().table().name().name()).find()
            && !encounter.decidesMatch()
            && encounter.columns().size() == 1
            && DATA.matcher(encounter.columns().get(0).name()).matches(),
        "The framework saves a session's data whole, and lets the last request win.");
  }
}
