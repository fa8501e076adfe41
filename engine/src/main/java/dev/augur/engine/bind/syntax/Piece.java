package dev.augur.engine.bind.syntax;

import dev.augur.engine.value.NotModelled;
import dev.augur.trace.text.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** A token, or what stands between a pair of parentheses. */
sealed interface Piece {
  /** How deep parentheses and other forms may nest. */
  int DEEPEST = 200;

  /** A token other than a literal. */
  record Leaf(Token token) implements Piece {}

  record Literal(int slot) implements Piece {}

  record Group(List<Piece> pieces) implements Piece {}

  default boolean is(String word) {
    return this instanceof Leaf leaf && leaf.token().is(word);
  }

  /** The upper-case text of a word or a symbol; otherwise empty. */
  default String word() {
    return this instanceof Leaf leaf
            && (leaf.token().kind() == Token.Kind.WORD || leaf.token().kind() == Token.Kind.SYMBOL)
        ? leaf.token().text().toUpperCase(Locale.ROOT)
        : "";
  }

  static List<Piece> nest(List<Token> code) {
    Deque<List<Piece>> open = new ArrayDeque<>();
    List<Piece> current = new ArrayList<>();
    int slots = 0;
    for (Token token : code) {
      if (token.is("(")) {
        open.push(current);
        checkDepth(open.size());
        current = new ArrayList<>();
      } else if (token.is(")") && !open.isEmpty()) {
        Group group = new Group(current);
        current = open.pop();
        current.add(group);
      } else {
        current.add(token.kind() == Token.Kind.PARAMETER ? new Literal(slots++) : new Leaf(token));
      }
    }
    if (!open.isEmpty()) {
      throw new NotModelled("a parenthesis that is not closed");
    }
    return current;
  }

  static void checkDepth(int depth) {
    if (depth > DEEPEST) {
      throw new NotModelled("SQL that nests more than " + DEEPEST + " deep");
    }
  }
}
