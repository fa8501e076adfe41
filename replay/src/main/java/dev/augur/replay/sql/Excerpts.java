package dev.augur.replay.sql;

import dev.augur.trace.text.Token;
import java.util.List;

/** Parts of a statement, as text that is confined in its turn. */
final class Excerpts {
  private Excerpts() {}

  /** The tokens from one index up to another, without the comments between them. */
  static String of(List<Token> tokens, int from, int to) {
    StringBuilder text = new StringBuilder();
    for (int at = from; at < to; at++) {
      boolean apart = at > from && tokens.get(at - 1).end() != tokens.get(at).start();
      text.append(apart ? " " : "").append(tokens.get(at).text());
    }
    return text.toString();
  }

  /** Whether the tokens from an index on are these keywords or symbols. */
  static boolean spell(List<Token> tokens, int from, String... words) {
    for (int at = 0; at < words.length; at++) {
      if (from + at >= tokens.size() || !tokens.get(from + at).is(words[at])) {
        return false;
      }
    }
    return true;
  }
}
