package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.FreshValues;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.window.Move;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The unit reads a serialized array, a JSON document or a list, and replaces it. It built the new
 * text from the old, so what the other unit added meanwhile is gone.
 */
final class RebuiltCollection implements BearingRule {
  /** PHP's serialization, JSON and YAML. */
  private static final Pattern STRUCTURE = Pattern.compile("[aO]:\\d+:|[\\[{]|---\\s");

  private static final String SEPARATORS = ",;|\n";
  private static final Pattern WORD = Pattern.compile("[\\w-]+");

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Row seen = encounter.subject().seen();
    Row theirs = encounter.change().after();
    if (encounter.edge().kind() != Edge.Kind.READ_WRITE || seen == null || theirs == null) {
      return Optional.empty();
    }
    for (Move write : encounter.laterWrites()) {
      for (Change recorded : write.step().outcome().writes()) {
        Row before = recorded.before();
        Row after = recorded.after();
        if (before == null || after == null || !encounter.subject().isOfSameRow(recorded)) {
          continue;
        }
        for (Column column : encounter.columns()) {
          String old = before.values()[column.position()].text();
          String own = after.values()[column.position()].text();
          if ((column.type().isString() || column.type().isJson())
              && !own.equals(old)
              && !ColumnRoles.updatesInPlace(write.step(), column)
              && isCollection(old, own)
              && (!own.equals(theirs.values()[column.position()].text()) || addsToken(old, own))) {
            return Bearing.of(
                Bearing.Use.REBUILT,
                "A collection is built from a stale copy, and stored over the newer one.",
                List.of(column));
          }
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isCollection(String old, String own) {
    return STRUCTURE.matcher(own).lookingAt()
        || (own.startsWith(old) && SEPARATORS.indexOf(own.charAt(old.length())) >= 0);
  }

  /** A copy of the unit sends the same text, where the application would make another token. */
  private static boolean addsToken(String old, String own) {
    return WORD.matcher(own)
        .results()
        .anyMatch(
            word -> FreshValues.looksRandom(Value.of(word.group())) && !old.contains(word.group()));
  }
}
