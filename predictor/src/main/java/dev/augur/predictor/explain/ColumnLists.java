package dev.augur.predictor.explain;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The lists of columns in a statement, which an ORM changes with every migration. */
final class ColumnLists {
  private ColumnLists() {}

  /** The statement without its select list, its assignments or what it inserts. */
  static String without(String sql) {
    List<Token> top = outermost(sql);
    for (int at = 0; at < top.size(); at++) {
      Token token = top.get(at);
      if (token.is("SELECT") || token.is("SET") || token.is("VALUES") || token.is("(")) {
        String end = token.is("SELECT") ? "FROM" : "WHERE";
        return sql.substring(0, token.start())
            + top.subList(at, top.size()).stream()
                .filter(later -> later.is(end))
                .findFirst()
                .map(later -> sql.substring(later.start()))
                .orElse("");
      }
      if (token.is("WHERE")) {
        break;
      }
    }
    return sql;
  }

  /** The items of the outermost select list, as they are written. */
  static List<String> selected(String sql) {
    List<String> items = new ArrayList<>();
    int start = -1;
    for (Token token : outermost(sql)) {
      if (start < 0 ? token.is("SELECT") : items.isEmpty() && token.is("DISTINCT")) {
        start = token.end();
      } else if (start >= 0 && (token.is(",") || token.is("FROM"))) {
        items.add(sql.substring(start, token.start()).strip());
        start = token.end();
        if (token.is("FROM")) {
          return items;
        }
      }
    }
    return start < 0
        ? items
        : Stream.concat(items.stream(), Stream.of(sql.substring(start).strip())).toList();
  }

  /** The tokens outside parentheses, and the parentheses that open there. */
  private static List<Token> outermost(String sql) {
    List<Token> top = new ArrayList<>();
    int depth = 0;
    for (Token token : Lexer.code(sql, true)) {
      if (depth == 0) {
        top.add(token);
      }
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    }
    return top;
  }
}
