package dev.augur.predictor.explain;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.predictor.result.Finding;
import java.util.Optional;

/**
 * A unit lists a post's votes and adds its own, which a unique key guards. That someone else's vote
 * is missing from the list is no sign of a check, as a count or a search by name would be.
 */
final class ListOfOthers implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Query.Block block = encounter.block();
    return Bearing.harmlessIf(
        encounter.change().before() == null
            && block != null
            && block.isPlain()
            && block.limit() == null
            && block.outputs().stream().anyMatch(ListOfOthers::showsContent)
            && encounter.subject().conditions().stream()
                .noneMatch(column -> column.type().isString() || column.type().isTemporal())
            && encounter.scene().execution().window().units().stream()
                .flatMap(unit -> unit.inferences().stream())
                .anyMatch(sentence -> sentence.startsWith(Finding.OTHER_ARGUMENTS)),
        "The row is someone else's, in a list that the unit only loads.");
  }

  private static boolean showsContent(Output output) {
    return output.expression() instanceof Expression.ColumnRef shown
        && !shown.column().equals(shown.access().table().keyColumn());
  }
}
