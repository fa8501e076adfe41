package dev.augur.engine.value;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;

/** How strings of one character set compare. There is one instance for each name. */
public final class Collation {
  private static final Map<String, Collation> BY_NAME = new ConcurrentHashMap<>();

  public static final Collation BINARY = named("binary");

  private final String name;
  private final CharacterSet characterSet;
  private final boolean padsSpace;
  private final StringOrder order;

  private Collation(String name) {
    this.name = name;
    int separator = name.indexOf('_');
    characterSet = CharacterSet.named(separator < 0 ? name : name.substring(0, separator));
    padsSpace = separator >= 0 && !name.contains("_0900_") && !name.contains("_nopad_");
    order = StringOrder.of(characterSet, name.substring(separator + 1), padsSpace);
  }

  /** The collation. One that Augur does not know throws {@link NotModelled} only when it must. */
  public static Collation named(String name) {
    return BY_NAME.computeIfAbsent(canonical(name), Collation::new);
  }

  /** The name of a collation or character set, in lower case and without the alias utf8. */
  static String canonical(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.equals("utf8") || lower.startsWith("utf8_")
        ? "utf8mb3" + lower.substring(4)
        : lower;
  }

  public String name() {
    return name;
  }

  public CharacterSet characterSet() {
    return characterSet;
  }

  /** Whether this is the collation of byte strings. */
  public boolean isBinary() {
    return this == BINARY;
  }

  public boolean isCaseSensitive() {
    return !name.endsWith("_ci");
  }

  /** Whether trailing spaces are ignored. */
  boolean padsSpace() {
    return padsSpace;
  }

  public int compare(String left, String right) {
    return order.compare(left, right);
  }

  /** A hash key: two strings have equal keys exactly if they compare as equal. */
  public String key(String text) {
    return order.key(text);
  }

  /** Whether two characters match, as LIKE compares them. */
  public boolean sameCharacter(int left, int right) {
    return left == right
        || order.compare(Character.toString(left) + '.', Character.toString(right) + '.') == 0;
  }

  /** The character in the other case, if the character set has it so. */
  public int changeCase(int point, IntUnaryOperator change) {
    int changed = change.applyAsInt(point);
    return changed < 0x80
            || characterSet.restrict(Character.toString(changed)).codePointAt(0) == changed
        ? changed
        : point;
  }

  /** Removes the trailing spaces, and no other white space. */
  public static String withoutPadding(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
