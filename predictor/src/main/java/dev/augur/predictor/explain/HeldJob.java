package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.store.Change;
import dev.augur.predictor.infer.LiteralUse;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A unit writes a row {@code WHERE id = 7 AND executor_id = 3}, and the row was that executor's
 * before the unit began. Other code has claimed it so that it runs once, and there is no copy. It
 * does not fire for a column such as {@code owner}, whose user can click twice.
 */
final class HeldJob implements DoubtRule {
  private static final Pattern WORKER =
      Pattern.compile("(?i)^((locked|claimed|leased)_?by|(executor|worker)(_?(id|name))?)$");

  @Override
  public String reason() {
    return "The witness needs a worker to run a job twice at once, although it has claimed it.";
  }

  @Override
  public IntStream impossibleMoves(Scene scene) {
    List<Unit> units = scene.execution().window().units();
    return scene.lanes().stream()
        .filter(lane -> isCopyOfOneOf(scene.unitOf(lane.get(0)), units))
        .filter(lane -> holdsJob(scene, scene.unitOf(lane.get(0))))
        .flatMapToInt(lane -> lane.stream().mapToInt(Integer::intValue));
  }

  private static boolean isCopyOfOneOf(Unit unit, List<Unit> units) {
    return Twins.isTwin(unit)
        && units.stream().anyMatch(other -> other.number() == Twins.recordedNumber(unit));
  }

  private static boolean holdsJob(Scene scene, Unit unit) {
    return unit.steps().stream().anyMatch(step -> isHeld(scene, unit, step));
  }

  private static boolean isHeld(Scene scene, Unit unit, Step write) {
    return write.writes()
        && scene.inference().literalUses(write).stream()
            .filter(use -> use.role() == LiteralUse.Role.COMPARED)
            .map(use -> requireNonNull(use.target()).column())
            .filter(column -> WORKER.matcher(column.name()).matches())
            .anyMatch(
                holder ->
                    write.outcome().writes().stream()
                        .anyMatch(change -> wasHeld(unit, write, change, holder)));
  }

  private static boolean wasHeld(Unit unit, Step write, Change change, Column holder) {
    Row found = change.before();
    Row atStart = unit.before().row(change.table().name(), change.row().key());
    return found != null
        && atStart != null
        && ColumnRoles.guards(write, change.table(), holder)
        && atStart.values()[holder.position()].equals(found.values()[holder.position()]);
  }
}
