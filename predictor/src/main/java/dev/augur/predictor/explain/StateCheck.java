package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import java.util.List;
import java.util.Optional;

/** The unit reads a status, a flag or a mark such as {@code used_at}, and then writes. */
final class StateCheck implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    List<Column> states = encounter.states();
    List<Column> named = states.stream().filter(ColumnRoles::holdsStates).toList();
    return states.isEmpty()
        ? Optional.empty()
        : Bearing.of(
            Bearing.Use.CHECKED,
            "The unit reads the state of a row, and acts on it after it has changed.",
            named.isEmpty() ? states : named);
  }
}
