package dev.augur.trace.text;

import dev.augur.trace.text.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits MySQL text into tokens. It accepts any text: what is left open runs to the end. */
public final class Lexer {
  private static final List<String> LONG_SYMBOLS =
      List.of("<=>", "->>", "<=", ">=", "<>", "!=", "<<", ">>", "&&", "||", ":=", "->");

  private final String sql;
  private final boolean backslashEscapes;
  private int at;
  private int endOfName = -1;
  private boolean inExecutableComment;

  public Lexer(String sql, boolean backslashEscapes) {
    this.sql = sql;
    this.backslashEscapes = backslashEscapes;
  }

  /** The tokens that the server acts on: all but the comments. */
  public static List<Token> code(String sql, boolean backslashEscapes) {
    Lexer lexer = new Lexer(sql, backslashEscapes);
    List<Token> tokens = new ArrayList<>();
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      if (token.isCode()) {
        tokens.add(token);
      }
    }
    return tokens;
  }

  /** The first token that the server acts on, or an empty one. The rest is not read. */
  public static Token first(String sql) {
    Lexer lexer = new Lexer(sql, true);
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      if (token.isCode()) {
        return token;
      }
    }
    return new Token(Kind.SYMBOL, sql, 0, 0);
  }

  /** The next token, comments included, or null at the end. */
  public @Nullable Token next() {
    while (at < sql.length() && sql.charAt(at) <= ' ') {
      at++;
    }
    if (at >= sql.length()) {
      return null;
    }
    int start = at;
    Token token = new Token(scan(), sql, start, at);
    if (token.isName()) {
      endOfName = at;
    }
    return token;
  }

  private Kind scan() {
    char first = peek(0);
    return switch (first) {
      case '\'', '"' -> quoted(Kind.STRING, backslashEscapes);
      case '`' -> quoted(Kind.QUOTED_NAME, false);
      case '#' -> commentUpTo("\n");
      case '-' -> peek(1) == '-' && peek(2) <= ' ' ? commentUpTo("\n") : symbol();
      case '/' -> peek(1) == '*' ? blockComment() : symbol();
      case '*' -> inExecutableComment && peek(1) == '/' ? endExecutableComment() : symbol();
      case '@' -> variable();
      case '?' -> take(1, Kind.PARAMETER);
      case '.' -> isDigit(peek(1)) && at != endOfName ? number() : take(1, Kind.SYMBOL);
      default -> isDigit(first) ? numberOrWord() : isWordPart(first) ? word() : symbol();
    };
  }

  private Kind quoted(Kind kind, boolean escapes) {
    char quote = sql.charAt(at++);
    while (at < sql.length()) {
      char next = sql.charAt(at++);
      if ((next == '\\' && escapes) || (next == quote && peek(0) == quote)) {
        at++;
      } else if (next == quote) {
        return kind;
      }
    }
    at = sql.length();
    return kind;
  }

  private Kind blockComment() {
    int mark = peek(2) == '!' ? 3 : peek(2) == 'M' && peek(3) == '!' ? 4 : 0;
    if (mark == 0) {
      at += 2;
      return commentUpTo("*/");
    }
    at += mark;
    skipDigits();
    inExecutableComment = true;
    return Kind.EXECUTABLE_MARK;
  }

  private Kind endExecutableComment() {
    inExecutableComment = false;
    return take(2, Kind.EXECUTABLE_MARK);
  }

  private Kind commentUpTo(String closing) {
    int found = sql.indexOf(closing, at);
    at = found < 0 ? sql.length() : found + closing.length();
    return Kind.COMMENT;
  }

  private Kind variable() {
    while (peek(0) == '@' || peek(0) == '.' || isWordPart(peek(0))) {
      at++;
    }
    char last = sql.charAt(at - 1);
    boolean quotedName = (last == '@' || last == '.') && "`'\"".indexOf(peek(0)) >= 0;
    return quotedName ? quoted(Kind.VARIABLE, false) : Kind.VARIABLE;
  }

  private Kind word() {
    char first = Character.toLowerCase(peek(0));
    if (peek(1) == '\'' && (first == 'x' || first == 'b')) {
      at++;
      return quoted(first == 'x' ? Kind.HEX : Kind.BITS, false);
    }
    while (isWordPart(peek(0))) {
      at++;
    }
    return Kind.WORD;
  }

  /** A name may begin with digits, as {@code 2fa_code} does. */
  private Kind numberOrWord() {
    int start = at;
    number();
    if (!isWordPart(peek(0)) || sql.substring(start, at).contains(".")) {
      return Kind.NUMBER;
    }
    word();
    String text = sql.substring(start, at);
    return text.matches("0x\\p{XDigit}+")
        ? Kind.HEX
        : text.matches("0b[01]+") ? Kind.BITS : Kind.WORD;
  }

  private Kind number() {
    skipDigits();
    if (peek(0) == '.') {
      at++;
      skipDigits();
    }
    int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
      at += 1 + sign;
      skipDigits();
    }
    return Kind.NUMBER;
  }

  private Kind symbol() {
    if ("<>=&|".indexOf(peek(1)) >= 0) {
      for (String symbol : LONG_SYMBOLS) {
        if (sql.startsWith(symbol, at)) {
          return take(symbol.length(), Kind.SYMBOL);
        }
      }
    }
    return take(1, Kind.SYMBOL);
  }

  private Kind take(int length, Kind kind) {
    at += length;
    return kind;
  }

  private void skipDigits() {
    while (isDigit(peek(0))) {
      at++;
    }
  }

  private char peek(int ahead) {
    return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private static boolean isWordPart(char character) {
    return character >= 0x80
        || character == '_'
        || character == '$'
        || Character.isLetterOrDigit(character);
  }
}
