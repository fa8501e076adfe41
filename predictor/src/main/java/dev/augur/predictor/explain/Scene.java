package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.explore.Aftermath;
import dev.augur.predictor.explore.SerialEndings;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One violation, with what the rules ask about it. Moves are named by their indexes. */
final class Scene {
  private final Execution execution;
  private final Inference inference;
  private final Precedents precedents;
  private final ClientValues clientValues;
  private final SerialEndings endings;
  private final List<Outcome[]> serial;
  private final List<Dependency> edges;
  private final int[] positions;
  private final Map<Integer, List<Integer>> own = new TreeMap<>();
  private final Map<Integer, ValueFlow> flows = new HashMap<>();
  private @Nullable Aftermath aftermath;

  Scene(
      Execution execution,
      Inference inference,
      Precedents precedents,
      ClientValues clientValues,
      SerialRuns runs,
      SerialEndings endings) {
    this.execution = execution;
    this.inference = inference;
    this.precedents = precedents;
    this.clientValues = clientValues;
    this.endings = endings;
    serial = SerialReads.of(execution, runs);
    edges = Dependencies.of(execution, serial);
    positions = new int[execution.moves().size()];
    for (int at = 0; at < positions.length; at++) {
      List<Integer> earlier = own.computeIfAbsent(move(at).unit(), unused -> new ArrayList<>());
      List<Step> steps = unitOf(at).steps();
      positions[at] =
          steps.get(earlier.size()).equals(move(at).step())
              ? earlier.size()
              : steps.indexOf(move(at).step());
      earlier.add(at);
    }
  }

  Execution execution() {
    return execution;
  }

  Inference inference() {
    return inference;
  }

  Precedents precedents() {
    return precedents;
  }

  List<Dependency> edges() {
    return edges;
  }

  Move move(int at) {
    return execution.moves().get(at);
  }

  Unit unitOf(int move) {
    return execution.window().units().get(move(move).unit());
  }

  /** The move's place among its unit's recorded steps. */
  int position(int move) {
    return positions[move];
  }

  /** The moves of each unit. */
  Collection<List<Integer>> lanes() {
    return own.values();
  }

  /** All moves of this one's unit. */
  List<Integer> laneOf(int move) {
    return requireNonNull(own.get(move(move).unit()));
  }

  /** The moves that its unit makes after this one. */
  List<Integer> after(int move) {
    List<Integer> lane = laneOf(move);
    return lane.subList(Collections.binarySearch(lane, move) + 1, lane.size());
  }

  /** The writes that the unit sent after this statement when it was recorded. */
  List<Step> recordedWritesAfter(int move) {
    List<Step> steps = unitOf(move).steps();
    return steps.subList(position(move) + 1, steps.size()).stream().filter(Step::writes).toList();
  }

  /** What the move's statement is told in serial orders. */
  List<Outcome> serialOutcomes(int move) {
    return serial.stream().map(run -> run[move]).toList();
  }

  /** The flows within the move's unit. */
  ValueFlow flowOf(int move) {
    return flows.computeIfAbsent(
        move(move).unit(),
        unused ->
            inference
                .valueFlow(unitOf(move))
                .beside(execution.window().units().stream().map(inference::valueFlow).toList()));
  }

  /** The flows into a move. One that follows a skipped statement has none. */
  List<Flow> flowsInto(int move) {
    List<Flow> inferred =
        Collections.binarySearch(laneOf(move), move) == position(move)
            ? flowOf(move).into(position(move))
            : List.of();
    return inferred.isEmpty()
        ? inferred
        : inferred.stream()
            .filter(flow -> !clientValues.gave(unitOf(move), move(move).step(), flow, inference))
            .toList();
  }

  /** The move whose response one of {@link #flowsInto} comes from. */
  int sourceOf(int move, Flow flow) {
    return laneOf(move).get(flow.step());
  }

  /** Whether no write ignores its flows, as those of the solver and of a literal search do. */
  boolean followsFlows() {
    return IntStream.range(0, positions.length)
        .filter(at -> move(at).step().writes() && !flowsInto(at).isEmpty())
        .allMatch(
            at ->
                flowOf(at)
                    .recompute(
                        position(at),
                        move(at).step().call(),
                        earlier -> move(laneOf(at).get(earlier)).outcome())
                    .literals()
                    .equals(move(at).call().literals()));
  }

  boolean isKeyCounter(Change change) {
    return inference.isKeyCounter(change.table().name());
  }

  Aftermath aftermath() {
    if (aftermath == null) {
      aftermath = endings.aftermathOf(execution);
    }
    return aftermath;
  }
}
