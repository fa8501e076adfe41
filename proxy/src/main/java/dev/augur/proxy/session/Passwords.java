package dev.augur.proxy.session;

import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the passwords of account and replication statements out of traces. */
public final class Passwords {
  public static final String REDACTED = "<redacted>";

  private Passwords() {}

  /**
   * The statement with every string, hash and comment after its first mention of a password
   * replaced, or null if it sets none. SQL inside strings, as in {@code PREPARE}, counts too.
   */
  public static @Nullable String redact(String sql, boolean backslashEscapes) {
    Token first = LeadingWords.first(sql);
    if (LeadingWords.readsOrWritesRows(first) && sql.indexOf(';') < 0) {
      return null;
    }
    int mention = firstMention(sql, backslashEscapes, true);
    if (mention < 0) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    Lexer lexer = new Lexer(sql, backslashEscapes);
    int copied = 0;
    Token previous = first;
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      Token.Kind kind = token.kind();
      // A password without its quotes is a syntax error, and still a password.
      boolean unquoted = previous.is("BY") && !LeadingWords.isAny(token, "PASSWORD", "RANDOM", "?");
      if (token.start() >= mention
          && (unquoted
              || kind == Token.Kind.STRING
              || kind == Token.Kind.HEX
              || kind == Token.Kind.COMMENT)) {
        text.append(sql, copied, token.start());
        text.append(kind == Token.Kind.COMMENT ? " " : "'" + REDACTED + "'");
        copied = token.end();
      }
      previous = token.isCode() ? token : previous;
    }
    return text.append(sql, copied, sql.length()).toString();
  }

  /** Whether the statement's rows hold password hashes. */
  public static boolean areShownBy(String sql) {
    if (!LeadingWords.first(sql).is("SHOW")) {
      return false;
    }
    List<Token> tokens = Lexer.code(sql, true);
    return LeadingWords.at(tokens, 1, "GRANTS")
        || (LeadingWords.at(tokens, 1, "CREATE") && LeadingWords.at(tokens, 2, "USER"));
  }

  /** The response without its text: a syntax error quotes the statement, and rows hold secrets. */
  public static Response redact(Response response) {
    if (response instanceof Response.Failure failure) {
      return new Response.Failure(failure.code(), REDACTED);
    }
    if (response instanceof Response.Several several) {
      return new Response.Several(several.parts().stream().map(Passwords::redact).toList());
    }
    if (response instanceof Response.Rows rows) {
      return new Response.Rows(
          rows.columns(), Collections.nCopies(rows.rows().size(), redacted(rows.columns().size())));
    }
    return response;
  }

  public static List<Cell> redacted(int cells) {
    return Collections.nCopies(cells, new Cell.Text(REDACTED));
  }

  private static int firstMention(String sql, boolean backslashEscapes, boolean insideStrings) {
    List<Token> tokens = Lexer.code(sql, backslashEscapes);
    int first = 0;
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      first = LeadingWords.at(tokens, index - 1, ";") ? index : first;
      if (LeadingWords.readsOrWritesRows(tokens.get(first))) {
        continue;
      }
      boolean mentions =
          token.kind() == Token.Kind.STRING
              ? insideStrings && firstMention(token.unquoted(backslashEscapes), true, false) >= 0
              : isMention(tokens, first, index);
      if (mentions) {
        return token.start();
      }
    }
    return -1;
  }

  private static boolean isMention(List<Token> tokens, int first, int index) {
    if (LeadingWords.at(tokens, index, "IDENTIFIED")) {
      return LeadingWords.at(tokens, index + 1, "BY", "WITH", "VIA");
    }
    boolean setPassword =
        LeadingWords.at(tokens, index - 1, "SET")
            && (index - 1 == first || LeadingWords.at(tokens, index + 1, "FOR"));
    boolean option =
        LeadingWords.at(tokens, first, "CHANGE", "START")
            || LeadingWords.at(tokens, first + 1, "SERVER");
    return LeadingWords.at(tokens, index, "MASTER_PASSWORD", "SOURCE_PASSWORD")
        || (LeadingWords.at(tokens, index, "PASSWORD") && (setPassword || option));
  }
}
