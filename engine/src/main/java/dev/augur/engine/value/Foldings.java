package dev.augur.engine.value;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.util.VersionInfo;
import java.text.Normalizer;

/** Where characters beyond ASCII sort in each {@link FoldedOrder}. */
final class Foldings {
  private static final int SOFT_HYPHEN = 0xad;
  private static final int TATWEEL = 0x640;

  private Foldings() {}

  /** A string that sorts after ASCII, by the weight, which has 32 bits. */
  static String beyondAscii(long weight) {
    return new String(
        new char[] {
          (char) (0x80 + (weight >> 22)),
          (char) (0x80 + ((weight >> 11) & 0x7ff)),
          (char) (0x80 + (weight & 0x7ff))
        });
  }

  /** The {@code _bin} collations go by the character's code in its own set. */
  static String encoded(CharacterSet characterSet, int point) {
    boolean latin = characterSet.name().equals("latin1");
    return beyondAscii(latin ? characterSet.encode(Character.toString(point))[0] & 0xff : point);
  }

  /** {@code _general_ci} takes a letter without its accents and in upper case. */
  static String general(int point) {
    if (!Character.isBmpCodePoint(point)) {
      return beyondAscii(0xfffd);
    }
    if (isNewerThan(3, 0, point)) {
      return beyondAscii(point);
    }
    boolean european = point < 0x530 || (point >= 0x1e00 && point < 0x2000);
    // The short I of Cyrillic is a letter of its own.
    boolean keepsAccent = !european || !Character.isLetter(point) || point == 'Й' || point == 'й';
    int base = point == 'ß' ? 's' : keepsAccent ? point : withoutAccents(point);
    int upper = Character.toUpperCase(base);
    upper = isNewerThan(3, 0, upper) ? base : upper;
    return upper < 0x80 ? Character.toString(Character.toLowerCase(upper)) : beyondAscii(upper);
  }

  private static boolean isNewerThan(int major, int minor, int point) {
    return point > 0x17f
        && UCharacter.getAge(point).compareTo(VersionInfo.getInstance(major, minor)) > 0;
  }

  private static int withoutAccents(int point) {
    return Normalizer.normalize(Character.toString(point), Normalizer.Form.NFD).charAt(0);
  }

  /** {@code latin1_swedish_ci} puts the Swedish letters on the three symbols that follow Z. */
  static String swedish(CharacterSet latin1, int point) {
    boolean accented = point >= 0xc0 && point < 0xff;
    int upper = accented ? Character.toUpperCase(point) : point;
    int base =
        switch (upper) {
          case 'Å' -> '[';
          case 'Ä', 'Æ' -> '\\';
          case 'Ö' -> ']';
          case 'Ü' -> 'Y';
          case 'Ð' -> 'D';
          default -> accented ? withoutAccents(upper) : upper;
        };
    return base < 0x80 ? Character.toString(Character.toLowerCase(base)) : encoded(latin1, base);
  }

  /**
   * {@code _unicode_ci} takes all characters outside the basic plane as one. Its Unicode 4 weights
   * keep some letters apart that later ones take for accented.
   */
  static String unicode4(int point) {
    int distinct = "æđðħłø".indexOf(Character.toLowerCase(withoutAccents(point)));
    if (distinct >= 0) {
      return "addhlo".charAt(distinct) + beyondAscii(distinct);
    }
    if (point == 'Ŀ' || point == 'ŀ') {
      return "l" + PrimaryWeights.fold('·');
    }
    return Character.isBmpCodePoint(point) ? older(4, 0, point) : unweighted(0x10000);
  }

  static String unicode5(int point) {
    return older(5, 2, point);
  }

  /** Up to Unicode 5.2, most Cyrillic letters with an accent were letters of their own. */
  private static String older(int major, int minor, int point) {
    if (isNewerThan(major, minor, point) || point == SOFT_HYPHEN || point == TATWEEL) {
      return unweighted(point);
    }
    int lower = Character.toLowerCase(point);
    boolean ownLetter =
        lower >= 0x450
            && lower < 0x500
            && withoutAccents(lower) != lower
            && "ѐёѝӂӣӯ".indexOf(lower) < 0;
    int after = lower == 'ѓ' ? 'ђ' : lower == 'ќ' ? 'ћ' : point;
    return unicode14(after) + (ownLetter ? unweighted(lower) : "");
  }

  static String unicode9(int point) {
    return isNewerThan(9, 0, point) ? unweighted(point) : PrimaryWeights.fold(point);
  }

  /** Only MySQL's 0900 collations take a Hangul syllable apart. */
  static String unicode14(int point) {
    return point >= 0xac00 && point <= 0xd7a3 ? unweighted(point) : PrimaryWeights.fold(point);
  }

  /** A character that has no weight sorts after all others, by its code. */
  private static String unweighted(int point) {
    return "z" + beyondAscii(0xfe000000L + point);
  }
}
