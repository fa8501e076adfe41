package dev.augur.engine.bind.control;

import dev.augur.trace.text.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A position in one statement's tokens. */
final class Tokens {
  private final List<Token> code;
  private final int end;
  private int at;

  Tokens(List<Token> code) {
    this.code = code;
    int length = code.size();
    while (length > 0 && code.get(length - 1).is(";")) {
      length--;
    }
    end = length;
  }

  boolean atEnd() {
    return at == end;
  }

  @Nullable Token peek() {
    return atEnd() ? null : code.get(at);
  }

  void skip() {
    at++;
  }

  /** Stops at a semicolon, so that a second statement is not swallowed. */
  void skipStatement() {
    while (!atEnd() && !at(";")) {
      at++;
    }
  }

  boolean at(String word) {
    return !atEnd() && code.get(at).is(word);
  }

  /** Moves past the words if they all come next. */
  boolean accept(String... words) {
    for (int ahead = 0; ahead < words.length; ahead++) {
      if (at + ahead == end || !code.get(at + ahead).is(words[ahead])) {
        return false;
      }
    }
    at += words.length;
    return true;
  }

  /** Moves past a name, if one comes next. */
  @Nullable String name() {
    return !atEnd() && code.get(at).isName() ? code.get(at++).name() : null;
  }
}
