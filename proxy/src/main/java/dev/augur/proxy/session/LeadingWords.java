package dev.augur.proxy.session;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.List;

/** The start of a statement, read without splitting all of it into tokens. */
final class LeadingWords {
  private LeadingWords() {}

  /** The first token that the server acts on, or an empty one. */
  static Token first(String sql) {
    Lexer lexer = new Lexer(sql, true);
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      if (token.isCode()) {
        return token;
      }
    }
    return new Token(Token.Kind.SYMBOL, sql, 0, 0);
  }

  static boolean isAny(Token token, String... keywords) {
    for (String keyword : keywords) {
      if (token.is(keyword)) {
        return true;
      }
    }
    return false;
  }

  static boolean at(List<Token> tokens, int index, String... keywords) {
    return index >= 0 && index < tokens.size() && isAny(tokens.get(index), keywords);
  }

  static boolean readsOrWritesRows(Token first) {
    return isAny(first, "SELECT", "INSERT", "UPDATE", "DELETE", "REPLACE", "WITH", "(");
  }
}
