package dev.augur.engine.bind.syntax;

import dev.augur.engine.value.NotModelled;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A position among the pieces of one level of parentheses. */
final class PieceCursor {
  private static final Piece END = new Piece.Leaf(new Token(Token.Kind.SYMBOL, "", 0, 0));

  private final List<Piece> pieces;
  private int at;

  PieceCursor(List<Piece> pieces) {
    this.pieces = pieces;
  }

  boolean hasNext() {
    return at < pieces.size();
  }

  /** Past the end there is a symbol without text. */
  Piece peek(int ahead) {
    return at + ahead < pieces.size() ? pieces.get(at + ahead) : END;
  }

  Piece next() {
    if (!hasNext()) {
      throw unexpected();
    }
    return pieces.get(at++);
  }

  boolean at(String... words) {
    for (int ahead = 0; ahead < words.length; ahead++) {
      if (!peek(ahead).is(words[ahead])) {
        return false;
      }
    }
    return true;
  }

  /** Moves past the words if they all come next. */
  boolean accept(String... words) {
    boolean found = at(words);
    at += found ? words.length : 0;
    return found;
  }

  boolean acceptAny(String... words) {
    return Arrays.stream(words).anyMatch(this::accept);
  }

  void expect(String... words) {
    if (!accept(words)) {
      throw unexpected();
    }
  }

  void expectEnd() {
    if (hasNext()) {
      throw unexpected();
    }
  }

  boolean atGroup() {
    return peek(0) instanceof Piece.Group;
  }

  PieceCursor group() {
    if (!atGroup()) {
      throw unexpected();
    }
    return new PieceCursor(((Piece.Group) next()).pieces());
  }

  /** Whether a query comes next, perhaps in parentheses. */
  boolean atQuery() {
    return at("SELECT")
        || at("WITH")
        || (peek(0) instanceof Piece.Group group && new PieceCursor(group.pieces()).atQuery());
  }

  boolean atKind(Token.Kind kind) {
    return peek(0) instanceof Piece.Leaf leaf && leaf.token().kind() == kind;
  }

  boolean atName() {
    return atKind(Token.Kind.WORD) || atKind(Token.Kind.QUOTED_NAME);
  }

  String name() {
    if (!atName()) {
      throw unexpected();
    }
    return ((Piece.Leaf) next()).token().name();
  }

  /** It stops before the {@code .*} of {@code t.*}. */
  Term.Name dottedName() {
    List<String> parts = new ArrayList<>(List.of(name()));
    while (!at(".", "*") && accept(".")) {
      parts.add(name());
    }
    return new Term.Name(parts);
  }

  /** The last parts of the names in the next pair of parentheses. */
  List<String> names() {
    return group().split().stream()
        .map(item -> item.whole(PieceCursor::dottedName).last())
        .toList();
  }

  /** In lower case and without its sign or quotes. */
  String userVariable() {
    String text = atKind(Token.Kind.VARIABLE) ? ((Piece.Leaf) peek(0)).token().text() : "@@";
    if (text.startsWith("@@")) {
      throw unexpected();
    }
    next();
    return text.substring(1).replaceAll("^[`'\"]|[`'\"]$", "").toLowerCase(Locale.ROOT);
  }

  /** Takes the pieces before the first place where the test holds, or else all that are left. */
  PieceCursor upTo(Predicate<PieceCursor> stop) {
    int start = at;
    while (hasNext()
        && ((at > 0 && pieces.get(at - 1).is(".")) || peek(1).is(".") || !stop.test(this))) {
      at++;
    }
    return new PieceCursor(pieces.subList(start, at));
  }

  PieceCursor upToAny(String... words) {
    return upTo(here -> Arrays.stream(words).anyMatch(here::at));
  }

  /** Takes all that is left, as the items between its commas. */
  List<PieceCursor> split() {
    List<PieceCursor> items = new ArrayList<>();
    if (hasNext()) {
      do {
        items.add(upTo(here -> here.peek(0).is(",")));
      } while (accept(","));
    }
    return items;
  }

  /** What is left, without moving. */
  List<Piece> rest() {
    return pieces.subList(at, pieces.size());
  }

  /** Reads something that must take up all that is left. */
  <T> T whole(Function<PieceCursor, T> reader) {
    T read = reader.apply(this);
    expectEnd();
    return read;
  }

  NotModelled unexpected() {
    return Conversion.unparsable(
        rest().stream()
            .limit(3)
            .map(
                piece ->
                    piece instanceof Piece.Leaf leaf
                        ? leaf.token().text()
                        : piece instanceof Piece.Group ? "(...)" : "?")
            .collect(Collectors.joining(" ")));
  }
}
