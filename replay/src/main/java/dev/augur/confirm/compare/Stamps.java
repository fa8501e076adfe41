package dev.augur.confirm.compare;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells readings of the clock from other times. Two quick runs may read the same second, so
 * comparing them would not.
 */
final class Stamps {
  /** A time of day with or without its date, or seconds since 1970 with or without a fraction. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?<![\\d:])(?!0000-)(?:\\d{4}-\\d\\d-\\d\\d[ T])?(?<!0000-00-00 )\\d\\d:(\\d\\d):(\\d\\d)(?:\\.\\d++)?"
              + "|(?<!\\p{Alnum})([12]\\d{9})(?:\\.\\d++|(?:\\d{3}){0,3})(?!\\p{Alnum})");

  /**
   * Time zones, and lifetimes such as "two weeks from now", differ by whole quarters of an hour.
   */
  private static final long QUARTER = 900;

  private static final long SLACK = 2;

  private Stamps() {}

  /**
   * Whether the text holds a time, not in the old text, that agrees with a clock between two
   * moments.
   */
  static boolean holdsNew(String text, String old, long from, long to) {
    Matcher time = TIME.matcher(text);
    while (time.find()) {
      long seconds =
          time.group(3) != null
              ? Long.parseLong(time.group(3))
              : 60 * Long.parseLong(time.group(1)) + Long.parseLong(time.group(2));
      // An appointment at nine is no stamp, whatever the clock says.
      boolean round = seconds % QUARTER == 0 && !time.group().matches(".*\\.0*[1-9]\\d*");
      if (!round
          && Math.floorMod(seconds - from + SLACK, QUARTER) <= to - from + 2 * SLACK
          && !old.contains(time.group())) {
        return true;
      }
    }
    return false;
  }

  static List<String> in(String text) {
    return TIME.matcher(text).results().map(MatchResult::group).toList();
  }

  static String masked(String text) {
    return TIME.matcher(text).replaceAll("<time>");
  }
}
