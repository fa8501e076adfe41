package dev.augur.proxy.session;

import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import dev.augur.trace.text.TokenWalk;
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
    Token first = Lexer.first(sql);
    if (readsOrWritesRows(first) && sql.indexOf(';') < 0) {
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
      boolean unquoted = previous.is("BY") && !token.isAny("PASSWORD", "RANDOM", "?");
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
    if (!Lexer.first(sql).is("SHOW")) {
      return false;
    }
    TokenWalk walk = new TokenWalk(Lexer.code(sql, true));
    return walk.is("SHOW", "GRANTS") || walk.is("SHOW", "CREATE", "USER");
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

  private static boolean readsOrWritesRows(Token first) {
    return first.isAny("SELECT", "INSERT", "UPDATE", "DELETE", "REPLACE", "WITH", "(");
  }

  private static int firstMention(String sql, boolean backslashEscapes, boolean insideStrings) {
    TokenWalk walk = new TokenWalk(Lexer.code(sql, backslashEscapes));
    do {
      int start = walk.position();
      walk.skipStatement();
      List<Token> statement = walk.since(start);
      int mention =
          statement.isEmpty() || readsOrWritesRows(statement.get(0))
              ? -1
              : firstMention(statement, backslashEscapes, insideStrings);
      if (mention >= 0) {
        return mention;
      }
    } while (walk.accept(";"));
    return -1;
  }

  private static int firstMention(
      List<Token> statement, boolean backslashEscapes, boolean insideStrings) {
    TokenWalk walk = new TokenWalk(statement);
    boolean hasOption =
        walk.isAny("CHANGE", "START")
            || walk.is("CREATE", "SERVER")
            || walk.is("ALTER", "SERVER")
            || walk.is("CREATE", "OR", "REPLACE", "SERVER");
    while (!walk.atEnd()) {
      boolean setsPassword =
          walk.followsAny("SET") && (walk.position() == 1 || walk.is("PASSWORD", "FOR"));
      Token token = walk.next();
      boolean mentions =
          token.kind() == Token.Kind.STRING
              ? insideStrings && firstMention(token.unquoted(backslashEscapes), true, false) >= 0
              : (token.is("IDENTIFIED") && walk.isAny("BY", "WITH", "VIA"))
                  || token.isAny("MASTER_PASSWORD", "SOURCE_PASSWORD")
                  || (token.is("PASSWORD") && (setsPassword || hasOption));
      if (mentions) {
        return token.start();
      }
    }
    return -1;
  }
}
