package dev.augur.engine.bind;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.List;

/** Makes the texts of statements alike that differ only in how long their lists are. */
final class Normalizer {
  private Normalizer() {}

  static String normalize(String text) {
    List<Token> code = Lexer.code(text, true);
    StringBuilder normalized = new StringBuilder();
    int copied = 0;
    for (int at = 1; at + 1 < code.size(); at++) {
      boolean rows = code.get(at - 1).is("VALUES") || code.get(at - 1).is("VALUE");
      boolean list = at > 1 && code.get(at - 2).is("IN") && code.get(at - 1).is("(");
      int endOfFirst = rows || list ? endOfItem(code, at, rows) : at;
      int end = endOfFirst;
      while (end > at && end < code.size() && code.get(end).is(",")) {
        int next = endOfItem(code, end + 1, rows);
        if (next == end + 1) {
          break;
        }
        end = next;
      }
      if (end > endOfFirst) {
        normalized.append(text, copied, code.get(endOfFirst - 1).end());
        copied = code.get(end - 1).end();
        at = end;
      }
    }
    return normalized.append(text, copied, text.length()).toString();
  }

  /** The end of the value or row that starts there, or the start if there is none. */
  private static int endOfItem(List<Token> code, int start, boolean anyContent) {
    int depth = 0;
    for (int at = start; at < code.size(); at++) {
      Token token = code.get(at);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      boolean value = token.kind() == Token.Kind.PARAMETER || token.is("NULL");
      if (depth == 0) {
        return token.is(")") || (value && !anyContent) ? at + 1 : start;
      }
      if (depth < 0 || !(anyContent || value || token.kind() == Token.Kind.SYMBOL)) {
        return start;
      }
    }
    return start;
  }
}
