package dev.augur.engine.function;

import dev.augur.engine.value.CharacterSet;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that cut, join and change strings. Positions count characters, from 1. */
final class StringFunctions {
  private StringFunctions() {}

  /** The body of a function of strings, which sees bytes as characters if its type is binary. */
  private interface Body {
    @Nullable String apply(Arguments given, IntFunction<String> string);
  }

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "CONCAT" ->
          string(
              call.takes(1, Signature.MANY),
              call.types(),
              (given, string) -> join(given, string, 0, ""));
      case "CONCAT_WS" -> joinPresent(call.takes(2, Signature.MANY));
      case "LOWER", "LCASE" -> changeCase(call.takes(1), Character::toLowerCase);
      case "UPPER", "UCASE" -> changeCase(call.takes(1), Character::toUpperCase);
      case "LEFT" ->
          ofFirst(call.takes(2), (given, string) -> slice(string.apply(0), 0, given.integer(1)));
      case "RIGHT" ->
          ofFirst(call.takes(2), (given, string) -> right(string.apply(0), given.integer(1)));
      case "SUBSTRING", "SUBSTR", "MID" ->
          ofFirst(
              call.takes(2, 3),
              (given, string) ->
                  substring(string.apply(0), given.integer(1), given.integer(2, Long.MAX_VALUE)));
      case "SUBSTRING_INDEX" ->
          string(
              call.takes(3),
              call.types().subList(0, 2),
              (given, string) -> upToDelimiter(string.apply(0), string.apply(1), given.integer(2)));
      case "TRIM", "LTRIM", "RTRIM" ->
          string(
              call.takes(1, 2),
              call.types(),
              (given, string) ->
                  trim(call.name(), string.apply(0), given.count() == 1 ? " " : string.apply(1)));
      case "REPLACE" -> replace(call.takes(3));
      case "INSERT" ->
          string(
              call.takes(4),
              List.of(call.type(0), call.type(3)),
              (given, string) -> insert(given, string.apply(0), string.apply(3)));
      case "LPAD", "RPAD" ->
          string(
              call.takes(2, 3),
              List.of(call.type(0), call.type(call.count() == 3 ? 2 : 0)),
              (given, string) ->
                  pad(
                      given,
                      string.apply(0),
                      given.count() == 3 ? string.apply(2) : " ",
                      call.name().equals("LPAD")));
      case "REPEAT" ->
          ofFirst(call.takes(2), (given, string) -> repeat(string.apply(0), given.integer(1)));
      case "SPACE" ->
          string(call.takes(1), List.of(), (given, string) -> repeat(" ", given.integer(0)));
      case "REVERSE" ->
          ofFirst(
              call.takes(1),
              (given, string) -> new StringBuilder(string.apply(0)).reverse().toString());
      case "QUOTE" -> {
        SqlType type = call.takes(1).textOf(0, 1);
        if (type.isBinaryString()) {
          throw new NotModelled("QUOTE of a binary string");
        }
        yield call.acceptingNull(
            type,
            given ->
                Arguments.ofUnits(given.isNull(0) ? "NULL" : quote(given.units(0, type)), type));
      }
      default -> null;
    };
  }

  private static ScalarFunction string(Signature call, List<SqlType> sources, Body body) {
    SqlType type = CommonType.text(sources, call.dialect());
    return call.returning(
        type,
        given -> {
          String units = body.apply(given, index -> given.units(index, type));
          return units == null ? Value.NULL : Arguments.ofUnits(units, type);
        });
  }

  private static ScalarFunction ofFirst(Signature call, Body body) {
    return string(call, List.of(call.type(0)), body);
  }

  private static String join(
      Arguments given, IntFunction<String> string, int first, String separator) {
    StringJoiner joined = new StringJoiner(separator);
    for (int index = first; index < given.count(); index++) {
      if (!given.isNull(index)) {
        StringLimit.checked(joined.add(string.apply(index)).length());
      }
    }
    return joined.toString();
  }

  private static ScalarFunction joinPresent(Signature call) {
    SqlType type = call.textOf(0, call.count());
    return call.acceptingNull(
        type,
        given ->
            given.isNull(0)
                ? Value.NULL
                : Arguments.ofUnits(
                    join(given, index -> given.units(index, type), 1, given.units(0, type)), type));
  }

  private static ScalarFunction changeCase(Signature call, IntUnaryOperator change) {
    SqlType type = call.textOf(0, 1);
    return ofFirst(
        call,
        (given, string) -> {
          String text = string.apply(0);
          if (type.collation().isBinary()) {
            return text;
          }
          StringBuilder changed = new StringBuilder(text.length());
          for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            changed.appendCodePoint(type.collation().changeCase(text.codePointAt(at), change));
          }
          return changed.toString();
        });
  }

  static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Up to {@code count} characters after the first {@code skipped}. */
  static String slice(String text, long skipped, long count) {
    int length = length(text);
    if (skipped < 0 || skipped >= length || count <= 0) {
      return "";
    }
    int start = text.offsetByCodePoints(0, (int) skipped);
    return text.substring(
        start, text.offsetByCodePoints(start, (int) Math.min(count, length - skipped)));
  }

  private static String right(String text, long count) {
    return count <= 0 ? "" : slice(text, Math.max(0, length(text) - count), count);
  }

  private static String substring(String text, long position, long count) {
    return slice(text, position < 0 ? length(text) + position : position - 1, count);
  }

  private static String upToDelimiter(String text, String delimiter, long count) {
    if (delimiter.isEmpty() || count == 0) {
      return "";
    }
    List<Integer> places = new ArrayList<>();
    for (int at = text.indexOf(delimiter);
        at >= 0;
        at = text.indexOf(delimiter, at + delimiter.length())) {
      places.add(at);
    }
    if (count > places.size() || count < -places.size()) {
      return text;
    }
    return count > 0
        ? text.substring(0, places.get((int) count - 1))
        : text.substring(places.get(places.size() + (int) count) + delimiter.length());
  }

  private static String trim(String function, String text, String removed) {
    int start = 0;
    int end = text.length();
    while (!removed.isEmpty() && !function.equals("RTRIM") && text.startsWith(removed, start)) {
      start += removed.length();
    }
    while (!removed.isEmpty()
        && !function.equals("LTRIM")
        && end - start >= removed.length()
        && text.startsWith(removed, end - removed.length())) {
      end -= removed.length();
    }
    return text.substring(start, end);
  }

  private static ScalarFunction replace(Signature call) {
    ScalarFunction present =
        string(
            call,
            call.types(),
            (given, string) -> replace(string.apply(0), string.apply(1), string.apply(2)));
    return new Scalar(
        present.type(),
        values -> {
          // MariaDB may not look at the replacement until it finds a match.
          if (call.dialect().isMariaDb()
              && values[2].isNull()
              && !values[0].isNull()
              && !values[1].isNull()
              && (values[1].text().isEmpty() || !values[0].text().contains(values[1].text()))) {
            throw new NotModelled("REPLACE by NULL of something that does not occur");
          }
          return present.apply(values);
        });
  }

  private static String replace(String text, String from, String to) {
    if (from.isEmpty()) {
      return text;
    }
    long matches = ((long) text.length() - text.replace(from, "").length()) / from.length();
    StringLimit.checked(text.length() + matches * (to.length() - from.length()));
    return text.replace(from, to);
  }

  private static String insert(Arguments given, String text, String inserted) {
    long position = given.integer(1);
    long count = given.integer(2);
    if (position == length(text) + 1L && !CharacterSet.isAscii(text)) {
      throw new NotModelled("INSERT at the end of text beyond ASCII");
    }
    if (position < 1 || position > length(text)) {
      return text;
    }
    return slice(text, 0, position - 1)
        + inserted
        + (count < 0
            ? ""
            : slice(text, position - 1 + Math.min(count, text.length()), Long.MAX_VALUE));
  }

  private static @Nullable String pad(Arguments given, String text, String padding, boolean left) {
    long wanted = given.integer(1);
    if (wanted <= length(text)) {
      return wanted < 0 ? null : slice(text, 0, wanted);
    }
    if (padding.isEmpty()) {
      return given.dialect().isMariaDb() ? null : given.dialect().isRecentMySql() ? text : "";
    }
    long missing = StringLimit.checked(wanted) - (long) length(text);
    String filler = slice(repeat(padding, missing / length(padding) + 1), 0, missing);
    return left ? filler + text : text + filler;
  }

  private static String repeat(String text, long count) {
    if (count <= 0 || text.isEmpty()) {
      return "";
    }
    StringLimit.checked((long) StringLimit.checked(count) * text.length());
    return text.repeat((int) count);
  }

  private static String quote(String text) {
    return "'"
        + text.replace("\\", "\\\\").replace("'", "\\'").replace("\0", "\\0").replace("\032", "\\Z")
        + "'";
  }
}
