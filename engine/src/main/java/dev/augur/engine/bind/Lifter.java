package dev.augur.engine.bind;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass of the lexer that takes the comments and the literals out of a statement. It runs for
 * every statement, so it copies the text in as few pieces as it can.
 */
final class Lifter {
  /** After these words a minus is a sign. After most others it might be a subtraction. */
  private static final String[] BEFORE_SIGN = {
    "AND", "BETWEEN", "THEN", "ELSE", "WHEN", "SELECT", "INTERVAL"
  };

  private static final String[] BEFORE_ROW_COUNT = {"LIMIT", "OFFSET", "FIRST", "NEXT"};

  private final String sql;
  private final List<Cell> parameters;
  private final boolean backslashEscapes;
  private final Dialect dialect;
  private final boolean lifts;
  private final StringBuilder text;
  private final List<Value> literals = new ArrayList<>();
  private final BitSet hexadecimal = new BitSet(0);
  private List<String> comments = List.of();
  private int parametersUsed;
  private int copied;
  private @Nullable Token previous;
  private @Nullable Token beforePrevious;
  private @Nullable Token lastLimit;

  /** Unless it {@code lifts}, the literals stay in the text. */
  Lifter(
      String sql, List<Cell> parameters, boolean backslashEscapes, Dialect dialect, boolean lifts) {
    this.sql = sql;
    this.parameters = parameters;
    this.backslashEscapes = backslashEscapes;
    this.dialect = dialect;
    this.lifts = lifts;
    text = new StringBuilder(sql.length() + 8);
  }

  /** Lifts text that the server keeps: a view's query, or a column's default. */
  static Lifted ofDefinition(String sql, Dialect dialect) {
    return new Lifter(sql, List.of(), true, dialect, true).lift();
  }

  Lifted lift() {
    Lexer lexer = new Lexer(sql, backslashEscapes);
    Token semicolon = null;
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      if (token.kind() == Token.Kind.COMMENT) {
        comments = comments.isEmpty() ? new ArrayList<>(2) : comments;
        comments.add(token.text());
      } else if (token.kind() == Token.Kind.EXECUTABLE_MARK) {
        skipIfNotRun(token, lexer);
      } else if (sql.charAt(token.start()) == ';') {
        semicolon = token;
      } else {
        // A semicolon counts only if something follows it.
        if (semicolon != null) {
          take(semicolon);
          semicolon = null;
        }
        take(token);
      }
    }
    if (previous != null) {
      copyUpTo(previous.end());
    }
    return new Lifted(text.toString(), List.copyOf(literals), hexadecimal, comments);
  }

  /** The server skips a comment for a later version, or for the other kind of server. */
  private void skipIfNotRun(Token mark, Lexer lexer) {
    String opening = mark.text();
    String digits = opening.substring(opening.indexOf('!') + 1);
    if (opening.startsWith("*")) {
      return;
    }
    int version = digits.isEmpty() || digits.length() > 6 ? 0 : Integer.parseInt(digits);
    boolean forMariaDb = opening.contains("M");
    boolean forNewMySql = !forMariaDb && version >= 50_700 && version < 100_000;
    if (version > dialect.version() || (dialect.isMariaDb() ? forNewMySql : forMariaDb)) {
      Token skipped = lexer.next();
      while (skipped != null && skipped.kind() != Token.Kind.EXECUTABLE_MARK) {
        skipped = lexer.next();
      }
    }
  }

  private void take(Token token) {
    if (previous == null) {
      copied = token.start();
    } else if (!isTight(previous.end(), token.start())) {
      copyUpTo(previous.end());
      text.append(' ');
      copied = token.start();
    }
    switch (token.kind()) {
      case NUMBER, STRING, HEX, BITS, PARAMETER -> takeLiteral(token);
      default -> {}
    }
    lastLimit = previous != null && previous.is("LIMIT") ? token : lastLimit;
    beforePrevious = previous;
    previous = token;
  }

  private boolean isTight(int end, int start) {
    return start == end || (start == end + 1 && sql.charAt(end) == ' ');
  }

  private void takeLiteral(Token token) {
    if (token.kind() == Token.Kind.PARAMETER) {
      takeParameter(token);
    } else if (!lifts) {
      return;
    } else if (token.kind() == Token.Kind.NUMBER) {
      boolean signed = isAfterSign(token);
      int start = token.start() - (signed ? 1 : 0);
      replace(start, token, Value.number(sql.substring(start, token.end())));
    } else if (token.kind() == Token.Kind.STRING) {
      takeString(token);
    } else {
      hexadecimal.set(
          literals.size(), SqlType.ofHexLiteral(token.text(), dialect).equals(SqlType.HEX_LITERAL));
      replace(token.start(), token, bytes(token));
    }
  }

  /** A parameter without a value makes the statement one that cannot be parsed. */
  private void takeParameter(Token token) {
    Cell cell = parametersUsed < parameters.size() ? parameters.get(parametersUsed) : null;
    parametersUsed++;
    if (cell == null) {
      copyUpTo(token.start());
      text.append(Lifted.MISSING_PARAMETER);
      copied = token.end();
    } else {
      Value value = Value.of(cell);
      replace(
          token.start(), token, isRowCount() && !value.isNull() ? Value.of(value.toLong()) : value);
    }
  }

  /**
   * Some drivers bind one as a DOUBLE or a string, which SQL would not accept as a literal there.
   */
  private boolean isRowCount() {
    return previous != null
        && (previous.is(",")
            ? lastLimit != null && lastLimit == beforePrevious
            : previous.isAny(BEFORE_ROW_COUNT));
  }

  private boolean isAfterSign(Token number) {
    if (previous == null || previous.end() != number.start() || !previous.is("-")) {
      return false;
    }
    Token before = beforePrevious;
    return before == null
        || (before.kind() == Token.Kind.SYMBOL ? !before.is(")") : before.isAny(BEFORE_SIGN));
  }

  private boolean isQuotedName(Token string) {
    return sql.charAt(string.start()) == '"' && dialect.hasMode("ANSI_QUOTES");
  }

  private void takeString(Token token) {
    if (isQuotedName(token)) {
      copyUpTo(token.start());
      text.append(Quoting.name(token.unquoted(false)));
      copied = token.end();
      return;
    }
    String content = token.unquoted(backslashEscapes);
    if (previous != null && previous.kind() == Token.Kind.STRING && !isQuotedName(previous)) {
      // Strings that follow each other are one string.
      int last = literals.size() - 1;
      literals.set(last, Value.of(literals.get(last).text() + content));
      text.setLength(text.lastIndexOf("?") + 1);
      copied = token.end();
      return;
    }
    boolean national = previous != null && previous.end() == token.start() && previous.is("N");
    replace(token.start() - (national ? 1 : 0), token, Value.of(content));
  }

  private static Value bytes(Token token) {
    String written = token.text();
    String digits = written.substring(2).replace("'", "");
    boolean hex = token.kind() == Token.Kind.HEX;
    int perByte = hex ? 2 : 8;
    byte[] bytes = new byte[(digits.length() + perByte - 1) / perByte];
    int padding = bytes.length * perByte - digits.length();
    for (int at = 0; at < digits.length(); at++) {
      int position = (at + padding) / perByte;
      int digit = Character.digit(digits.charAt(at), hex ? 16 : 2);
      bytes[position] = (byte) ((bytes[position] << (8 / perByte)) | digit);
    }
    return new Value.Bytes(bytes);
  }

  /** Spaces keep whatever is later put in the slot apart from the words around it. */
  private void replace(int start, Token token, Value value) {
    copyUpTo(start);
    if (!text.isEmpty() && Character.isJavaIdentifierPart(text.charAt(text.length() - 1))) {
      text.append(' ');
    }
    text.append('?');
    copied = token.end();
    if (copied < sql.length() && Character.isJavaIdentifierPart(sql.charAt(copied))) {
      text.append(' ');
    }
    literals.add(value);
  }

  private void copyUpTo(int end) {
    text.append(sql, copied, end);
    copied = end;
  }
}
