package dev.augur.confirm.copy;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the words of a statement show, whatever SQL it is.
 *
 * @param shape its text without comments, with {@code ?} for each value or list of values
 * @param names all its words and names, in lower case
 * @param targets those among which are the tables that it changes
 */
public record Gist(Effect effect, String shape, Set<String> names, Set<String> targets) {
  private static final Pattern LIST = Pattern.compile("\\?(?: ?, ?\\?)++");
  private static final Pattern ROWS = Pattern.compile("\\(\\?\\)(?: ?, ?\\(\\?\\))++");
  private static final Set<Token.Kind> VALUES =
      Set.of(Token.Kind.STRING, Token.Kind.NUMBER, Token.Kind.HEX, Token.Kind.BITS);

  /** What a statement does. */
  public enum Effect {
    READ,
    /** A locking read, or a named lock. */
    LOCK,
    WRITE,
    /** A COMMIT or a ROLLBACK. */
    END,
    OTHER
  }

  public static Gist of(String sql) {
    List<Token> tokens = Lexer.code(sql, true);
    StringBuilder shape = new StringBuilder();
    Set<String> names = new HashSet<>();
    Set<String> targets = new HashSet<>();
    Effect effect = Effect.OTHER;
    boolean inTargets = false;
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      Token previous = at == 0 ? null : tokens.get(at - 1);
      shape.append(previous != null && previous.end() < token.start() ? " " : "");
      // Under ANSI_QUOTES, double quotes hold a name.
      boolean named = token.isName() || sql.charAt(token.start()) == '"';
      shape.append(VALUES.contains(token.kind()) ? "?" : token.text());
      String word = token.kind() == Token.Kind.WORD ? lower(token.text()) : "";
      Effect own =
          effect(
              word,
              previous,
              at + 1 < tokens.size() && tokens.get(at + 1).is("("),
              names.contains("select"));
      inTargets = own == Effect.WRITE || (inTargets && !word.matches("set|where|values?|select"));
      effect = effect == Effect.OTHER || outranks(own, effect) ? own : effect;
      if (named) {
        names.add(lower(token.name()));
        if (inTargets) {
          targets.add(lower(token.name()));
        }
      }
    }
    String folded = ROWS.matcher(LIST.matcher(shape).replaceAll("?")).replaceAll("(?)");
    return new Gist(effect, folded, names, targets);
  }

  private static boolean outranks(Effect one, Effect other) {
    return one == Effect.WRITE || (one == Effect.LOCK && other == Effect.READ);
  }

  private static Effect effect(
      String word, @Nullable Token previous, boolean isCall, boolean selected) {
    boolean first = previous == null || previous.is(";");
    // A verb also follows the queries of WITH, and MariaDB's SET STATEMENT ... FOR.
    boolean verb = first || (previous != null && previous.is(")") && !isCall);
    boolean afterFor = previous != null && previous.is("FOR");
    return switch (word) {
      case "select" -> Effect.READ;
      case "get_lock", "release_lock" -> Effect.LOCK;
      case "share" ->
          afterFor || (previous != null && previous.is("IN")) ? Effect.LOCK : Effect.OTHER;
      case "lock", "unlock" -> first ? Effect.LOCK : Effect.OTHER;
      case "update" ->
          verb || (afterFor && !selected) ? Effect.WRITE : afterFor ? Effect.LOCK : Effect.OTHER;
      case "insert", "replace", "delete" -> verb || afterFor ? Effect.WRITE : Effect.OTHER;
      case "call", "execute", "truncate", "load", "drop" -> first ? Effect.WRITE : Effect.OTHER;
      case "commit", "rollback" -> first ? Effect.END : Effect.OTHER;
      default -> Effect.OTHER;
    };
  }

  public boolean writes() {
    return effect == Effect.WRITE;
  }

  static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
