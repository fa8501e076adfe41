package dev.augur.predictor.explain;

import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.FreshValues;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The unit reads a serialized array, a JSON document or a text that it adds to, and replaces it. It
 * built the new text from the old, so what the other unit added meanwhile is gone.
 */
final class RebuiltCollection implements BearingRule {
  /** PHP's serialization, JSON and YAML. */
  private static final Pattern STRUCTURE = Pattern.compile("[aO]:\\d+:|[\\[{]|---\\s");

  /** People retype these, and "Ann" becoming "Anna" adds nothing to a list. */
  private static final Pattern LABEL =
      Pattern.compile("(?i)(name|title|subject|label|slug|summary|caption|address|city)$");

  private static final Pattern SEPARATOR = Pattern.compile("[,;|\\n]");

  private static final Pattern WORD = Pattern.compile("[\\w-]+");

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return Rewrite.allOf(encounter).stream()
        .filter(rewrite -> STRUCTURE.matcher(rewrite.own()).lookingAt() || keepsOld(rewrite))
        .filter(
            rewrite ->
                !rewrite.own().equals(rewrite.theirs()) || addsToken(rewrite.old(), rewrite.own()))
        .findFirst()
        .flatMap(
            rewrite ->
                Bearing.of(
                    Bearing.Use.REBUILT,
                    "A collection is built from a stale copy, and stored over the newer one.",
                    List.of(rewrite.column())));
  }

  private static boolean keepsOld(Rewrite rewrite) {
    String old = rewrite.old();
    String own = rewrite.own();
    if (old.isEmpty() || !(own.startsWith(old) || own.endsWith(old))) {
      return false;
    }
    return !ColumnRoles.holdsStates(rewrite.column())
        && (!LABEL.matcher(rewrite.column().name()).find() || SEPARATOR.matcher(own).find());
  }

  /** A copy of the unit sends the same text, where the application would make another token. */
  private static boolean addsToken(String old, String own) {
    return WORD.matcher(own)
        .results()
        .anyMatch(
            word -> FreshValues.looksRandom(Value.of(word.group())) && !old.contains(word.group()));
  }
}
