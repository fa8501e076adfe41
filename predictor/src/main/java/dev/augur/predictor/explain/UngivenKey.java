package dev.augur.predictor.explain;

import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.window.Move;
import java.util.stream.IntStream;

/**
 * A unit sends a value from a row that its lookup gave when it was recorded, and does not give now.
 */
final class UngivenKey implements DoubtRule {
  @Override
  public String reason() {
    return "The witness needs a unit to go on with a key that its lookup did not give.";
  }

  @Override
  public IntStream impossibleMoves(Scene scene) {
    return IntStream.range(0, scene.execution().moves().size())
        .filter(at -> scene.flowsInto(at).stream().anyMatch(flow -> isUngiven(scene, at, flow)));
  }

  private static boolean isUngiven(Scene scene, int at, Flow flow) {
    Move lookup = scene.move(scene.sourceOf(at, flow));
    Value sent = scene.move(at).call().literals().get(flow.slot());
    return flow.source() instanceof Flow.Shown shown
        && lookup.outcome().result() instanceof Result.Rows rows
        && (rows.rows().isEmpty() || shown.identity().contains(shown.output()))
        && shown.valueIn(lookup.outcome()) == null
        && lookup.call().literals().stream().noneMatch(asked -> asked.text().equals(sent.text()));
  }
}
