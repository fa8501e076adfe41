package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Query;
import dev.augur.predictor.conflict.KindOfRow;
import java.util.List;
import java.util.Optional;

/** The row is one of many that the unit loads, and nothing shows that it looks for that one. */
final class Browsing implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return Bearing.harmlessIf(
        isPage(encounter)
            || loadsAllNames(encounter)
            || (encounter.isListing() && !writesAlike(encounter)),
        "The row is only one of a list that the unit loads.");
  }

  /** A page of a sorted list cannot show that a row is absent. */
  private static boolean isPage(Encounter encounter) {
    Query.Block block = encounter.block();
    return encounter.change().before() == null
        && block != null
        && block.limit() instanceof Expression.Literal limit
        && encounter.reader().call().literals().get(limit.slot()).toLong() > 1
        && !block.orderBy().isEmpty()
        && requireNonNull(encounter.subject().access()).lockMode() == LockMode.NONE;
  }

  /** In a table of names and values, a query that gives no name fills a cache. */
  private static boolean loadsAllNames(Encounter encounter) {
    List<Integer> names = KindOfRow.columnsOf(encounter.change().table());
    return !names.isEmpty()
        && encounter.subject().conditions().stream()
            .noneMatch(column -> names.contains(column.position()));
  }

  private static boolean writesAlike(Encounter encounter) {
    return encounter.scene().recordedWritesAfter(encounter.at()).stream()
        .flatMap(step -> step.outcome().writes().stream())
        .anyMatch(encounter.subject()::isOfSameKind);
  }
}
