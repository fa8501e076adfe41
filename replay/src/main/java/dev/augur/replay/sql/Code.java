package dev.augur.replay.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import dev.augur.trace.text.Token.Kind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One statement as tokens. The server gets these tokens, spelled anew, and never the recorded text.
 * So it cannot find a comment, a string or a second statement where we found none, whatever its
 * version and {@code sql_mode}.
 */
final class Code {
  private static final Pattern SYMBOL = Pattern.compile("[-+*/%^&|~!<>=(),.]+|:=");
  private static final Pattern VARIABLE =
      Pattern.compile("@@?[\\w$.]+|@(@\\w*\\.?)?`[^`]+`|@'[^'\\\\]+'");
  private static final Pattern BINARY = Pattern.compile("0[xb]\\w+|[xXbB]'\\p{XDigit}*'");
  private static final int SHOWN_LENGTH = 200;

  private final List<Token> tokens;
  private final String[] spellings;
  private final boolean ansiQuotes;

  Code(String sql, boolean ansiQuotes) {
    // Half of a surrogate pair would reach the server as some other character.
    List<Token> all = Lexer.code(new String(sql.getBytes(UTF_8), UTF_8), true);
    boolean terminated = !all.isEmpty() && all.get(all.size() - 1).is(";");
    this.tokens = terminated ? all.subList(0, all.size() - 1) : all;
    this.ansiQuotes = ansiQuotes;
    this.spellings = new String[tokens.size()];
    if (tokens.isEmpty()) {
      throw new RefusedSql("A statement is empty.");
    }
    for (int at = 0; at < size(); at++) {
      spellings[at] = spell(at);
    }
  }

  private String spell(int at) {
    Token token = tokens.get(at);
    String text = token.text();
    return switch (token.kind()) {
      // Unquoted, the server would read 1e1FROM as a number and a keyword.
      case WORD -> Character.isDigit(text.charAt(0)) ? Quoting.name(text) : text;
      case QUOTED_NAME, STRING ->
          isName(at) ? Quoting.name(name(at)) : Quoting.string(token.unquoted(true));
      case NUMBER -> text;
      case HEX, BITS -> matching(BINARY, text);
      case VARIABLE -> matching(VARIABLE, text);
      case SYMBOL, PARAMETER, COMMENT, EXECUTABLE_MARK -> matching(SYMBOL, text);
    };
  }

  private String matching(Pattern allowed, String text) {
    if (!allowed.matcher(text).matches()) {
      throw refusal(text.equals(";") ? "holds several statements" : "holds " + text);
    }
    return text;
  }

  int size() {
    return tokens.size();
  }

  /** Whether the token is this symbol or keyword. A word that a dot joins to a name is neither. */
  boolean is(int at, String keywordOrSymbol) {
    return has(at) && tokens.get(at).is(keywordOrSymbol) && !(isName(at) && isJoined(at));
  }

  boolean isAny(int at, String... keywordsOrSymbols) {
    for (String candidate : keywordsOrSymbols) {
      if (is(at, candidate)) {
        return true;
      }
    }
    return false;
  }

  boolean is(int at, Kind kind) {
    return has(at) && tokens.get(at).kind() == kind;
  }

  boolean isName(int at) {
    return has(at)
        && (tokens.get(at).isName()
            || (tokens.get(at).sql().charAt(tokens.get(at).start()) == '"'
                && (ansiQuotes || isDot(at - 1) || isDot(at + 1))));
  }

  String name(int at) {
    return tokens.get(at).name();
  }

  /** The token in lower case, without a name's quotes. Empty past the end. */
  String lowerCase(int at) {
    return !has(at) ? "" : (isName(at) ? name(at) : tokens.get(at).text()).toLowerCase(Locale.ROOT);
  }

  /** Every word and name, in lower case. */
  Set<String> names() {
    Set<String> names = new LinkedHashSet<>();
    for (int at = 0; at < size(); at++) {
      if (isName(at)) {
        names.add(lowerCase(at));
      }
    }
    return names;
  }

  /** The first of these symbols or keywords outside any parentheses opened from here on. */
  int find(int from, String... keywordsOrSymbols) {
    int depth = 0;
    int at = from;
    while (at < size() && !(depth == 0 && isAny(at, keywordsOrSymbols))) {
      depth += is(at, "(") ? 1 : is(at, ")") ? -1 : 0;
      at++;
    }
    return at;
  }

  void replace(int at, String spelling) {
    spellings[at] = spelling;
  }

  void remove(int from, int to) {
    for (int at = from; at < to; at++) {
      spellings[at] = "";
    }
  }

  /** The statement on one line, but for line breaks inside names. */
  String render() {
    StringBuilder sql = new StringBuilder();
    for (int at = 0; at < size(); at++) {
      if (!spellings[at].isEmpty()) {
        sql.append(sql.length() > 0 && needsSpaceBefore(at) ? " " : "").append(spellings[at]);
      }
    }
    return sql.toString();
  }

  /** Keeps {@code COUNT(} and {@code N'x'} whole, and lets no two tokens melt into one. */
  private boolean needsSpaceBefore(int at) {
    if (!touchesPrevious(at) || (is(at - 1, "-") && is(at, "-"))) {
      return true;
    }
    if (is(at - 1, Kind.SYMBOL) || is(at, Kind.SYMBOL)) {
      return false;
    }
    return !(is(at - 1, Kind.WORD) && is(at, Kind.STRING) && lowerCase(at - 1).matches("n|_\\w+"));
  }

  RefusedSql refusal(String what) {
    String sql = tokens.get(0).sql().strip();
    String shown = sql.length() > SHOWN_LENGTH ? sql.substring(0, SHOWN_LENGTH) + "..." : sql;
    return new RefusedSql("Replay does not run SQL that " + what + ": " + shown);
  }

  private boolean isJoined(int at) {
    return (isDot(at - 1) && touchesPrevious(at)) || (isDot(at + 1) && touchesPrevious(at + 1));
  }

  private boolean touchesPrevious(int at) {
    return tokens.get(at - 1).end() == tokens.get(at).start();
  }

  private boolean isDot(int at) {
    return has(at) && tokens.get(at).is(".");
  }

  private boolean has(int at) {
    return at >= 0 && at < tokens.size();
  }
}
