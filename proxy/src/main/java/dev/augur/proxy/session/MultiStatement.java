package dev.augur.proxy.session;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;

/** Splits a packet of several statements where the server does. */
public final class MultiStatement {
  private MultiStatement() {}

  /** The statements, without their semicolons. A stored program's body stays whole. */
  public static List<String> split(String sql, boolean backslashEscapes) {
    List<Token> tokens = Lexer.code(sql, backslashEscapes);
    List<String> statements = new ArrayList<>();
    int offset = 0;
    for (int first = 0; first < tokens.size(); ) {
      int semicolon = end(tokens, first);
      int stop = semicolon + 1 < tokens.size() ? tokens.get(semicolon).start() : sql.length();
      String statement = sql.substring(offset, stop).strip();
      statements.add(
          statement.endsWith(";") ? statement.substring(0, statement.length() - 1) : statement);
      offset = stop + 1;
      first = semicolon + 1;
    }
    return statements;
  }

  /** Whether the statement answers with any number of result sets, and then a count. */
  public static boolean runsProgram(String statement) {
    Token first = LeadingWords.first(statement);
    return first.is("CALL") || first.is("BEGIN");
  }

  private static int end(List<Token> tokens, int first) {
    boolean program =
        LeadingWords.at(tokens, first, "BEGIN") && LeadingWords.at(tokens, first + 1, "NOT");
    boolean inHead = LeadingWords.at(tokens, first, "CREATE", "ALTER");
    int depth = 0;
    for (int index = first; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      if (token.is(";") && depth <= 0) {
        return index;
      }
      inHead &= !LeadingWords.isAny(token, "TABLE", "VIEW", "INDEX");
      program |= inHead && LeadingWords.isAny(token, "PROCEDURE", "FUNCTION", "TRIGGER", "EVENT");
      if (program && !LeadingWords.at(tokens, index - 1, ".", "END")) {
        depth += opens(tokens, index) ? 1 : token.is("END") ? -1 : 0;
      }
    }
    return tokens.size();
  }

  /** IF and REPEAT are also functions, but open a block only where a statement begins. */
  private static boolean opens(List<Token> tokens, int index) {
    if (!LeadingWords.at(tokens, index, "IF", "REPEAT")) {
      return LeadingWords.at(tokens, index, "BEGIN", "CASE", "LOOP", "WHILE");
    }
    return LeadingWords.at(
        tokens, index - 1, ";", ":", "BEGIN", "ATOMIC", "THEN", "ELSE", "DO", "LOOP", "REPEAT",
        "ROW", ")");
  }
}
