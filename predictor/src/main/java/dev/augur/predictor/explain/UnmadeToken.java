package dev.augur.predictor.explain;

import dev.augur.predictor.infer.FreshValues;
import dev.augur.predictor.infer.LiteralUse;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.window.Move;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A unit looks a row up by a token that another makes up, but starts before that one stores it. */
final class UnmadeToken implements DoubtRule {
  @Override
  public String reason() {
    return "The witness needs a unit to present a token before it has been made.";
  }

  @Override
  public IntStream impossibleMoves(Scene scene) {
    Map<String, Integer> made = new HashMap<>();
    for (List<Integer> lane : scene.lanes()) {
      Set<String> known = new HashSet<>();
      for (int at : lane) {
        tokens(scene, at, LiteralUse.Role.COMPARED).forEach(known::add);
        tokens(scene, at, LiteralUse.Role.ASSIGNED)
            .filter(token -> known.add(token) && isNew(scene.move(at), token))
            .forEach(token -> made.merge(token, at, (one, other) -> -1));
      }
    }
    return scene.lanes().stream()
        .filter(lane -> !made.isEmpty() && presentsEarly(scene, lane, made))
        .flatMap(List::stream)
        .mapToInt(Integer::intValue);
  }

  /** A row that is saved back holds its token already. */
  private static boolean isNew(Move write, String token) {
    return write.outcome().reads().stream()
        .flatMap(read -> Arrays.stream(read.row().values()))
        .noneMatch(value -> value.text().equals(token));
  }

  /** A key that a unit looks for and then stores itself is its client's. */
  private static boolean presentsEarly(Scene scene, List<Integer> lane, Map<String, Integer> made) {
    Set<String> presented = new HashSet<>();
    lane.stream()
        .filter(at -> scene.move(at).divergent() || scene.move(at).step().writes())
        .forEach(at -> tokens(scene, at, LiteralUse.Role.COMPARED).forEach(presented::add));
    lane.forEach(at -> tokens(scene, at, LiteralUse.Role.ASSIGNED).forEach(presented::remove));
    int start = lane.get(0);
    return presented.stream()
        .map(token -> made.getOrDefault(token, -1))
        .anyMatch(
            maker ->
                maker > start
                    && scene.move(maker).step().number() < scene.move(start).step().number()
                    && !Twins.isTwin(scene.unitOf(start)));
  }

  /** Those that no response gave. */
  private static Stream<String> tokens(Scene scene, int at, LiteralUse.Role role) {
    Move move = scene.move(at);
    return scene.inference().literalUses(move.step()).stream()
        .filter(use -> use.role() == role)
        .filter(use -> FreshValues.looksRandom(move.call().literals().get(use.slot())))
        .filter(use -> scene.flowsInto(at).stream().noneMatch(flow -> flow.slot() == use.slot()))
        .map(use -> move.call().literals().get(use.slot()).text());
  }
}
