package dev.augur.predictor.explain;

import dev.augur.engine.store.Outcome;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.unit.Unit;
import java.util.List;

/**
 * Each unit does its part, looks whether all is done, misses the other's part and stops. In a
 * serial order the last one sees everything, and the recording shows that it then acts.
 */
final class LeftUndone {
  static final String REASON =
      "Each unit stops at a stale answer. The recording shows the same code acting on the answer"
          + " that a serial order gives.";

  private LeftUndone() {}

  static boolean by(Scene scene, List<Dependency> cycle) {
    return cycle.size() == 2
        && cycle.stream()
            .allMatch(
                edge -> edge.kind() == Edge.Kind.READ_WRITE && stopsTooSoon(scene, edge.reader()));
  }

  static String damageOf(Race race, Narration wording) {
    Dependency lead = race.cycle().get(0);
    return "Work is left undone: "
        + wording.unitOf(lead.reader())
        + " and "
        + wording.unitOf(lead.writer())
        + " each miss the other's change of "
        + Narration.subject(lead, List.of())
        + ", so both stop there, and neither takes the final step.";
  }

  private static boolean stopsTooSoon(Scene scene, int query) {
    Precedents precedents = scene.precedents();
    Unit unit = scene.unitOf(query);
    int position = scene.position(query);
    Outcome told = scene.move(query).outcome();
    return scene.serialOutcomes(query).stream()
        .anyMatch(
            serial ->
                precedents.stopsAt(unit, position, told, serial)
                    && precedents.goesOn(
                        unit,
                        position,
                        serial,
                        told,
                        rest -> rest.stream().anyMatch(Step::writes)));
  }
}
