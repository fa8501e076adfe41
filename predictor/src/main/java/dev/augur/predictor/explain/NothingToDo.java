package dev.augur.predictor.explain;

import dev.augur.engine.store.Change;
import dev.augur.engine.store.Result;
import dev.augur.predictor.window.Move;
import java.util.List;
import java.util.Optional;

/**
 * What the unit writes after the read is already there, as when one edit or deletion is sent twice.
 * One that finds nothing, where it had found work to do, leaves that work undone instead.
 */
final class NothingToDo implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Move reader = encounter.reader();
    boolean missesWork =
        reader.outcome().reads().isEmpty() && !reader.step().outcome().reads().isEmpty();
    List<Move> writes = encounter.laterWrites();
    return Bearing.harmlessIf(
        !missesWork
            && !takesOnlyOnce(encounter)
            && writes.stream().noneMatch(write -> hasEffect(encounter, write)),
        writes.isEmpty()
            ? "The unit stops before it writes."
            : "Both units write the same, so the second changes nothing.");
  }

  /**
   * The recording shows that the code refuses a row in the new state, so one unit too many is
   * accepted.
   */
  private static boolean takesOnlyOnce(Encounter encounter) {
    return !encounter.laterWrites().isEmpty()
        && !encounter.states().isEmpty()
        && new KnownLimit().apply(encounter).isPresent();
  }

  private static boolean hasEffect(Encounter encounter, Move write) {
    return write.outcome().writes().stream()
        .filter(
            change -> encounter.subject().isOfSameKind(change) || !isBookkeeping(encounter, change))
        .anyMatch(change -> ColumnRoles.hasEffect(change, write));
  }

  static boolean isBookkeeping(Encounter encounter, Change change) {
    return Bookkeeping.isLogLine(change)
        || encounter.scene().isKeyCounter(change)
        || hasOwnCheck(encounter, change)
        || Bookkeeping.isTombstone(
            change,
            encounter.scene().recordedWritesAfter(encounter.at()).stream()
                .flatMap(step -> step.outcome().writes().stream())
                .filter(recorded -> recorded.after() == null)
                .toList());
  }

  /**
   * A row that the unit creates on finding it absent, as a user's preferences, is that check's
   * race.
   */
  private static boolean hasOwnCheck(Encounter encounter, Change change) {
    Scene scene = encounter.scene();
    return change.before() == null
        && scene.laneOf(encounter.at()).stream()
            .map(scene::move)
            .filter(
                query ->
                    query.outcome().result() instanceof Result.Rows rows && rows.rows().isEmpty())
            .anyMatch(
                query ->
                    query.call().command().accesses().stream()
                        .anyMatch(
                            access ->
                                access.table().name().equals(change.table().name())
                                    && Dependencies.admits(query, access, change.after())));
  }
}
