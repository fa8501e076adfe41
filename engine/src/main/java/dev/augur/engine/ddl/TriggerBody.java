package dev.augur.engine.ddl;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;

/** Cuts a trigger's body into its steps, and leaves their SQL as text. */
public final class TriggerBody {
  private static final int DEEPEST_NESTING = 100;

  private final TokenCursor cursor;

  /** One thing that a trigger does. */
  public sealed interface Step {}

  /** An INSERT, REPLACE, UPDATE or DELETE. */
  public record Write(String sql) implements Step {}

  /** {@code SET NEW.column = valueSql}. */
  public record Assign(String column, String valueSql) implements Step {}

  /** {@code IF}. An {@code ELSEIF} is another one in {@code otherwise}. */
  public record Branch(String conditionSql, List<Step> then, List<Step> otherwise)
      implements Step {}

  /** {@code SIGNAL} of an error. */
  public record Signal(String state) implements Step {}

  private TriggerBody(TokenCursor cursor) {
    this.cursor = cursor;
  }

  /** Throws {@link NotModelled} at anything else, such as a local variable or a loop. */
  public static List<Step> parse(String bodySql, Dialect dialect) {
    TokenCursor cursor = TokenCursor.of(bodySql, dialect.withSqlMode(""));
    List<Step> steps = new TriggerBody(cursor).statement(0);
    cursor.expectEnd();
    return steps;
  }

  private List<Step> statement(int depth) {
    if (cursor.accept("BEGIN")) {
      List<Step> steps = block(depth);
      cursor.expect("END");
      return steps;
    } else if (cursor.accept("IF")) {
      return branch(depth);
    } else if (cursor.accept("SET")) {
      return assignments();
    } else if (cursor.accept("SIGNAL", "SQLSTATE")) {
      return List.of(signal());
    } else if (cursor.isAny("INSERT", "REPLACE", "UPDATE", "DELETE")) {
      return List.of(new Write(textUpTo(";")));
    }
    throw cursor.unexpected();
  }

  private List<Step> block(int depth) {
    if (depth > DEEPEST_NESTING) {
      throw new NotModelled("blocks that nest too deep");
    }
    List<Step> steps = new ArrayList<>();
    while (!cursor.isAny("END", "ELSE", "ELSEIF")) {
      steps.addAll(statement(depth + 1));
      cursor.expect(";");
    }
    return steps;
  }

  private List<Step> branch(int depth) {
    String condition = textUpTo("THEN");
    cursor.expect("THEN");
    List<Step> then = block(depth);
    if (cursor.accept("ELSEIF")) {
      return List.of(new Branch(condition, then, branch(depth + 1)));
    }
    List<Step> otherwise = cursor.accept("ELSE") ? block(depth) : List.of();
    cursor.expect("END", "IF");
    return List.of(new Branch(condition, then, otherwise));
  }

  private List<Step> assignments() {
    List<Step> steps = new ArrayList<>();
    do {
      if (cursor.is(Token.Kind.VARIABLE) || !cursor.peekName().equalsIgnoreCase("NEW")) {
        throw cursor.unexpected();
      }
      cursor.skip();
      cursor.expect(".");
      String column = cursor.name();
      if (!cursor.accept(":=")) {
        cursor.expect("=");
      }
      steps.add(new Assign(column, textUpTo(",")));
    } while (cursor.accept(","));
    return steps;
  }

  /** A state that starts with 0 is a warning, or has an error number of its own. */
  private Step signal() {
    cursor.accept("VALUE");
    String state = cursor.name();
    if (state.startsWith("0")) {
      throw new NotModelled("a signal of the state " + state);
    }
    if (cursor.accept("SET", "MESSAGE_TEXT", "=")) {
      cursor.next();
    }
    return new Signal(state);
  }

  /** Up to the end of the statement, or to the word outside any parentheses and CASE. */
  private String textUpTo(String end) {
    int start = cursor.position();
    int cases = 0;
    while (!cursor.atEnd() && !cursor.is(";") && (cases > 0 || !cursor.is(end))) {
      cases += cursor.is("CASE") ? 1 : cases > 0 && cursor.is("END") ? -1 : 0;
      cursor.accept(".");
      cursor.skip();
    }
    return cursor.textFrom(start);
  }
}
