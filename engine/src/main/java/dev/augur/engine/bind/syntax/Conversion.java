package dev.augur.engine.bind.syntax;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.select.Select;

/** Has JSqlParser read the skeleton of a query or an expression, and converts its answer. */
final class Conversion {
  private interface Production<T> {
    T read(CCJSqlParser parser) throws ParseException;
  }

  private final Atoms atoms;
  private final Operands operands;

  Conversion(Atoms atoms, Dialect dialect) {
    this.atoms = atoms;
    operands = new Operands(atoms, dialect);
  }

  static NotModelled unparsable(String place) {
    return new NotModelled(
        "SQL that cannot be parsed "
            + (place.isEmpty() ? "at the end of a clause" : "near '" + place + "'"));
  }

  QuerySyntax query(PieceCursor cursor) {
    Select select = parse(operands.all(cursor), CCJSqlParser::Select);
    return new QueryConversion(atoms).query(select);
  }

  /** Most values of an INSERT are one literal or NULL, and need no parser. */
  Term term(PieceCursor cursor) {
    if (cursor.remaining().size() == 1) {
      if (cursor.peek(0) instanceof Piece.Literal literal) {
        return new Term.Slot(literal.slot());
      }
      if (cursor.is("NULL") || cursor.is("DEFAULT")) {
        return Term.Call.of(cursor.peek(0).word());
      }
    }
    Expression expression = parse(operands.all(cursor), CCJSqlParser::Expression);
    return new QueryConversion(atoms).terms().term(expression);
  }

  /** The direct parser: the library's own entry points start a thread for each statement. */
  private <T> T parse(String skeleton, Production<T> production) {
    if (skeleton.isEmpty()) {
      throw unparsable("");
    }
    CCJSqlParser parser = new CCJSqlParser(new StringProvider(skeleton));
    try {
      T parsed = production.read(parser);
      if (parser.getNextToken().kind != CCJSqlParserConstants.EOF) {
        throw unparsableAt(parser.token);
      }
      return parsed;
    } catch (ParseException | TokenMgrException refused) {
      throw unparsableAt(parser.token);
    }
  }

  /** Quotes the words from that token on as the statement has them, with a ? for each literal. */
  private NotModelled unparsableAt(net.sf.jsqlparser.parser.Token first) {
    String words =
        Stream.iterate(first, Objects::nonNull, token -> token.next)
            .map(token -> token.image)
            .filter(image -> image != null && !image.isEmpty())
            .limit(3)
            .map(atoms::written)
            .collect(Collectors.joining(" "));
    return unparsable(words);
  }
}
