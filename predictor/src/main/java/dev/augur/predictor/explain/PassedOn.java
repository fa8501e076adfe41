package dev.augur.predictor.explain;

import dev.augur.predictor.infer.References;
import java.util.List;
import java.util.Optional;

/**
 * The unit stores the value in another table, as a payment takes an order's total. That is right
 * for the order in which it comes first, but it fixes that order.
 */
final class PassedOn implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return encounter.copies().stream()
        .filter(copy -> copy.source() != null && encounter.columns().contains(copy.source()))
        .map(Copy::target)
        .filter(target -> target.access().table() != encounter.change().table())
        .filter(target -> !References.looksLikeKey(target.column()))
        .findFirst()
        .flatMap(target -> Bearing.of(Bearing.Use.ORDERED, Ranking.WRONG_ROWS, List.of()));
  }
}
