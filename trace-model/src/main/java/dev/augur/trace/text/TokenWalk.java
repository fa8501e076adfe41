package dev.augur.trace.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A position in one statement's tokens. */
public class TokenWalk extends Cursor<Token> {
  /** Semicolons at the end are left out. */
  public TokenWalk(List<Token> code) {
    super(withoutTerminators(code));
  }

  private static List<Token> withoutTerminators(List<Token> code) {
    int end = code.size();
    while (end > 0 && code.get(end - 1).is(";")) {
      end--;
    }
    return code.subList(0, end);
  }

  @Override
  protected boolean matches(Token token, String word) {
    return token.is(word);
  }

  @Override
  public RuntimeException unexpected() {
    return new IllegalStateException("unexpected SQL at token " + position());
  }

  public boolean is(Token.Kind kind) {
    Token token = ahead(0);
    return token != null && token.kind() == kind;
  }

  /** Moves past a name, if one comes next. */
  public @Nullable String acceptName() {
    Token token = ahead(0);
    return token != null && token.isName() ? next().name() : null;
  }

  /** Skips a token, or everything up to the matching parenthesis. */
  public void skip() {
    int depth = 0;
    do {
      Token token = next();
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    } while (depth > 0);
  }

  /** Stops at a semicolon, so that a second statement is not swallowed. */
  public void skipStatement() {
    while (!atEnd() && !is(";")) {
      next();
    }
  }
}
