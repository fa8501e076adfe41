package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Change;
import dev.augur.predictor.infer.Flow;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The unit reads a quantity that the other lowers, and lowers one itself without a guard: stock or
 * money, of which it has checked that there is enough. Beside a deletion it is a count of rows.
 */
final class SpentQuantity implements BearingRule {
  private static final Pattern COUNT = Pattern.compile("(?i)^num_?|_?count$");

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Scene scene = encounter.scene();
    List<Column> lowered =
        encounter.columns().stream()
            .filter(column -> takes(scene, encounter.edge().writer(), encounter.change(), column))
            .filter(column -> !countsWrittenRows(encounter, column))
            .toList();
    boolean spends =
        !lowered.isEmpty()
            && scene.after(encounter.at()).stream().anyMatch(later -> takesUnguarded(scene, later))
            && encounter.laterWrites().stream()
                .noneMatch(write -> write.call().command() instanceof Command.Delete);
    return spends
        ? Bearing.of(
            Bearing.Use.CHECKED,
            "The unit looks at a quantity and then takes from it, with no guard in the write.",
            lowered)
        : Optional.empty();
  }

  /** A counter cache such as {@code posts_count} follows what the unit does to {@code posts}. */
  private static boolean countsWrittenRows(Encounter encounter, Column column) {
    String counted = Bookkeeping.stem(COUNT.matcher(column.name()).replaceFirst(""));
    return encounter.scene().unitOf(encounter.at()).steps().stream()
        .flatMap(step -> step.outcome().writes().stream())
        .anyMatch(
            change ->
                change.before() != null
                    && Bookkeeping.stem(change.table().name().name()).equals(counted)
                    && !encounter.subject().isOfSameKind(change));
  }

  private static boolean takesUnguarded(Scene scene, int move) {
    return scene.move(move).outcome().writes().stream()
        .anyMatch(
            change ->
                change.assigned().stream()
                    .filter(
                        column ->
                            !ColumnRoles.guards(scene.move(move).step(), change.table(), column))
                    .anyMatch(column -> takes(scene, move, change, column)));
  }

  /** Whether the move subtracts from the column, in place or from what its unit has read. */
  private static boolean takes(Scene scene, int move, Change change, Column column) {
    Row before = change.before();
    Row after = change.after();
    return before != null
        && after != null
        && column.type().isNumeric()
        && !ColumnRoles.holdsStates(column)
        && after.values()[column.position()].toDouble()
            < before.values()[column.position()].toDouble()
        && (ColumnRoles.updatesInPlace(scene.move(move).step(), column)
            || scene.flowsInto(move).stream()
                .map(Flow::added)
                .anyMatch(added -> added != null && added.signum() < 0));
  }
}
