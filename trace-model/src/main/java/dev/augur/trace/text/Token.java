package dev.augur.trace.text;

/** The part of {@code sql} from {@code start} up to {@code end}. */
public record Token(Kind kind, String sql, int start, int end) {
  /** What a token is. */
  public enum Kind {
    /** A keyword or an unquoted name. */
    WORD,
    /** A name in backquotes. */
    QUOTED_NAME,
    /** Text in single or double quotes. */
    STRING,
    NUMBER,
    /** {@code x'ff'} or {@code 0xff}. */
    HEX,
    /** {@code b'01'} or {@code 0b01}. */
    BITS,
    /** {@code @name} or {@code @@scope.name}. */
    VARIABLE,
    PARAMETER,
    SYMBOL,
    COMMENT,
    /** The opening, with its version, or the closing of a comment whose content the server runs. */
    EXECUTABLE_MARK
  }

  public String text() {
    return sql.substring(start, end);
  }

  /** Whether this is the given keyword, in any case, or the given symbol. */
  public boolean is(String keywordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL)
        && end - start == keywordOrSymbol.length()
        && sql.regionMatches(true, start, keywordOrSymbol, 0, end - start);
  }

  public boolean isAny(String... choices) {
    for (String choice : choices) {
      if (is(choice)) {
        return true;
      }
    }
    return false;
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** Whether the server acts on this token. */
  public boolean isCode() {
    return kind != Kind.COMMENT && kind != Kind.EXECUTABLE_MARK;
  }

  /** The name that a word or a quoted name stands for. */
  public String name() {
    return kind == Kind.WORD ? text() : unquoted(false);
  }

  /** The content of a string or a quoted name. */
  public String unquoted(boolean backslashEscapes) {
    char quote = sql.charAt(start);
    StringBuilder content = new StringBuilder(end - start);
    for (int at = start + 1; at < end - 1; at++) {
      char next = sql.charAt(at);
      if (next == '\\' && backslashEscapes) {
        appendEscaped(content, sql.charAt(++at));
      } else {
        content.append(next);
        at += next == quote ? 1 : 0;
      }
    }
    return content.toString();
  }

  private static void appendEscaped(StringBuilder content, char escaped) {
    switch (escaped) {
      case '0' -> content.append('\0');
      case 'b' -> content.append('\b');
      case 'n' -> content.append('\n');
      case 'r' -> content.append('\r');
      case 't' -> content.append('\t');
      case 'Z' -> content.append('\032');
      // These keep their backslash, for LIKE.
      case '%', '_' -> content.append('\\').append(escaped);
      default -> content.append(escaped);
    }
  }

  @Override
  public String toString() {
    return text();
  }
}
