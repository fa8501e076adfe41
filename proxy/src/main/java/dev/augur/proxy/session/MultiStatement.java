package dev.augur.proxy.session;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.TokenWalk;
import java.util.ArrayList;
import java.util.List;

/** Splits a packet of several statements where the server does. */
public final class MultiStatement {
  private MultiStatement() {}

  /** The statements, without their semicolons. A stored program's body stays whole. */
  public static List<String> split(String sql, boolean backslashEscapes) {
    TokenWalk walk = new TokenWalk(Lexer.code(sql, backslashEscapes));
    List<String> statements = new ArrayList<>();
    for (int offset = 0; !walk.atEnd(); ) {
      skipStatement(walk);
      int stop = walk.atEnd() ? sql.length() : walk.next().start();
      String statement = sql.substring(offset, stop).strip();
      statements.add(
          statement.endsWith(";") ? statement.substring(0, statement.length() - 1) : statement);
      offset = stop + 1;
    }
    return statements;
  }

  /** Whether the statement answers with any number of result sets, and then a count. */
  public static boolean runsProgram(String statement) {
    return Lexer.first(statement).isAny("CALL", "BEGIN");
  }

  private static void skipStatement(TokenWalk walk) {
    boolean program = walk.is("BEGIN", "NOT");
    boolean inHead = walk.isAny("CREATE", "ALTER");
    for (int depth = 0; !walk.atEnd() && (depth > 0 || !walk.is(";")); walk.next()) {
      inHead &= !walk.isAny("TABLE", "VIEW", "INDEX");
      program |= inHead && walk.isAny("PROCEDURE", "FUNCTION", "TRIGGER", "EVENT");
      if (program && !walk.followsAny(".", "END")) {
        depth += opensBlock(walk) ? 1 : walk.is("END") ? -1 : 0;
      }
    }
  }

  /** IF and REPEAT are also functions, but open a block only where a statement begins. */
  private static boolean opensBlock(TokenWalk walk) {
    return walk.isAny("IF", "REPEAT")
        ? walk.followsAny(
            ";", ":", "BEGIN", "ATOMIC", "THEN", "ELSE", "DO", "LOOP", "REPEAT", "ROW", ")")
        : walk.isAny("BEGIN", "CASE", "LOOP", "WHILE");
  }
}
