package dev.augur.engine.ddl;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Routine;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the body of a trigger, procedure or function into its steps, and leaves their SQL as text.
 * Anything else, such as a cursor, throws {@link NotModelled}.
 */
public final class ProgramBody {
  private static final int DEEPEST_NESTING = 100;
  private static final String[] VERBS = {
    "SELECT",
    "WITH",
    "INSERT",
    "REPLACE",
    "UPDATE",
    "DELETE",
    "DO",
    "CALL",
    "START",
    "COMMIT",
    "ROLLBACK",
    "SAVEPOINT",
    "RELEASE"
  };

  private final TokenCursor cursor;
  private final Collation collation;

  /** One thing that a program does. The names of variables and labels are in lower case. */
  public sealed interface Step {}

  /** A statement that a client could send. */
  public record Sql(String sql) implements Step {}

  /** {@code SELECT ... INTO} local variables, without that clause. */
  public record Fetch(String sql, List<String> variables) implements Step {}

  public record Declare(String name, SqlType type, String valueSql) implements Step {}

  /** {@code DECLARE ... HANDLER}, which changes nothing as long as all goes well. */
  public record Handler(boolean catchesNotFound) implements Step {}

  /** {@code SET name = valueSql}. The name of a trigger's column is {@code new.column}. */
  public record Assign(String name, String valueSql) implements Step {}

  /** {@code IF}. An {@code ELSEIF} is another one in {@code otherwise}. */
  public record Branch(String conditionSql, List<Step> then, List<Step> otherwise)
      implements Step {}

  /** Steps that can be left by their label, and in a loop run again until then. */
  public record Labelled(String label, List<Step> body, boolean loops) implements Step {}

  public record Leave(String label) implements Step {}

  public record Return(String valueSql) implements Step {}

  /** {@code SIGNAL} of an error. */
  public record Signal(String state) implements Step {}

  /** A parameter of a procedure or function. */
  public record Parameter(String name, SqlType type, boolean in, boolean out) {}

  /** A procedure, or a function if it {@code returns} a type. */
  public record Signed(List<Parameter> parameters, @Nullable SqlType returns, List<Step> body) {}

  private ProgramBody(String sql, Collation collation, Dialect dialect) {
    cursor = TokenCursor.of(sql, dialect.withSqlMode(""));
    this.collation = collation;
  }

  public static List<Step> ofTrigger(String bodySql, Dialect dialect) {
    return new ProgramBody(bodySql, dialect.serverCollation(), dialect).whole();
  }

  public static Signed of(Routine routine, Catalog catalog) {
    Collation collation =
        catalog
            .databases()
            .getOrDefault(routine.name().database(), catalog.dialect().serverCollation());
    return new ProgramBody(routine.definition(), collation, catalog.dialect())
        .routine(routine.kind());
  }

  private Signed routine(Routine.Kind kind) {
    while (!cursor.accept(kind.name())) {
      cursor.next();
    }
    while (!cursor.is("(")) {
      cursor.next();
    }
    List<Parameter> parameters = cursor.group().split().stream().map(this::parameter).toList();
    SqlType returns = cursor.accept("RETURNS") ? type(cursor) : null;
    while (cursor.isAny(
            "NOT",
            "DETERMINISTIC",
            "CONTAINS",
            "NO",
            "READS",
            "MODIFIES",
            "SQL",
            "DATA",
            "SECURITY",
            "DEFINER",
            "INVOKER",
            "LANGUAGE")
        || cursor.accept("COMMENT")) {
      cursor.next();
    }
    return new Signed(parameters, returns, whole());
  }

  private Parameter parameter(TokenCursor item) {
    boolean onlyOut = item.accept("OUT");
    boolean out = onlyOut || item.accept("INOUT");
    item.accept("IN");
    return new Parameter(lowerCaseName(item), type(item), !onlyOut, out);
  }

  private SqlType type(TokenCursor from) {
    TypeParser type = new TypeParser(from);
    boolean more = true;
    while (more) {
      more = type.readAttribute(from);
    }
    return type.resolve(collation);
  }

  private static String lowerCaseName(TokenCursor from) {
    return from.name().toLowerCase(Locale.ROOT);
  }

  private List<Step> whole() {
    List<Step> steps = statement(0);
    cursor.expectEnd();
    return steps;
  }

  private List<Step> statement(int depth) {
    if (cursor.isAny(VERBS)) {
      return List.of(sql());
    } else if (cursor.accept("IF")) {
      return branch(depth);
    } else if (cursor.accept("SET")) {
      return assignments();
    } else if (cursor.accept("DECLARE")) {
      return cursor.acceptAny("EXIT", "CONTINUE") ? handler() : declarations();
    } else if (cursor.accept("SIGNAL", "SQLSTATE")) {
      return List.of(signal());
    } else if (cursor.accept("RETURN")) {
      return List.of(new Return(textUpTo(";")));
    } else if (cursor.accept("LEAVE")) {
      return List.of(new Leave(lowerCaseName(cursor)));
    }
    return compound(depth);
  }

  private List<Step> compound(int depth) {
    String label = cursor.isAny("BEGIN", "WHILE", "LOOP", "REPEAT") ? "" : lowerCaseName(cursor);
    if (!label.isEmpty() && !cursor.accept(":")) {
      throw new NotModelled(label.toUpperCase(Locale.ROOT) + " in a stored program");
    }
    String kind = cursor.word();
    List<Step> leave = List.of(new Leave(label));
    List<Step> body = new ArrayList<>();
    if (kind.equals("WHILE")) {
      body.add(new Branch(textUpTo("DO"), List.of(), leave));
      cursor.expect("DO");
    }
    body.addAll(block(depth));
    if (cursor.accept("UNTIL")) {
      body.add(new Branch(textUpTo("END"), leave, List.of()));
    }
    cursor.expect("END");
    cursor.accept(kind);
    if (!label.isEmpty() && !cursor.atEnd() && !cursor.is(";")) {
      cursor.next();
    }
    boolean loops = !kind.equals("BEGIN");
    return loops || !label.isEmpty() ? List.of(new Labelled(label, body, loops)) : body;
  }

  private List<Step> block(int depth) {
    if (depth > DEEPEST_NESTING) {
      throw new NotModelled("blocks that nest too deep");
    }
    List<Step> steps = new ArrayList<>();
    while (!cursor.isAny("END", "ELSE", "ELSEIF", "UNTIL")) {
      steps.addAll(statement(depth + 1));
      cursor.expect(";");
    }
    return steps;
  }

  private Step sql() {
    boolean query = cursor.isAny("SELECT", "WITH");
    String head = textUpTo(query ? "INTO" : ";");
    if (!cursor.accept("INTO")) {
      return new Sql(head);
    }
    if (cursor.is(Token.Kind.VARIABLE)) {
      return new Sql(head + " INTO " + textUpTo(";"));
    }
    List<String> variables = new ArrayList<>();
    do {
      variables.add(lowerCaseName(cursor));
    } while (cursor.accept(","));
    return new Fetch((head + " " + textUpTo(";")).strip(), variables);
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

  private List<Step> declarations() {
    List<String> names = new ArrayList<>();
    do {
      names.add(lowerCaseName(cursor));
    } while (cursor.accept(","));
    SqlType type = type(cursor);
    String value = cursor.accept("DEFAULT") ? textUpTo(";") : "NULL";
    return names.stream().<Step>map(name -> new Declare(name, type, value)).toList();
  }

  /** Only SQLEXCEPTION is sure not to be raised by a query that finds no row. */
  private List<Step> handler() {
    cursor.expect("HANDLER", "FOR");
    boolean onlyErrors = cursor.is("SQLEXCEPTION");
    while (!cursor.isAny(VERBS) && !cursor.isAny("BEGIN", "SET", "RETURN", "RESIGNAL")) {
      onlyErrors &= cursor.next().is("SQLEXCEPTION");
    }
    int open = 0;
    while (open > 0 || !cursor.is(";")) {
      if (!cursor.accept("END", "IF")) {
        open += cursor.is("BEGIN") ? 1 : cursor.is("END") ? -1 : 0;
        cursor.skip();
      }
    }
    return List.of(new Handler(!onlyErrors));
  }

  private List<Step> assignments() {
    List<Step> steps = new ArrayList<>();
    do {
      if (cursor.is(Token.Kind.VARIABLE)) {
        steps.add(new Sql("SET " + textUpTo(",")));
        continue;
      }
      String name = lowerCaseName(cursor) + (cursor.accept(".") ? "." + lowerCaseName(cursor) : "");
      if (!cursor.accept(":=")) {
        cursor.expect("=");
      }
      steps.add(new Assign(name, textUpTo(",")));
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
