package dev.augur.cli.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Replaces known secrets in any text by {@code <secret-1>} and so on. Equal secrets get equal
 * masks, so that a reader still sees which value went where.
 *
 * <p>A secret such as {@code test} or {@code password} is masked only where it is a whole value:
 * masking the word would garble names and sentences, and give it away.
 */
final class Masks {
  /** From here on a secret is recognised inside a word, and by its start alone. */
  private static final int DISTINCTIVE = 16;

  private static final int START = 4;
  private static final int LONGEST_FRAGMENT = 200;
  private static final Pattern PLAIN_WORD =
      Pattern.compile("(?s)[A-Z]?[a-z_]{1,14}|[A-Z_]{1,15}|.{1,3}");
  private static final Pattern CUT = Pattern.compile("…|\\.\\.\\.");
  private static final Pattern SHORT_VALUE =
      Pattern.compile("(?<=(['\"]))[^'\"\\\\]{1,15}+(?=\\\\?\\1)|(?<==)\\w{1,15}+\\b");

  /** Each way in which a secret may be written, and the secret. */
  private final Map<String, String> secrets = new HashMap<>();

  private final TreeMap<String, String> findable = new TreeMap<>();
  private final BitSet starts = new BitSet();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<String, String> done = new HashMap<>();

  Masks(Collection<NamedValue> found) {
    for (NamedValue value : found) {
      for (String spelling : spellings(value)) {
        secrets.putIfAbsent(spelling, value.text());
        if (!PLAIN_WORD.matcher(spelling).matches()) {
          findable.putIfAbsent(spelling, value.text());
          starts.set(startHash(spelling, 0));
        }
      }
    }
  }

  private static List<String> spellings(NamedValue value) {
    String text = value.text();
    byte[] bytes = text.getBytes(value.isBinary() ? ISO_8859_1 : UTF_8);
    String literal = Quoting.string(text);
    String escaped = literal.substring(1, literal.length() - 1);
    String backslashed = escaped.replace("''", "\\'");
    List<String> spellings =
        new ArrayList<>(
            List.of(
                text,
                new String(bytes, UTF_8),
                text.replace("'", "''"),
                escaped,
                backslashed,
                backslashed.replace("\"", "\\\""),
                text.replace("/", "\\/")));
    if (bytes.length >= START) {
      String hex = HexFormat.of().formatHex(bytes);
      spellings.addAll(List.of(hex, hex.toUpperCase(Locale.ROOT)));
    }
    return spellings;
  }

  /** The mask of a whole value, or null if it is no secret. */
  @Nullable String ofValue(String value) {
    String secret = secrets.get(value);
    return secret == null ? null : mask(secret);
  }

  String in(String text) {
    String masked = done.computeIfAbsent(text, unused -> shortValues(fragments(whole(text))));
    return masked.equals(text) ? text : masked;
  }

  private String whole(String text) {
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (int at = 0; at + START <= text.length(); at++) {
      Found found = starts.get(startHash(text, at)) ? longestAt(text, at) : null;
      if (found != null) {
        masked.append(text, copied, at).append(mask(found.secret()));
        copied = at + found.length();
        at = copied - 1;
      }
    }
    return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
  }

  private record Found(String secret, int length) {}

  /** A whole secret before the start of one, which a sentence or the server has cut short. */
  private @Nullable Found longestAt(String text, int at) {
    Found whole = null;
    Found cut = null;
    String ahead = text.substring(at, Math.min(text.length(), at + DISTINCTIVE));
    for (int length = START; length <= ahead.length(); length++) {
      String start = ahead.substring(0, length);
      String next = findable.ceilingKey(start);
      if (next == null || !next.startsWith(start)) {
        return whole == null ? cut : whole;
      }
      String secret = Objects.requireNonNull(findable.get(next));
      if (next.length() == length && standsAlone(text, at, at + length)) {
        whole = new Found(secret, length);
      } else if (length > START
          && (text.startsWith("…", at + length) || text.startsWith("...", at + length))) {
        cut = new Found(secret, length);
      }
    }
    if (ahead.length() == DISTINCTIVE) {
      for (var entry : findable.subMap(ahead, ahead + Character.MAX_VALUE).entrySet()) {
        int length = common(text, at, entry.getKey());
        boolean isWhole = length == entry.getKey().length();
        if (isWhole && (whole == null || length > whole.length())) {
          whole = new Found(entry.getValue(), length);
        } else if (!isWhole
            && endsValue(text, at + length)
            && (cut == null || length > cut.length())) {
          cut = new Found(entry.getValue(), length);
        }
      }
    }
    return whole == null || (cut != null && cut.length() > whole.length()) ? cut : whole;
  }

  /** What follows an ellipsis, if it comes from the middle or the end of a secret. */
  private String fragments(String text) {
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (Matcher cut = CUT.matcher(text); cut.find(); ) {
      int end = cut.end();
      while (end - cut.end() < LONGEST_FRAGMENT && !endsValue(text, end)) {
        end++;
      }
      String fragment = text.substring(cut.end(), end);
      if (fragment.length() > START && !fragment.startsWith(" ")) {
        for (var entry : findable.entrySet()) {
          if (entry.getKey().contains(fragment)) {
            masked.append(text, copied, cut.end()).append(mask(entry.getValue()));
            copied = end;
            break;
          }
        }
      }
    }
    return masked.append(text, copied, text.length()).toString();
  }

  private String shortValues(String text) {
    return SHORT_VALUE
        .matcher(text)
        .replaceAll(
            word ->
                Matcher.quoteReplacement(
                    Objects.requireNonNullElse(ofValue(word.group()), word.group())));
  }

  private String mask(String secret) {
    return "<secret-" + numbers.computeIfAbsent(secret, unused -> numbers.size() + 1) + ">";
  }

  private static int startHash(String text, int at) {
    int hash = 0;
    for (int index = at; index < at + START; index++) {
      hash = hash * 31 + text.charAt(index);
    }
    return hash & 0xfffff;
  }

  private static int common(String text, int at, String secret) {
    int length = 0;
    while (length < secret.length()
        && at + length < text.length()
        && text.charAt(at + length) == secret.charAt(length)) {
      length++;
    }
    return length;
  }

  private static boolean standsAlone(String text, int start, int end) {
    boolean opens =
        start == 0
            || !Character.isLetterOrDigit(text.charAt(start - 1))
            || text.startsWith("0x", start - 2);
    return opens && (end == text.length() || !Character.isLetterOrDigit(text.charAt(end)));
  }

  private static boolean endsValue(String text, int at) {
    return at == text.length() || "'…".indexOf(text.charAt(at)) >= 0 || text.startsWith("...", at);
  }
}
