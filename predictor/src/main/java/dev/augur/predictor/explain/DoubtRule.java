package dev.augur.predictor.explain;

import java.util.List;
import java.util.stream.IntStream;

/** One reason why the application would not send some statements of a witness. */
interface DoubtRule {
  List<DoubtRule> ALL =
      List.of(new UngivenKey(), new KnownStop(), new NoticedRival(), new HeldJob());

  String reason();

  /** The indexes of those moves. */
  IntStream impossibleMoves(Scene scene);

  /** These queries, on whose answers their units cannot act, and all that those send after them. */
  static IntStream from(Scene scene, IntStream queries) {
    return queries.flatMap(
        query ->
            IntStream.concat(
                IntStream.of(query), scene.after(query).stream().mapToInt(Integer::intValue)));
  }
}
