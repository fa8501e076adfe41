package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.LiteralUse;
import dev.augur.predictor.window.Move;
import java.util.List;
import java.util.Optional;

/**
 * The unit reads how far it has come, asks for the rows after that, stores something for them and
 * moves the mark on. Two that start from the same mark handle the same rows.
 */
final class StaleCursor implements BearingRule {
  static final String REASON = "The unit handles the rows after a mark that has since moved on.";

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Row seen = encounter.subject().seen();
    List<Column> marks =
        encounter.subject().columns().stream()
            .filter(
                column ->
                    seen != null
                        && !ColumnRoles.updatesInPlace(encounter.writer().step(), column)
                        && moves(encounter, column)
                        && listsFrom(encounter, seen.values()[column.position()]))
            .toList();
    return marks.isEmpty() || !addsRows(encounter)
        ? Optional.empty()
        : Bearing.of(Bearing.Use.CHECKED, REASON, marks);
  }

  private static boolean listsFrom(Encounter encounter, Value mark) {
    Scene scene = encounter.scene();
    return !mark.isNull()
        && scene.after(encounter.at()).stream()
            .map(scene::move)
            .filter(query -> !query.step().writes() && !query.outcome().reads().isEmpty())
            .anyMatch(query -> isBound(scene, query, mark));
  }

  private static boolean isBound(Scene scene, Move query, Value mark) {
    return scene.inference().literalUses(query.step()).stream()
        .filter(use -> use.role() == LiteralUse.Role.BOUND)
        .anyMatch(use -> query.call().literals().get(use.slot()).text().equals(mark.text()));
  }

  private static boolean moves(Encounter encounter, Column mark) {
    return encounter.scene().recordedWritesAfter(encounter.at()).stream()
        .filter(step -> !ColumnRoles.guards(step, encounter.change().table(), mark))
        .flatMap(step -> step.outcome().writes().stream())
        .anyMatch(
            change -> encounter.subject().isOfSameRow(change) && change.assigned().contains(mark));
  }

  private static boolean addsRows(Encounter encounter) {
    return encounter.laterWrites().stream()
        .flatMap(write -> write.outcome().writes().stream())
        .anyMatch(change -> change.before() == null && !Bookkeeping.isLogLine(change));
  }
}
