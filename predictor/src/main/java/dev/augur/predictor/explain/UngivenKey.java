package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.LiteralUse;
import dev.augur.predictor.infer.Origin;
import dev.augur.predictor.window.Move;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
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
        .filter(at -> scene.move(at).divergent() || !scene.flowsInto(at).isEmpty())
        .flatMap(
            at ->
                IntStream.concat(
                    scene.flowsInto(at).stream().anyMatch(flow -> isUngiven(scene, at, flow))
                        ? IntStream.of(at)
                        : IntStream.empty(),
                    namingLostText(scene, at)));
  }

  /** The moves that send a name which only this query gave, although no flow was inferred. */
  private static IntStream namingLostText(Scene scene, int query) {
    Move lookup = scene.move(query);
    if (!(lookup.outcome().result() instanceof Result.Rows now && now.rows().isEmpty())
        || !(lookup.step().outcome().result() instanceof Result.Rows recorded
            && !recorded.rows().isEmpty())) {
      return IntStream.empty();
    }
    Set<String> lost = new HashSet<>();
    for (Origin origin : scene.inference().origins(lookup.step())) {
      Column column = origin.column().column();
      if (column.type().isString() && !ColumnRoles.holdsStates(column)) {
        recorded.rows().forEach(row -> lost.add(row[origin.output()].text()));
      }
    }
    scene.laneOf(query).stream()
        .filter(at -> at <= query)
        .forEach(at -> scene.move(at).call().literals().forEach(sent -> lost.remove(sent.text())));
    return scene.after(query).stream()
        .filter(at -> isComparedWith(scene, scene.move(at), lost::contains))
        .mapToInt(Integer::intValue);
  }

  private static boolean isUngiven(Scene scene, int at, Flow flow) {
    Move lookup = scene.move(scene.sourceOf(at, flow));
    Value sent = scene.move(at).call().literals().get(flow.slot());
    return flow.source() instanceof Flow.Shown shown
        && lookup.outcome().result() instanceof Result.Rows rows
        && (rows.rows().isEmpty() || shown.identity().contains(shown.output()))
        && shown.valueIn(lookup.outcome()) == null
        && !isComparedWith(scene, lookup, sent.text()::equals);
  }

  /** The 1 of {@code LIMIT 1} is compared with nothing. */
  private static boolean isComparedWith(Scene scene, Move move, Predicate<String> value) {
    return scene.inference().literalUses(move.step()).stream()
        .filter(use -> use.role() == LiteralUse.Role.COMPARED)
        .anyMatch(use -> value.test(move.call().literals().get(use.slot()).text()));
  }
}
