package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.predictor.explore.Aftermath;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.LateGuard;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One violation, with what the rules ask about it. Moves are named by their indexes. */
final class Scene {
  private final Execution execution;
  private final Evidence evidence;
  private final List<Outcome[]> serial;
  private final List<Dependency> edges;
  private final int[] positions;
  private final Map<Integer, List<Integer>> own = new TreeMap<>();
  private final List<List<Flow>> flows = new ArrayList<>();
  private @Nullable Aftermath aftermath;
  private @Nullable Boolean followsFlows;

  Scene(Execution execution, Evidence evidence) {
    this.execution = execution;
    this.evidence = evidence;
    serial = SerialReads.of(execution, evidence.runs);
    edges = Dependencies.of(execution, serial, evidence.sightings);
    positions = new int[execution.moves().size()];
    for (int at = 0; at < positions.length; at++) {
      List<Integer> earlier = own.computeIfAbsent(move(at).unit(), unused -> new ArrayList<>());
      List<Step> steps = unitOf(at).steps();
      positions[at] =
          steps.get(earlier.size()).equals(move(at).step())
              ? earlier.size()
              : steps.indexOf(move(at).step());
      flows.add(
          positions[at] == earlier.size()
              ? evidence.believedFlowsOf(execution.window(), unitOf(at)).get(positions[at])
              : List.of());
      earlier.add(at);
    }
  }

  Execution execution() {
    return execution;
  }

  Inference inference() {
    return evidence.inference;
  }

  Precedents precedents() {
    return evidence.precedents;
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

  /**
   * The writes that the unit sent after this statement when it was recorded, and those that it
   * committed on the strength of it.
   */
  List<Step> recordedWritesAfter(int move) {
    return evidence.writesAfter(unitOf(move), position(move));
  }

  /** Whether this write misses or fails, after its unit has committed more than bookkeeping. */
  boolean guardsTooLate(int move) {
    return move(move).outcome().writes().isEmpty()
        && LateGuard.workBefore(unitOf(move).steps(), position(move)).stream()
            .anyMatch(
                work ->
                    laneOf(move).stream()
                        .map(this::move)
                        .anyMatch(sent -> sent.step().equals(work) && Bookkeeping.doesMore(sent)));
  }

  /** Whether the recording shows that the answer to this query can make the code roll back. */
  boolean decidesCommit(int move) {
    return precedents().rollsBackAfter(unitOf(move), position(move));
  }

  /** What the move's statement is told in serial orders. */
  List<Outcome> serialOutcomes(int move) {
    return serial.stream().map(run -> run[move]).toList();
  }

  /** The flows into a move. One that follows a skipped statement has none. */
  List<Flow> flowsInto(int move) {
    return flows.get(move);
  }

  /** The move whose response one of {@link #flowsInto} comes from. */
  int sourceOf(int move, Flow flow) {
    return laneOf(move).get(flow.step());
  }

  /** Whether no write ignores its flows, as those of the solver and of a literal search do. */
  boolean followsFlows() {
    if (followsFlows == null) {
      followsFlows = sendsWhatFlows();
    }
    return followsFlows;
  }

  private boolean sendsWhatFlows() {
    return IntStream.range(0, positions.length)
        .filter(at -> move(at).step().writes() && !flowsInto(at).isEmpty())
        .allMatch(
            at ->
                evidence
                    .flowOf(execution.window(), unitOf(at))
                    .recompute(
                        position(at),
                        move(at).step().call(),
                        earlier -> move(laneOf(at).get(earlier)).outcome())
                    .literals()
                    .equals(move(at).call().literals()));
  }

  /** The writes to one row, by any unit of the window, that test the column. */
  List<Step> guardsOn(Table table, Column column) {
    return evidence.guardsOn(table, column, execution.window());
  }

  boolean isKeyCounter(Change change) {
    return evidence.inference.isKeyCounter(change.table().name());
  }

  Aftermath aftermath() {
    if (aftermath == null) {
      aftermath = evidence.endings.aftermathOf(execution);
    }
    return aftermath;
  }
}
