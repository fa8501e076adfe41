package dev.augur.predictor.conflict;

import dev.augur.engine.sql.Expression;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.LiteralUse;
import dev.augur.predictor.infer.Origin;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows value flow to find the conditions that may name other rows in another execution. */
final class LooseColumns {
  private final Conflicts conflicts;
  private final List<Step> steps;
  private final Map<Integer, List<Touch>> byPosition = new HashMap<>();
  private final Map<Touch, Long> loose = new HashMap<>();

  private LooseColumns(UnitFootprint footprint, Conflicts conflicts) {
    this.conflicts = conflicts;
    steps = footprint.unit.steps();
    footprint
        .touches()
        .forEach(
            touch ->
                byPosition.computeIfAbsent(touch.position, unused -> new ArrayList<>()).add(touch));
  }

  static Map<Touch, Long> of(UnitFootprint footprint, Conflicts conflicts) {
    LooseColumns columns = new LooseColumns(footprint, conflicts);
    ValueFlow flows = conflicts.inference().valueFlow(footprint.unit);
    for (Touch touch : footprint.touches()) {
      for (Flow flow : flows.into(touch.position)) {
        if (columns.mayChange(flow)) {
          columns.loosen(touch, flow.slot());
        }
      }
    }
    return Map.copyOf(columns.loose);
  }

  private boolean mayChange(Flow flow) {
    if (!(flow.source() instanceof Flow.Shown shown)) {
      return false;
    }
    boolean changeable = false;
    for (Touch source : byPosition.getOrDefault(flow.step(), List.of())) {
      if (!loose.containsKey(source) && showsFixedValue(source, shown.output())) {
        return false;
      }
      changeable |= loose.containsKey(source) || conflicts.mayBeChanged(source);
    }
    return changeable;
  }

  private boolean showsFixedValue(Touch source, int output) {
    for (Origin origin : conflicts.inference().origins(steps.get(source.position))) {
      if (origin.output() == output) {
        return !origin.aggregated()
            && origin.column().access() == source.pattern.access
            && source.hasOneValue(origin.column().column().position());
      }
    }
    return false;
  }

  private void loosen(Touch touch, int slot) {
    if (touch.pattern.inserts) {
      for (LiteralUse use : conflicts.inference().literalUses(touch.step)) {
        if (use.slot() == slot) {
          loose.merge(
              touch,
              use.target() == null ? -1L : 1L << use.target().column().position(),
              (some, more) -> some | more);
        }
      }
    }
    touch.pattern.pins.forEach(
        (column, pin) -> {
          if (pin.candidates().stream()
              .anyMatch(
                  value -> value instanceof Expression.Literal literal && literal.slot() == slot)) {
            // Another key means another row, of which nothing is known.
            loose.merge(
                touch, touch.pattern.namesRows ? -1L : 1L << column, (some, more) -> some | more);
          }
        });
  }
}
