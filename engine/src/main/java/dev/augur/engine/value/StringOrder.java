package dev.augur.engine.value;

/** The comparison behind a collation. */
interface StringOrder {
  int compare(String left, String right);

  String key(String text);

  /** The order for a collation whose name, after the character set, is {@code rules}. */
  static StringOrder of(CharacterSet characterSet, String rules, boolean padsSpace) {
    String plain = rules.replace("nopad_", "");
    if (plain.equals("binary") || plain.endsWith("bin")) {
      return new FoldedOrder(
          Alphabet.EXACT, padsSpace, point -> Foldings.encoded(characterSet, point));
    }
    if (characterSet.isUnicode()) {
      return switch (plain) {
        case "general_ci" -> new FoldedOrder(Alphabet.CASELESS, padsSpace, Foldings::general);
        case "unicode_ci" -> new FoldedOrder(Alphabet.UNICODE_4, padsSpace, Foldings::unicode4);
        case "unicode_520_ci" -> new FoldedOrder(Alphabet.UNICODE_4, padsSpace, Foldings::unicode5);
        case "uca1400_ai_ci" -> new FoldedOrder(Alphabet.UNICODE_9, padsSpace, Foldings::unicode14);
        case "0900_ai_ci" -> new FoldedOrder(Alphabet.UNICODE_9, padsSpace, Foldings::unicode9);
        default -> new IcuOrder(plain, padsSpace);
      };
    }
    if (characterSet.name().equals("latin1") && plain.equals("swedish_ci")) {
      return new FoldedOrder(
          Alphabet.CASELESS, padsSpace, point -> Foldings.swedish(characterSet, point));
    }
    return new FoldedOrder(
        plain.endsWith("_ci") ? Alphabet.CASELESS : Alphabet.EXACT,
        padsSpace,
        point -> {
          throw new NotModelled(
              "text beyond ASCII in the collation " + characterSet.name() + "_" + rules);
        });
  }
}
