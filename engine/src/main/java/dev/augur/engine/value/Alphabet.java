package dev.augur.engine.value;

import java.util.function.IntUnaryOperator;

/** How a family of collations orders ASCII, which most text is, so that it needs no ICU. */
enum Alphabet {
  EXACT(character -> character),
  CASELESS(Character::toUpperCase),
  UNICODE_4(listed("`^_-,;:!?.'\"()[]{}@*/\\&#%+<=>|~$")),
  UNICODE_9(listed(Alphabet.ROOT_SYMBOLS));

  /** The rank of a character that comparisons skip. */
  static final int IGNORED = -1;

  private static final String ROOT_SYMBOLS = "_-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";

  @SuppressWarnings("ImmutableEnumChecker")
  private final byte[] ranks = new byte[0x80];

  Alphabet(IntUnaryOperator rank) {
    for (int character = 0; character < ranks.length; character++) {
      ranks[character] = (byte) rank.applyAsInt(character);
    }
  }

  private static IntUnaryOperator listed(String symbols) {
    String order = "\t\n\013\f\r " + symbols + "0123456789abcdefghijklmnopqrstuvwxyz";
    return character -> order.indexOf(Character.toLowerCase(character));
  }

  /** The place of a character. Those beyond ASCII follow it, in the order of their codes. */
  int rank(char character) {
    return character < 0x80 ? ranks[character] : character;
  }
}
