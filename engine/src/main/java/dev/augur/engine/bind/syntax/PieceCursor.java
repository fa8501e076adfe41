package dev.augur.engine.bind.syntax;

import dev.augur.engine.value.NotModelled;
import dev.augur.trace.text.Cursor;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A position among the pieces of one level of parentheses. */
final class PieceCursor extends Cursor<Piece> {
  private static final Piece END = new Piece.Leaf(new Token(Token.Kind.SYMBOL, "", 0, 0));

  PieceCursor(List<Piece> pieces) {
    super(pieces);
  }

  @Override
  protected boolean matches(Piece piece, String word) {
    return piece.is(word);
  }

  /** Past the end there is a symbol without text. */
  Piece peek(int distance) {
    return Objects.requireNonNullElse(ahead(distance), END);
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
    return is("SELECT")
        || is("WITH")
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
    while (!is(".", "*") && accept(".")) {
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
    int start = position();
    boolean afterDot = false;
    while (!atEnd() && (afterDot || peek(1).is(".") || !stop.test(this))) {
      afterDot = next().is(".");
    }
    return new PieceCursor(since(start));
  }

  PieceCursor upToAny(String... words) {
    return upTo(here -> here.isAny(words));
  }

  /** Takes all that is left, as the items between its commas. */
  List<PieceCursor> split() {
    List<PieceCursor> items = new ArrayList<>();
    if (!atEnd()) {
      do {
        items.add(upTo(here -> here.peek(0).is(",")));
      } while (accept(","));
    }
    return items;
  }

  /** Reads something that must take up all that is left. */
  <T> T whole(Function<PieceCursor, T> reader) {
    T read = reader.apply(this);
    expectEnd();
    return read;
  }

  @Override
  public NotModelled unexpected() {
    return Conversion.unparsable(
        remaining().stream()
            .limit(3)
            .map(
                piece ->
                    piece instanceof Piece.Leaf leaf
                        ? leaf.token().text()
                        : piece instanceof Piece.Group ? "(...)" : "?")
            .collect(Collectors.joining(" ")));
  }
}
