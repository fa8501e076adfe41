package dev.augur.engine.ddl;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads a run of a statement's tokens. What it does not expect throws {@link NotModelled}. */
final class TokenCursor {
  private final List<Token> tokens;
  private final Dialect dialect;
  private int at;

  private TokenCursor(List<Token> tokens, Dialect dialect) {
    this.tokens = tokens;
    this.dialect = dialect;
  }

  static TokenCursor of(String sql, Dialect dialect) {
    List<Token> tokens = Lexer.code(sql, dialect.backslashEscapes());
    boolean terminated = !tokens.isEmpty() && tokens.get(tokens.size() - 1).is(";");
    return new TokenCursor(terminated ? tokens.subList(0, tokens.size() - 1) : tokens, dialect);
  }

  Dialect dialect() {
    return dialect;
  }

  boolean atEnd() {
    return at >= tokens.size();
  }

  /** Whether these keywords or symbols come next. */
  boolean is(String... words) {
    for (int ahead = 0; ahead < words.length; ahead++) {
      if (at + ahead >= tokens.size() || !tokens.get(at + ahead).is(words[ahead])) {
        return false;
      }
    }
    return true;
  }

  boolean is(Token.Kind kind) {
    return !atEnd() && tokens.get(at).kind() == kind;
  }

  boolean isAny(String... choices) {
    return !atEnd() && Arrays.stream(choices).anyMatch(tokens.get(at)::is);
  }

  boolean accept(String... words) {
    boolean found = is(words);
    at += found ? words.length : 0;
    return found;
  }

  boolean acceptAny(String... choices) {
    boolean found = isAny(choices);
    at += found ? 1 : 0;
    return found;
  }

  void expect(String... words) {
    if (!accept(words)) {
      throw unexpected();
    }
  }

  void expectEnd() {
    if (!atEnd()) {
      throw unexpected();
    }
  }

  NotModelled unexpected() {
    String found = atEnd() ? "" : tokens.get(at).text();
    return new NotModelled(
        atEnd()
            ? "a definition that ends early"
            : "a definition with " + found.substring(0, Math.min(found.length(), 40)));
  }

  Token next() {
    if (atEnd()) {
      throw unexpected();
    }
    return tokens.get(at++);
  }

  /** The next token in upper case. */
  String word() {
    return next().text().toUpperCase(Locale.ROOT);
  }

  /** A name. In quotes it may be that of a collation or engine, or any under ANSI_QUOTES. */
  String name() {
    if (!is(Token.Kind.WORD) && !is(Token.Kind.QUOTED_NAME) && !is(Token.Kind.STRING)) {
      throw unexpected();
    }
    return next().name();
  }

  String peekName() {
    String name = name();
    at--;
    return name;
  }

  long number() {
    if (!is(Token.Kind.NUMBER)) {
      throw unexpected();
    }
    return Value.number(next().text()).toLong();
  }

  int size() {
    return (int) Math.min(number(), Integer.MAX_VALUE);
  }

  /** Skips a token, or everything up to the matching parenthesis. */
  void skip() {
    int depth = 0;
    do {
      Token token = next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    } while (depth > 0);
  }

  /** Takes what the next parentheses hold. */
  TokenCursor group() {
    if (!is("(")) {
      throw unexpected();
    }
    int start = at;
    skip();
    return new TokenCursor(tokens.subList(start + 1, at - 1), dialect);
  }

  /** Takes the rest, split at the commas outside parentheses. */
  List<TokenCursor> split() {
    List<TokenCursor> parts = new ArrayList<>();
    while (!atEnd()) {
      int start = at;
      while (!atEnd() && !is(",")) {
        skip();
      }
      parts.add(new TokenCursor(tokens.subList(start, at), dialect));
      accept(",");
    }
    return parts;
  }

  List<String> names() {
    return group().split().stream().map(TokenCursor::name).toList();
  }

  int position() {
    return at;
  }

  /** Takes the rest as text. */
  String rest() {
    int start = at;
    at = tokens.size();
    return textFrom(start);
  }

  /** What was read since the position, without comments, for a session with the usual quoting. */
  String textFrom(int start) {
    StringBuilder text = new StringBuilder();
    for (int index = start; index < at; index++) {
      Token token = tokens.get(index);
      if (index > start && tokens.get(index - 1).end() < token.start()) {
        text.append(' ');
      }
      if (token.kind() != Token.Kind.STRING) {
        text.append(token.text());
      } else if (dialect.hasMode("ANSI_QUOTES") && token.text().startsWith("\"")) {
        text.append(Quoting.name(token.name()));
      } else {
        text.append(Quoting.string(token.unquoted(dialect.backslashEscapes())));
      }
    }
    return text.toString();
  }
}
