package dev.augur.engine.ddl;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Finds the columns in an expression's text, even if the expression is not modelled. A word such as
 * DAY or DATE may be a column or a keyword, so its place decides.
 */
final class ColumnMentions {
  /** Reserved words that an operand follows. */
  private static final Set<String> BEFORE_OPERAND =
      Set.of(
          "AND",
          "OR",
          "XOR",
          "NOT",
          "DIV",
          "MOD",
          "LIKE",
          "RLIKE",
          "REGEXP",
          "BETWEEN",
          "IN",
          "CASE",
          "WHEN",
          "THEN",
          "ELSE",
          "INTERVAL",
          "BINARY",
          "FROM",
          "FOR",
          "LEADING",
          "TRAILING",
          "BOTH");

  /** Reserved words that are operands. */
  private static final Set<String> VALUES =
      Set.of(
          "NULL",
          "TRUE",
          "FALSE",
          "CURRENT_DATE",
          "CURRENT_TIME",
          "CURRENT_TIMESTAMP",
          "CURRENT_USER",
          "LOCALTIME",
          "LOCALTIMESTAMP",
          "UTC_DATE",
          "UTC_TIME",
          "UTC_TIMESTAMP");

  private static final Set<String> KEYWORD_FIRST =
      Set.of("EXTRACT", "TIMESTAMPADD", "TIMESTAMPDIFF", "GET_FORMAT");

  private final List<Token> code;

  private ColumnMentions(List<Token> code) {
    this.code = code;
  }

  static List<Token> in(String sql) {
    return new ColumnMentions(Lexer.code(sql, true)).find();
  }

  private List<Token> find() {
    List<Token> columns = new ArrayList<>();
    Deque<String> calls = new ArrayDeque<>();
    for (int at = 0; at < code.size(); at++) {
      if (is(at, "(")) {
        calls.push(word(at - 1));
      } else if (is(at, ")")) {
        calls.poll();
      } else if (isName(at) && isOperand(at, calls.isEmpty() ? "" : calls.element())) {
        columns.add(code.get(at));
      }
    }
    return columns;
  }

  /** Whether it is a name, and not that of a table, a function or the type of a literal. */
  private boolean isName(int at) {
    String word = word(at);
    boolean beforeString = at + 1 < code.size() && code.get(at + 1).kind() == Token.Kind.STRING;
    return code.get(at).isName()
        && !is(at + 1, ".")
        && (word.isEmpty()
            || !(BEFORE_OPERAND.contains(word)
                || VALUES.contains(word)
                || is(at + 1, "(")
                || beforeString));
  }

  private boolean isOperand(int at, String call) {
    if (is(at - 1, "(")) {
      return !KEYWORD_FIRST.contains(call);
    }
    if (is(at - 1, ",")) {
      return !call.equals("CONVERT");
    }
    return at == 0
        || (code.get(at - 1).kind() == Token.Kind.SYMBOL && !is(at - 1, ")"))
        || (BEFORE_OPERAND.contains(word(at - 1)) && !is(at - 2, "IS"));
  }

  private boolean is(int at, String text) {
    return at >= 0 && at < code.size() && code.get(at).is(text);
  }

  /** The unquoted word in upper case, or nothing if there is another kind of token. */
  private String word(int at) {
    return at >= 0 && code.get(at).kind() == Token.Kind.WORD
        ? code.get(at).text().toUpperCase(Locale.ROOT)
        : "";
  }
}
