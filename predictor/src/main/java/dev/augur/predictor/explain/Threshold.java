package dev.augur.predictor.explain;

import dev.augur.engine.store.Outcome;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.window.Changes;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The unit reads a count and raises it in place, and at some number it also changes the row's
 * state, as when the third failure locks an account. Two that read the same count both stay below
 * it.
 */
final class Threshold implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Scene scene = encounter.scene();
    Step count = encounter.writer().step();
    if (encounter.change().table().columns().stream().noneMatch(ColumnRoles::holdsStates)
        || encounter.columns().isEmpty()
        || !encounter.columns().stream()
            .allMatch(column -> ColumnRoles.updatesInPlace(count, column))) {
      return Optional.empty();
    }
    Predicate<List<Step>> counts = rest -> rest.stream().anyMatch(step -> raises(step, encounter));
    Predicate<List<Step>> switches = rest -> changesState(rest, encounter);
    Outcome told = encounter.reader().outcome();
    boolean misses =
        scene.serialOutcomes(encounter.at()).stream()
            .anyMatch(
                serial ->
                    goesOn(encounter, told, serial, counts.and(switches.negate()))
                        && goesOn(encounter, serial, told, counts.and(switches)));
    return misses
        ? Bearing.of(
            Bearing.Use.CHECKED,
            "The recording shows the same code changing the row's state at the count that a serial"
                + " order gives.",
            encounter.columns())
        : Optional.empty();
  }

  private static boolean raises(Step step, Encounter encounter) {
    return step.outcome().writes().stream()
        .filter(encounter.subject()::isOfSameKind)
        .flatMap(change -> Changes.columnsOf(change).stream())
        .anyMatch(
            column ->
                encounter.columns().contains(column) && ColumnRoles.updatesInPlace(step, column));
  }

  private static boolean goesOn(
      Encounter encounter, Outcome answer, Outcome otherwise, Predicate<List<Step>> course) {
    Scene scene = encounter.scene();
    int at = encounter.at();
    return scene
        .precedents()
        .goesOn(scene.unitOf(at), scene.position(at), answer, otherwise, course);
  }

  private static boolean changesState(List<Step> steps, Encounter encounter) {
    return steps.stream()
        .flatMap(step -> step.outcome().writes().stream())
        .filter(change -> change.before() != null && encounter.subject().isOfSameKind(change))
        .anyMatch(change -> Changes.columnsOf(change).stream().anyMatch(ColumnRoles::holdsStates));
  }
}
