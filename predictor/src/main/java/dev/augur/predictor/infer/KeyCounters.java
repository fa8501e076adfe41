package dev.augur.predictor.infer;

import dev.augur.engine.schema.TableName;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The tables that are there to count, and from which some unit draws a new row's key. */
final class KeyCounters {
  private KeyCounters() {}

  static Set<TableName> of(List<Unit> units, Inference inference) {
    Set<TableName> counters = new HashSet<>();
    for (Unit unit : units) {
      if (unit.steps().stream().anyMatch(step -> advancesAnother(step, counters))) {
        ValueFlow flows = inference.valueFlow(unit);
        for (int at = 0; at < unit.steps().size(); at++) {
          for (Flow flow : flows.into(at)) {
            Step source = unit.steps().get(flow.step());
            if (flow.source() instanceof Flow.Advanced && advancesAnother(source, counters)) {
              counters.add(source.outcome().writes().get(0).table().name());
            }
          }
        }
      }
    }
    return counters;
  }

  private static boolean advancesAnother(Step step, Set<TableName> known) {
    return Advance.allOf(step.outcome()).stream()
        .anyMatch(advance -> advance.dedicated() && !known.contains(advance.table().name()));
  }
}
