package dev.augur.engine.bind.syntax;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Writes one operand of a skeleton: prefix and postfix operators and special forms become calls.
 */
final class Operands {
  private static final Set<String> KEYWORDS =
      Skeleton.words(
          "NULL TRUE FALSE DEFAULT CURRENT_TIMESTAMP CURRENT_DATE CURRENT_TIME LOCALTIME"
              + " LOCALTIMESTAMP UTC_TIMESTAMP UTC_DATE UTC_TIME CURRENT_USER");
  private static final Set<String> PREFIXES = Skeleton.words("- + ~ ! BINARY");
  private static final Set<String> QUANTIFIERS = Skeleton.words("EXISTS ANY SOME ALL");
  private static final Set<String> TEMPORAL_TYPES = Skeleton.words("DATE TIME TIMESTAMP");
  private static final Pattern UNIT =
      Pattern.compile("(MICROSECOND|SECOND|MINUTE|HOUR|DAY|WEEK|MONTH|QUARTER|YEAR)(_[A-Z]+)?");

  private final Atoms atoms;
  private final Dialect dialect;
  private int depth;

  Operands(Atoms atoms, Dialect dialect) {
    this.atoms = atoms;
    this.dialect = dialect;
  }

  Atoms atoms() {
    return atoms;
  }

  /** The skeleton of all that is left. */
  String all(PieceCursor cursor) {
    return upTo(cursor, word -> false);
  }

  private String upTo(PieceCursor cursor, Predicate<String> stop) {
    return new Skeleton(this, cursor).write(stop);
  }

  String write(PieceCursor cursor) {
    Piece.checkDepth(++depth);
    String word = cursor.peek(0).word();
    String operand;
    if (PREFIXES.contains(word)) {
      cursor.next();
      operand = word.equals("+") ? write(cursor) : atoms.call(word, "", write(cursor));
    } else {
      operand = withPostfixes(primary(cursor, word), cursor);
    }
    depth--;
    return operand;
  }

  private String withPostfixes(String operand, PieceCursor cursor) {
    String word = cursor.peek(0).word();
    String longer;
    if (cursor.accept("COLLATE")) {
      longer = atoms.call(word, nameOrString(cursor), operand);
    } else if (cursor.acceptAny("->", "->>")) {
      longer = atoms.call(word, "", operand, primary(cursor, ""));
    } else if (cursor.accept("MEMBER", "OF")) {
      longer = atoms.call("JSON_MEMBER_OF", "", all(cursor.group()), operand);
    } else if (word.equals("||") && dialect.hasMode("PIPES_AS_CONCAT")) {
      cursor.next();
      longer = atoms.call("CONCAT", "", operand, write(cursor));
    } else {
      return operand;
    }
    atoms.countNesting();
    return withPostfixes(longer, cursor);
  }

  private String primary(PieceCursor cursor, String word) {
    Piece after = cursor.peek(1);
    if (cursor.atGroup()) {
      return "(" + all(cursor.group()) + ")";
    } else if (cursor.peek(0) instanceof Piece.Literal) {
      return "?" + (((Piece.Literal) cursor.next()).slot() + 1);
    } else if (cursor.atKind(Token.Kind.VARIABLE)) {
      return variable(cursor);
    } else if (cursor.accept("*")) {
      return atoms.term(new Term.Star(List.of()));
    } else if (after.is(".")) {
      return dotted(cursor);
    } else if (cursor.accept("NEXT", "VALUE", "FOR") || cursor.accept("PREVIOUS", "VALUE", "FOR")) {
      return atoms.call(word.equals("NEXT") ? "NEXTVAL" : "LASTVAL", "", dotted(cursor));
    } else if (cursor.accept("CASE")) {
      String arms = upTo(cursor, "END"::equals);
      cursor.expect("END");
      return "CASE" + arms + " END";
    } else if (word.equals("INTERVAL") && !isArgumentList(after)) {
      cursor.next();
      String amount = upTo(cursor, UNIT.asMatchPredicate());
      return atoms.call("INTERVAL", cursor.next().word(), amount);
    } else if (after instanceof Piece.Literal && word.startsWith("_")) {
      return atoms.call("_", cursor.name().substring(1), primary(cursor, ""));
    } else if (after instanceof Piece.Literal && TEMPORAL_TYPES.contains(word)) {
      return atoms.call("LITERAL OF", cursor.next().word(), primary(cursor, ""));
    } else if (after instanceof Piece.Group) {
      return call(cursor, word);
    } else if (KEYWORDS.contains(word)) {
      return atoms.term(Term.Call.of(cursor.next().word()));
    }
    return atoms.name(cursor.name());
  }

  private static boolean isArgumentList(Piece piece) {
    return piece instanceof Piece.Group group
        && !new PieceCursor(group.pieces()).atQuery()
        && group.pieces().stream().anyMatch(inner -> inner.is(","));
  }

  private String variable(PieceCursor cursor) {
    String text = ((Piece.Leaf) cursor.peek(0)).token().text();
    if (text.startsWith("@@")) {
      cursor.next();
      return atoms.call("@@", text.substring(2).toLowerCase(Locale.ROOT));
    }
    String name = cursor.userVariable();
    return cursor.accept(":=")
        ? atoms.call(":=", name, upTo(cursor, word -> !Skeleton.isOperator(word)))
        : atoms.call("@", name);
  }

  private String dotted(PieceCursor cursor) {
    Term.Name name = cursor.dottedName();
    if (cursor.accept(".", "*")) {
      return atoms.term(new Term.Star(name.parts()));
    }
    if (cursor.atGroup()) {
      throw new NotModelled("the stored function " + String.join(".", name.parts()));
    }
    return String.join(".", name.parts().stream().map(atoms::name).toList());
  }

  /** The parentheses after {@code IN}. A list of literals, however long, is one atom. */
  String list(PieceCursor inside) {
    List<Piece> pieces = inside.remaining();
    List<Term> literals = new ArrayList<>();
    for (int at = 0; at < pieces.size(); at += 2) {
      if (!(pieces.get(at) instanceof Piece.Literal literal)
          || (at > 0 && !pieces.get(at - 1).is(","))
          || pieces.size() % 2 == 0) {
        return "(" + all(inside) + ")";
      }
      literals.add(new Term.Slot(literal.slot()));
    }
    return "(" + atoms.add(new Atom.Terms(literals)) + ")";
  }

  String nameOrString(PieceCursor cursor) {
    return cursor.peek(0) instanceof Piece.Literal
        ? atoms.pin(((Piece.Literal) cursor.next()).slot()).text()
        : cursor.name();
  }

  /** A call, or the name and column list of a common or derived table, which looks like one. */
  private String call(PieceCursor cursor, String word) {
    String written = cursor.name();
    PieceCursor inside = cursor.group();
    if (QUANTIFIERS.contains(word)) {
      return atoms.call(word.equals("SOME") ? "ANY" : word, "", "(" + all(inside) + ")");
    }
    String call = inside.whole(arguments -> specialCall(word, written, arguments));
    if (!cursor.accept("OVER")) {
      return call;
    }
    return call + " OVER " + write(cursor);
  }

  private String specialCall(String name, String written, PieceCursor inside) {
    return switch (name) {
      case "CAST", "CONVERT" -> {
        String operand = all(inside.upToAny("AS", ",", "USING"));
        yield atoms.call(inside.next().is("USING") ? "USING" : "CAST", text(inside), operand);
      }
      case "EXTRACT", "TIMESTAMPADD", "TIMESTAMPDIFF" -> {
        String unit = inside.next().word();
        inside.next();
        yield atoms.call(name, unit, all(inside));
      }
      case "POSITION" -> {
        String sought = all(inside.upToAny("IN"));
        inside.expect("IN");
        yield atoms.call("LOCATE", "", sought, all(inside));
      }
      case "SUBSTRING", "SUBSTR", "MID" -> {
        List<String> arguments = new ArrayList<>();
        do {
          arguments.add(all(inside.upToAny("FROM", "FOR")));
        } while (inside.acceptAny("FROM", "FOR"));
        yield atoms.call(name, "", String.join(",", arguments));
      }
      case "TRIM" -> trim(inside);
      case "GROUP_CONCAT" -> {
        String arguments = all(inside.upToAny("SEPARATOR", "LIMIT"));
        yield atoms.call(name, inside.accept("SEPARATOR") ? nameOrString(inside) : ",", arguments);
      }
      case "MATCH" -> throw new NotModelled("a full-text search");
      default -> {
        inside.accept("ALL");
        yield atoms.call(name.isEmpty() ? Quoting.name(written) : name, written, all(inside));
      }
    };
  }

  private String trim(PieceCursor inside) {
    String name = inside.accept("LEADING") ? "LTRIM" : inside.accept("TRAILING") ? "RTRIM" : "TRIM";
    inside.accept("BOTH");
    String first = all(inside.upToAny("FROM"));
    if (!inside.accept("FROM")) {
      return atoms.call(name, "", first);
    }
    return atoms.call(name, "", all(inside) + (first.isEmpty() ? "" : "," + first));
  }

  /** The bounds of a window's frame. */
  String frame(PieceCursor cursor) {
    StringJoiner frame = new StringJoiner(" ");
    while (!cursor.atEnd()) {
      frame.add(
          cursor.peek(0) instanceof Piece.Literal ? primary(cursor, "") : cursor.next().word());
    }
    return frame.toString();
  }

  /** All that is left as SQL, with its literals' values, as the name of a type needs. */
  private String text(PieceCursor cursor) {
    StringBuilder text = new StringBuilder();
    while (!cursor.atEnd()) {
      if (cursor.atGroup()) {
        text.append('(').append(text(cursor.group())).append(')');
      } else {
        text.append(' ').append(cursor.accept(",") ? "," : nameOrString(cursor));
      }
    }
    return text.toString().replace(" ,", ",").strip();
  }
}
