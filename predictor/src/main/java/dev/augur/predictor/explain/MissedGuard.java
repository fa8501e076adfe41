package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.infer.References;
import dev.augur.predictor.result.Edge;
import java.util.Optional;

/** A write no longer finds its row. It changes nothing there, and its count says so. */
final class MissedGuard implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    TableAccess access = encounter.subject().access();
    return Bearing.harmlessIf(
        encounter.edge().kind() == Edge.Kind.WRITE_READ
            && access != null
            && access.isTarget()
            && encounter.decidesMatch()
            && !deletesAgain(encounter)
            && (encounter.change().after() == null
                || !encounter.scene().guardsTooLate(encounter.at()))
            && encounter.changeOfRow(encounter.reader()).isEmpty(),
        "The later write notices the conflict, and leaves the row alone.");
  }

  /** Few applications look at the count of a deletion, so both units do all that goes with it. */
  private static boolean deletesAgain(Encounter encounter) {
    return encounter.change().after() == null
        && encounter.reader().call().command() instanceof Command.Delete
        && (requireNonNull(encounter.subject().access()).equalities().intendedKey() != null
            || encounter.subject().conditions().stream().allMatch(References::looksLikeKey));
  }
}
