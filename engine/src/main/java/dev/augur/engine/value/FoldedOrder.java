package dev.augur.engine.value;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/**
 * A collation that weighs each character by itself. A character beyond ASCII is folded to a string
 * that sorts, by the alphabet, where the character belongs; ASCII stands for itself.
 */
final class FoldedOrder implements StringOrder {
  private final Alphabet alphabet;
  private final boolean padsSpace;
  private final IntFunction<String> folding;
  private final Map<Integer, String> folded = new ConcurrentHashMap<>();

  FoldedOrder(Alphabet alphabet, boolean padsSpace, IntFunction<String> folding) {
    this.alphabet = alphabet;
    this.padsSpace = padsSpace;
    this.folding = folding;
  }

  @Override
  public int compare(String left, String right) {
    return compare(left, right, false);
  }

  private int compare(String left, String right, boolean areKeys) {
    int length = Math.max(left.length(), right.length());
    int shared = Math.min(left.length(), right.length());
    for (int at = 0; at < length; at++) {
      char one = at < left.length() ? left.charAt(at) : ' ';
      char other = at < right.length() ? right.charAt(at) : ' ';
      if (one == other && (at < shared || padsSpace)) {
        continue;
      }
      if (!areKeys && !(isPlain(one) && isPlain(other))) {
        return compare(key(left), key(right), true);
      }
      int order =
          at < shared || padsSpace
              ? alphabet.rank(one) - alphabet.rank(other)
              : left.length() - right.length();
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private boolean isPlain(char character) {
    return character < 0x80 && alphabet.rank(character) != Alphabet.IGNORED;
  }

  private char lower(char character) {
    return alphabet != Alphabet.EXACT && character >= 'A' && character <= 'Z'
        ? (char) (character + 32)
        : character;
  }

  @Override
  public String key(String text) {
    int at = 0;
    while (at < text.length()
        && isPlain(text.charAt(at))
        && lower(text.charAt(at)) == text.charAt(at)) {
      at++;
    }
    String key = at == text.length() ? text : fold(text, at);
    return padsSpace ? Collation.withoutPadding(key) : key;
  }

  private String fold(String text, int from) {
    StringBuilder key = new StringBuilder(text.length()).append(text, 0, from);
    int at = from;
    while (at < text.length()) {
      int point = text.codePointAt(at);
      at += Character.charCount(point);
      if (point >= 0x80) {
        key.append(folded.computeIfAbsent(point, folding::apply));
      } else if (isPlain((char) point)) {
        key.append(lower((char) point));
      }
    }
    return key.toString();
  }
}
