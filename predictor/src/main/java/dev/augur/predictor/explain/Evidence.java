package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.explore.SerialEndings;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What is known about the application, and what the violations of a window share. For one thread.
 */
final class Evidence {
  final Inference inference;
  final Precedents precedents;
  final SerialRuns runs;
  final SerialEndings endings;
  final Dependencies.Sightings sightings = new Dependencies.Sightings();
  private final ClientValues clientValues;
  private final Map<Member, ValueFlow> flows = new HashMap<>();
  private final Map<Member, List<List<Flow>>> believed = new HashMap<>();

  private final Map<List<Object>, List<Step>> guards = new HashMap<>();
  private final Map<Unit, Map<Integer, List<Step>>> laterWrites = new HashMap<>();

  private record Member(List<Unit> window, Unit unit) {}

  Evidence(Inference inference, Precedents precedents, ClientValues clientValues, SerialRuns runs) {
    this.runs = runs;
    this.inference = inference;
    this.precedents = precedents;
    this.clientValues = clientValues;
    endings = new SerialEndings(inference, Deadline.never());
  }

  List<Step> guardsOn(Table table, Column column, Window window) {
    return guards.computeIfAbsent(
        List.of(table, column, window.units()),
        unused -> ColumnRoles.guardsOn(table, column, window.units()));
  }

  List<Step> writesAfter(Unit unit, int position) {
    return laterWrites
        .computeIfAbsent(unit, unused -> new HashMap<>())
        .computeIfAbsent(position, unused -> findWritesAfter(unit, position));
  }

  private List<Step> findWritesAfter(Unit unit, int position) {
    List<Step> steps = unit.steps();
    int from = position + 1;
    if (precedents.rollsBackAfter(unit, position)) {
      while (from > 0 && steps.get(from - 1).leavesOpen()) {
        from--;
      }
    }
    return steps.subList(from, steps.size()).stream().filter(Step::writes).toList();
  }

  /** The flows by which the search recomputes the unit's statements. */
  ValueFlow flowOf(Window window, Unit unit) {
    return flows.computeIfAbsent(
        new Member(window.units(), unit),
        unused ->
            inference
                .valueFlow(unit)
                .beside(window.units().stream().map(inference::valueFlow).toList()));
  }

  /** For each of the unit's steps, those of them that its request does not contradict. */
  List<List<Flow>> believedFlowsOf(Window window, Unit unit) {
    return believed.computeIfAbsent(
        new Member(window.units(), unit),
        unused ->
            IntStream.range(0, unit.steps().size())
                .mapToObj(
                    at ->
                        flowOf(window, unit).into(at).stream()
                            .filter(
                                flow ->
                                    !clientValues.gave(unit, unit.steps().get(at), flow, inference))
                            .toList())
                .toList());
  }
}
