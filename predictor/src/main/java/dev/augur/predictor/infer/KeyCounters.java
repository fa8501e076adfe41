package dev.augur.predictor.infer;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables that are there to count, and from which some unit draws a new row's key. */
final class KeyCounters {
  /** Units that send the same inserts draw their keys alike. */
  private static final int MOST_ALIKE = 1000;

  private KeyCounters() {}

  static Set<TableName> of(List<Unit> units, Inference inference) {
    Set<TableName> counters = new HashSet<>();
    Map<List<Shape>, Integer> seen = new HashMap<>();
    for (Unit unit : units) {
      if (seen.merge(insertsOf(unit), 1, Integer::sum) <= MOST_ALIKE
          && unit.steps().stream().anyMatch(step -> advancesAnother(step, counters))) {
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

  private static List<Shape> insertsOf(Unit unit) {
    List<Shape> inserts = new ArrayList<>(2);
    for (Step step : unit.steps()) {
      if (step.command() instanceof Command.Insert) {
        inserts.add(step.bound().shape());
      }
    }
    return inserts;
  }

  private static boolean advancesAnother(Step step, Set<TableName> known) {
    return Advance.allOf(step.outcome()).stream()
        .anyMatch(advance -> advance.dedicated() && !known.contains(advance.table().name()));
  }
}
