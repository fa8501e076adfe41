package dev.augur.engine.evaluate;

import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.stream.Stream;

/** The part of an index in which the strings that match a {@code LIKE} pattern lie. */
final class LikeRange {
  private LikeRange() {}

  /**
   * The bounds come from the ASCII letters and digits that open the pattern. The last of them that
   * can be raised makes the upper bound. Where a collation pads with spaces, a string that goes on
   * with a control character sorts before its own prefix.
   */
  static KeyRange of(Value[] prefix, SqlType type, Value pattern) {
    String text = pattern.text();
    int fixed = 0;
    while (fixed < text.length() && isPlain(text.charAt(fixed))) {
      fixed++;
    }
    if (fixed == 0) {
      return new KeyRange(KeyRanges.append(prefix, Value.NULL), false, prefix, true);
    }
    String start = text.substring(0, fixed);
    Value low =
        Stream.of("", "\t\t\t\t", "\0\0\0\0")
            .map(end -> Value.of(start + end))
            .min(type)
            .orElseThrow();
    for (int last = fixed - 1; last >= 0; last--) {
      Value high = Value.of(start.substring(0, last) + (char) (start.charAt(last) + 1));
      if (Character.isLetterOrDigit(start.charAt(last) + 1) && type.compare(low, high) < 0) {
        return new KeyRange(
            KeyRanges.append(prefix, low), true, KeyRanges.append(prefix, high), false);
      }
    }
    return new KeyRange(KeyRanges.append(prefix, low), true, prefix, true);
  }

  private static boolean isPlain(char character) {
    return character < 0x80 && Character.isLetterOrDigit(character);
  }
}
