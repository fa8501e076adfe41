package dev.augur.predictor.fix;

import dev.augur.engine.schema.Column;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;

/** Edits the outermost clauses of one statement's text. */
final class Clauses {
  private static final List<String> AFTER_WHERE =
      List.of("GROUP", "HAVING", "ORDER", "LIMIT", "FOR", "LOCK", "RETURNING", "INTO", "UNION");

  private final String sql;

  /** Those outside any parentheses and CASE. */
  private final List<Token> outer = new ArrayList<>();

  Clauses(String sql) {
    this.sql = sql;
    int depth = 0;
    for (Token token : Lexer.code(sql, true)) {
      depth += token.is("(") || token.is("CASE") ? 1 : 0;
      if (depth == 0) {
        outer.add(token);
      }
      depth -= depth > 0 && (token.is(")") || token.is("END")) ? 1 : 0;
    }
  }

  /** The items of an UPDATE's SET. */
  List<String> assignments() {
    return split(after("SET"), start(List.of("WHERE", "ORDER", "LIMIT"), 0), ",");
  }

  String withAssignments(List<String> assignments) {
    return (sql.substring(0, after("SET"))
            + " "
            + String.join(", ", assignments)
            + " "
            + sql.substring(start(List.of("WHERE", "ORDER", "LIMIT"), 0)))
        .strip();
  }

  /** The parts of the WHERE that must all hold, with no table named before any column. */
  List<String> conditions() {
    int from = after("WHERE");
    int to = start(AFTER_WHERE, from);
    List<String> parts =
        hasAlternatives()
            ? List.of("(" + sql.substring(from, to).strip() + ")")
            : split(from, to, "AND");
    return parts.stream().map(Clauses::unqualified).toList();
  }

  /** The statement must have a WHERE. */
  String withConditions(List<String> more) {
    int from = after("WHERE");
    int to = start(AFTER_WHERE, from);
    String old = sql.substring(from, to).strip();
    return (sql.substring(0, from)
            + " "
            + (hasAlternatives() ? "(" + old + ")" : old)
            + " AND "
            + String.join(" AND ", more)
            + " "
            + sql.substring(to))
        .strip();
  }

  /** An INSERT with an ON DUPLICATE KEY UPDATE. */
  String withUpdates(List<String> assignments) {
    int end = start(List.of("RETURNING"), 0);
    return (sql.substring(0, end).strip()
            + " ON DUPLICATE KEY UPDATE "
            + String.join(", ", assignments)
            + " "
            + sql.substring(end))
        .strip();
  }

  /** A query with FOR UPDATE, in the place of any shared lock. */
  String locked() {
    return sql.replaceFirst("(?i) (LOCK IN SHARE MODE|FOR SHARE)$", "") + " FOR UPDATE";
  }

  static boolean mentions(String text, Column column) {
    return Lexer.code(text, true).stream()
        .anyMatch(token -> token.isName() && token.name().equalsIgnoreCase(column.name()));
  }

  private boolean hasAlternatives() {
    return start(List.of("OR", "XOR", "||"), after("WHERE")) < start(AFTER_WHERE, after("WHERE"));
  }

  /** Where the first of the words starts, from that place on, or else the end. */
  private int start(List<String> words, int from) {
    return outer.stream()
        .filter(token -> token.start() >= from && words.stream().anyMatch(token::is))
        .mapToInt(Token::start)
        .findFirst()
        .orElse(sql.length());
  }

  private int after(String word) {
    return Math.min(sql.length(), start(List.of(word), 0) + word.length());
  }

  private List<String> split(int from, int to, String separator) {
    List<String> parts = new ArrayList<>();
    int start = from;
    boolean inBetween = false;
    for (Token token : outer) {
      if (token.start() >= from && token.end() <= to) {
        if (token.is(separator) && !(inBetween && token.is("AND"))) {
          parts.add(sql.substring(start, token.start()).strip());
          start = token.end();
        }
        inBetween = token.is("BETWEEN") || (inBetween && !token.is("AND"));
      }
    }
    parts.add(sql.substring(start, to).strip());
    return parts;
  }

  static String unqualified(String text) {
    List<Token> code = Lexer.code(text, true);
    StringBuilder bare = new StringBuilder();
    int copied = 0;
    for (int at = 1; at < code.size(); at++) {
      if (code.get(at).is(".") && code.get(at - 1).isName()) {
        bare.append(text, copied, code.get(at - 1).start());
        copied = code.get(at).end();
      }
    }
    return bare.append(text, copied, text.length()).toString();
  }
}
