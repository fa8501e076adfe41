package dev.augur.engine.value;

import dev.augur.trace.text.Reals;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Reads and spells numbers as the server does. */
public final class Numbers {
  private static final BigDecimal LONG_MIN = BigDecimal.valueOf(Long.MIN_VALUE);
  private static final BigDecimal LONG_MAX = BigDecimal.valueOf(Long.MAX_VALUE);
  private static final BigDecimal LARGEST = new BigDecimal(Double.MAX_VALUE);

  /** Digits beyond these change no SQL number, and would only make arithmetic slow. */
  private static final int MAX_DIGITS = 400;

  /** Most cells of most tables hold a small number, so rows share these. */
  private static final Value[] SMALL = new Value[16_384];

  private Numbers() {}

  static Value shared(long number) {
    if (number < 0 || number >= SMALL.length) {
      return new Value.Int(number);
    }
    Value value = SMALL[(int) number];
    if (value == null) {
      value = new Value.Int(number);
      SMALL[(int) number] = value;
    }
    return value;
  }

  static Value literal(String text) {
    long unscaled = 0;
    int point = -1;
    int start = text.startsWith("-") ? 1 : 0;
    boolean quick = text.length() <= 18;
    for (int at = start; quick && at < text.length(); at++) {
      char next = text.charAt(at);
      if (isDigit(next)) {
        unscaled = unscaled * 10 + (next - '0');
      } else if (next == '.' && point < 0) {
        point = at;
      } else {
        quick = false;
      }
    }
    if (quick) {
      long signed = start == 0 ? unscaled : -unscaled;
      return point < 0
          ? shared(signed)
          : Value.of(BigDecimal.valueOf(signed, text.length() - point - 1));
    }
    BigDecimal number = leading(text);
    boolean approximate = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
    return approximate ? new Value.Real(number.doubleValue()) : Value.of(number);
  }

  static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  public static int skipDigits(String text, int from) {
    int at = from;
    while (at < text.length() && isDigit(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static int skipSign(String text, int at) {
    return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
  }

  private static int endOfMantissa(String text) {
    int start = skipSign(text, 0);
    int point = skipDigits(text, start);
    int end = text.startsWith(".", point) ? skipDigits(text, point + 1) : point;
    return point > start || end > point + 1 ? end : 0;
  }

  /** Where the number that opens the text ends, or 0 if there is none. */
  static int endOfNumber(String text) {
    int end = endOfMantissa(text);
    if (end > 0 && text.regionMatches(true, end, "e", 0, 1)) {
      int exponent = skipSign(text, end + 1);
      int last = skipDigits(text, exponent);
      return last > exponent ? last : end;
    }
    return end;
  }

  /** Whether the text is one number, with nothing but white space around it. */
  public static boolean isNumber(String padded) {
    String text = padded.strip();
    return !text.isEmpty() && endOfNumber(text) == text.length();
  }

  /** The number that opens the text, or 0. */
  static BigDecimal leading(String padded) {
    String text = padded.stripLeading();
    int mantissa = endOfMantissa(text);
    int end = endOfNumber(text);
    if (end == 0) {
      return BigDecimal.ZERO;
    }
    if (mantissa > MAX_DIGITS || end - mantissa > 4) {
      double rough = Double.parseDouble(text.substring(0, end));
      return Reals.shortest(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, rough)));
    }
    BigDecimal number = new BigDecimal(text.substring(0, end));
    return number.precision() - number.scale() > 308
        ? number.min(LARGEST).max(LARGEST.negate())
        : number;
  }

  /** The digits that open the text, up to any point or exponent. */
  public static BigDecimal leadingInteger(String padded) {
    String text = padded.stripLeading();
    return leading(text.substring(0, skipDigits(text, skipSign(text, 0))));
  }

  static long nearestLong(BigDecimal number) {
    return number.max(LONG_MIN).min(LONG_MAX).setScale(0, RoundingMode.HALF_UP).longValue();
  }

  /** Appends a number that is not negative, with zeros in front up to the width. */
  public static StringBuilder appendPadded(StringBuilder text, long number, int width) {
    String digits = Long.toString(number);
    for (int missing = width - digits.length(); missing > 0; missing--) {
      text.append('0');
    }
    return text.append(digits);
  }
}
