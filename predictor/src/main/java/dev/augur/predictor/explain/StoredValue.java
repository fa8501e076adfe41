package dev.augur.predictor.explain;

import dev.augur.engine.sql.Expression;
import java.util.List;
import java.util.Optional;

/**
 * A value of the read, or one computed from it, is stored, and a serial order stores another: the
 * lost update, the whole row that is saved back, the recounted total.
 */
final class StoredValue implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    List<Copy> copies =
        encounter.copies().stream()
            .filter(copy -> counts(encounter, copy) && isWrong(encounter.scene(), copy.target()))
            .toList();
    if (copies.isEmpty()) {
      return Optional.empty();
    }
    boolean savedBack = copies.stream().anyMatch(Copy::savesBack);
    return Optional.of(
        new Bearing(
            savedBack ? Bearing.Use.SAVED_BACK : Bearing.Use.STORED,
            new KnownLimit().apply(encounter).isPresent()
                ? KnownLimit.REASON
                : savedBack
                    ? "The unit writes back what it loaded, which undoes the other's change."
                    : "A value from the stale read is stored, and no serial order leaves the same rows.",
            encounter.decidesMatch() && !savedBack
                ? List.of()
                : encounter.columns().stream()
                    .filter(
                        column -> copies.stream().anyMatch(copy -> column.equals(copy.source())))
                    .toList(),
            copies.stream().map(Copy::target).distinct().toList()));
  }

  /** A stamp does not, nor does a status that seems to be added to. */
  private static boolean counts(Encounter encounter, Copy copy) {
    return !(copy.computed() && ColumnRoles.holdsStates(copy.target().column()))
        && (encounter.decidesMatch()
            || encounter.columns().stream().anyMatch(column -> column.equals(copy.source())));
  }

  /** A witness that sends its statements as recorded cannot show the damage. */
  private static boolean isWrong(Scene scene, Expression.ColumnRef target) {
    return (scene.aftermath().leavesWrongRows()
            && scene.aftermath().orders().stream()
                .flatMap(order -> order.differences().stream())
                .anyMatch(difference -> WrongRows.concerns(difference, target)))
        || !scene.followsFlows();
  }
}
