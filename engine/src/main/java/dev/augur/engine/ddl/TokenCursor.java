package dev.augur.engine.ddl;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import dev.augur.trace.text.TokenWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a run of a statement's tokens. What it does not expect throws {@link NotModelled}. */
final class TokenCursor extends TokenWalk {
  private final Dialect dialect;

  private TokenCursor(List<Token> tokens, Dialect dialect) {
    super(tokens);
    this.dialect = dialect;
  }

  static TokenCursor of(String sql, Dialect dialect) {
    return new TokenCursor(Lexer.code(sql, dialect.backslashEscapes()), dialect);
  }

  Dialect dialect() {
    return dialect;
  }

  @Override
  public NotModelled unexpected() {
    Token found = ahead(0);
    return new NotModelled(
        found == null
            ? "a definition that ends early"
            : "a definition with "
                + found.text().substring(0, Math.min(found.text().length(), 40)));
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
    return new TokenCursor(remaining(), dialect).name();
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

  /** Takes what the next parentheses hold. */
  TokenCursor group() {
    if (!is("(")) {
      throw unexpected();
    }
    int start = position();
    skip();
    List<Token> inside = since(start + 1);
    return new TokenCursor(inside.subList(0, inside.size() - 1), dialect);
  }

  /** Takes the rest, split at the commas outside parentheses. */
  List<TokenCursor> split() {
    List<TokenCursor> parts = new ArrayList<>();
    while (!atEnd()) {
      int start = position();
      while (!atEnd() && !is(",")) {
        skip();
      }
      parts.add(new TokenCursor(since(start), dialect));
      accept(",");
    }
    return parts;
  }

  List<String> names() {
    return group().split().stream().map(TokenCursor::name).toList();
  }

  /** Takes the rest as text. */
  String rest() {
    int start = position();
    while (!atEnd()) {
      next();
    }
    return textFrom(start);
  }

  /** What was read since the position, without comments, for a session with the usual quoting. */
  String textFrom(int start) {
    StringBuilder text = new StringBuilder();
    List<Token> tokens = since(start);
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      if (index > 0 && tokens.get(index - 1).end() < token.start()) {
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
