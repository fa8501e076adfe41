package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.window.Move;
import java.util.stream.IntStream;

/**
 * A unit's check works: unlike in the recording, it sees that another has done what it is about to
 * do itself, or is still at it.
 */
final class NoticedRival implements DoubtRule {
  @Override
  public String reason() {
    return "The witness needs a unit to go on although its check has shown the other at work.";
  }

  @Override
  public IntStream impossibleMoves(Scene scene) {
    return DoubtRule.from(
        scene,
        scene.edges().stream()
            .filter(edge -> edge.kind() == Edge.Kind.WRITE_READ)
            .map(edge -> new Encounter(scene, edge, requireNonNull(edge.subject())))
            .filter(NoticedRival::notices)
            .mapToInt(Encounter::at));
  }

  private static boolean notices(Encounter encounter) {
    return encounter.isQuery()
        && encounter.reader().divergent()
        && !encounter.isListing()
        && !encounter.scene().isKeyCounter(encounter.change())
        && (showsUnfinishedState(encounter) || showsOwnAct(encounter));
  }

  /**
   * The row is in a state that the recording never showed the unit, and that its rival will end.
   */
  private static boolean showsUnfinishedState(Encounter encounter) {
    Row seen = encounter.subject().seen();
    Scene scene = encounter.scene();
    return seen != null
        && scene.edges().stream()
            .filter(edge -> edge.kind() == Edge.Kind.READ_WRITE && edge.reader() == encounter.at())
            .map(edge -> new Encounter(scene, edge, requireNonNull(edge.subject())))
            .filter(
                end ->
                    end.writer().unit() == encounter.writer().unit()
                        && end.subject().isSameRow(encounter.subject()))
            .flatMap(end -> end.states().stream())
            .anyMatch(
                state ->
                    encounter.subject().columns().contains(state) && isNew(encounter, seen, state));
  }

  private static boolean isNew(Encounter encounter, Row seen, Column state) {
    return encounter.reader().step().outcome().reads().stream()
        .filter(read -> read.access() == encounter.subject().access())
        .noneMatch(
            read -> read.row().values()[state.position()].equals(seen.values()[state.position()]));
  }

  /** A unit that only computes from the answer, as the next number, goes on whatever it is. */
  private static boolean showsOwnAct(Encounter encounter) {
    Scene scene = encounter.scene();
    Move reader = encounter.reader();
    Row seen = encounter.subject().seen();
    boolean news =
        encounter.decidesMatch()
            ? (seen == null ? -1 : 1)
                    * (reader.outcome().reads().size() - reader.step().outcome().reads().size())
                > 0
            : seen != null
                && encounter.states().stream().anyMatch(state -> isNew(encounter, seen, state));
    return news
        && scene.after(encounter.at()).stream()
            .filter(
                later ->
                    scene.move(later).step().bound().shape()
                        == encounter.writer().step().bound().shape())
            .anyMatch(
                act ->
                    scene.flowsInto(act).stream()
                        .noneMatch(
                            flow ->
                                flow.added() != null
                                    && scene.sourceOf(act, flow) == encounter.at()));
  }
}
