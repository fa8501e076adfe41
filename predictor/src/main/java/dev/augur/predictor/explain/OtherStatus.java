package dev.augur.predictor.explain;

import dev.augur.engine.store.Result;
import dev.augur.predictor.window.Move;
import java.util.stream.IntStream;

/**
 * A unit finds its row in another status than it was recorded with, and would take another branch.
 * That is weaker than the other doubts: a value that it computes may be wrong on any branch.
 */
final class OtherStatus implements DoubtRule {
  @Override
  public String reason() {
    return "The witness needs a unit to act as it was recorded, on a row in another status.";
  }

  @Override
  public IntStream impossibleMoves(Scene scene) {
    return DoubtRule.from(
        scene,
        IntStream.range(0, scene.execution().moves().size())
            .filter(at -> !scene.move(at).inert() && showsOtherStatus(scene, scene.move(at))));
  }

  private static boolean showsOtherStatus(Scene scene, Move move) {
    return move.divergent()
        && move.outcome().result() instanceof Result.Rows now
        && move.step().outcome().result() instanceof Result.Rows recorded
        && now.rows().size() == 1
        && recorded.rows().size() == 1
        && scene.inference().origins(move.step()).stream()
            .filter(
                origin ->
                    !now.rows()
                        .get(0)[origin.output()]
                        .equals(recorded.rows().get(0)[origin.output()]))
            .anyMatch(origin -> ColumnRoles.isStatus(origin.column().column()));
  }
}
