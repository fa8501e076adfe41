package dev.augur.predictor.explain;

import java.util.stream.IntStream;

/** A unit goes on after the very answer that stops the same code elsewhere in the recording. */
final class KnownStop implements DoubtRule {
  @Override
  public String reason() {
    return "The witness needs a unit to go on after an answer that stops it in the recording.";
  }

  @Override
  public IntStream impossibleMoves(Scene scene) {
    return DoubtRule.from(
        scene,
        IntStream.range(0, scene.execution().moves().size())
            .filter(
                at ->
                    !scene.move(at).inert()
                        && scene
                            .precedents()
                            .stopsAt(
                                scene.unitOf(at),
                                scene.position(at),
                                scene.move(at).outcome(),
                                scene.move(at).step().outcome())));
  }
}
