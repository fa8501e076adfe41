package dev.augur.replay.sql;

import dev.augur.replay.sql.Rewriter.Confined;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/**
 * A recorded trigger or stored function, written anew for a scratch database. Its frame is ours:
 * blocks, IF, variables, SIGNAL and RETURN. Every statement and expression inside goes through the
 * {@link Rewriter}, and anything else is refused.
 */
public final class ProgramDefinition {
  /** Set on the connection that loads the starting rows, which must fire nothing. */
  public static final String LOADING_FLAG = "@augur_loading";

  private static final int DEEPEST_NESTING = 64;

  private static final Set<String> TYPE_SYMBOLS = Set.of("(", ")", ",");

  /** The words that may follow a type's name. */
  private static final Set<String> TYPE_WORDS =
      Set.of("unsigned", "signed", "zerofill", "binary", "precision");

  private final String name;
  private final List<Token> tokens;
  private final Rewriter rewriter;
  private final Set<String> variables = new HashSet<>();
  private final List<Confined> parts = new ArrayList<>();
  private int at;
  private int depth;

  /**
   * A program that is safe to create, with its database as the default.
   *
   * @param parts its statements and expressions
   */
  public record Rewritten(String create, String drop, List<Confined> parts) {}

  private ProgramDefinition(String name, String definition, Rewriter rewriter) {
    this.name = name;
    this.rewriter = rewriter;
    tokens = Lexer.code(definition, true);
  }

  public static Rewritten trigger(
      String database, String name, String definition, Rewriter rewriter) {
    ProgramDefinition program = new ProgramDefinition(name, definition, rewriter.inTrigger());
    TriggerTiming timing = TriggerTiming.of(name, definition);
    program.skipPast("EACH");
    program.expect("ROW");
    if (program.accept("FOLLOWS") || program.accept("PRECEDES")) {
      program.word();
    }
    String qualified = database + "." + Quoting.name(name);
    String create =
        "CREATE TRIGGER %s %s %s ON %s.%s FOR EACH ROW IF %s IS NULL THEN %s; END IF"
            .formatted(
                qualified,
                timing.before() ? "BEFORE" : "AFTER",
                timing.event(),
                database,
                Quoting.name(timing.table()),
                LOADING_FLAG,
                program.body());
    return new Rewritten(create, "DROP TRIGGER IF EXISTS " + qualified, program.parts);
  }

  public static Rewritten function(
      String database, String name, String definition, Rewriter rewriter) {
    ProgramDefinition program = new ProgramDefinition(name, definition, rewriter);
    program.skipPast("FUNCTION");
    program.skipPast("(");
    StringJoiner parameters = new StringJoiner(", ");
    while (!program.accept(")")) {
      parameters.add(program.declared() + " " + program.type());
      program.accept(",");
    }
    program.expect("RETURNS");
    String returns = program.type();
    while (!program.seesAny("BEGIN", "RETURN", "IF")) {
      program.next();
    }
    String qualified = database + "." + Quoting.name(name);
    String create =
        "CREATE FUNCTION %s(%s) RETURNS %s READS SQL DATA SQL SECURITY INVOKER %s"
            .formatted(qualified, parameters, returns, program.body());
    return new Rewritten(create, "DROP FUNCTION IF EXISTS " + qualified, program.parts);
  }

  private String body() {
    String body = statement();
    accept(";");
    if (at < tokens.size()) {
      throw refusal();
    }
    return body;
  }

  private String statement() {
    if (accept("BEGIN")) {
      String block = "BEGIN " + statements() + "END";
      expect("END");
      return block;
    }
    if (accept("IF")) {
      return branches();
    }
    if (accept("DECLARE")) {
      return declaration();
    }
    if (accept("SET")) {
      return "SET " + assignments(false);
    }
    if (accept("SIGNAL")) {
      expect("SQLSTATE");
      accept("VALUE");
      return "SIGNAL SQLSTATE " + string() + (accept("SET") ? " SET " + assignments(true) : "");
    }
    if (accept("RETURN")) {
      return "RETURN " + expression(";");
    }
    if (seesAny("SELECT")) {
      return selectInto();
    }
    if (!seesAny("INSERT", "REPLACE", "UPDATE", "DELETE")) {
      throw refusal();
    }
    return confined(upTo(";"));
  }

  private String statements() {
    if (++depth > DEEPEST_NESTING) {
      throw refusal();
    }
    StringBuilder all = new StringBuilder();
    while (!seesAny("END", "ELSE", "ELSEIF")) {
      all.append(statement()).append("; ");
      expect(";");
    }
    depth--;
    return all.toString();
  }

  private String branches() {
    StringBuilder sql = new StringBuilder();
    do {
      sql.append(sql.isEmpty() ? "IF " : "ELSEIF ").append(expression("THEN")).append(" THEN ");
      expect("THEN");
      sql.append(statements());
    } while (accept("ELSEIF"));
    sql.append(accept("ELSE") ? "ELSE " + statements() : "");
    expect("END");
    expect("IF");
    return sql + "END IF";
  }

  /** A handler, a cursor or a condition is no type that ends here, and so is refused. */
  private String declaration() {
    StringJoiner names = new StringJoiner(", ");
    do {
      names.add(declared());
    } while (accept(","));
    return "DECLARE "
        + names
        + " "
        + type()
        + (accept("DEFAULT") ? " DEFAULT " + expression(";") : "");
  }

  private String assignments(boolean ofSignal) {
    StringJoiner all = new StringJoiner(", ");
    do {
      String target = ofSignal ? word() : accept("NEW") ? column() : variable();
      if (!accept(":=")) {
        expect("=");
      }
      all.add(target + " = " + expression(";", ","));
    } while (accept(","));
    return all.toString();
  }

  private String selectInto() {
    String head = upTo("INTO", ";");
    expect("INTO");
    StringJoiner targets = new StringJoiner(", ");
    do {
      targets.add(variable());
    } while (accept(","));
    return confined(head + " " + upTo(";")) + " INTO " + targets;
  }

  private String column() {
    expect(".");
    return "NEW." + Quoting.name(name());
  }

  private String declared() {
    String variable = name();
    variables.add(variable.toLowerCase(Locale.ROOT));
    return Quoting.name(variable);
  }

  /** Any other name would be one of the server's variables. */
  private String variable() {
    String variable = name();
    if (!variables.contains(variable.toLowerCase(Locale.ROOT))) {
      throw refusal();
    }
    return Quoting.name(variable);
  }

  private String type() {
    StringBuilder type = new StringBuilder(word());
    for (boolean open = seesAny("("); open; ) {
      Token token = next();
      if (token.kind() == Token.Kind.STRING) {
        type.append(Quoting.string(token.unquoted(true)));
      } else if (token.kind() == Token.Kind.NUMBER || TYPE_SYMBOLS.contains(token.text())) {
        type.append(token.text());
      } else {
        throw refusal();
      }
      open = !token.is(")");
    }
    while (at < tokens.size()) {
      if (TYPE_WORDS.contains(tokens.get(at).text().toLowerCase(Locale.ROOT))) {
        type.append(' ').append(word());
      } else if (accept("CHARSET") || (accept("CHARACTER") && accept("SET"))) {
        type.append(" CHARSET ").append(word());
      } else if (accept("COLLATE")) {
        type.append(" COLLATE ").append(word());
      } else {
        break;
      }
    }
    return type.toString();
  }

  private String expression(String... ends) {
    return confined("DO " + upTo(ends)).substring("DO ".length());
  }

  private String confined(String sql) {
    Confined part = rewriter.statement(sql);
    parts.add(part);
    return part.sql();
  }

  /**
   * The text before the first of these that is outside parentheses and CASE. The count of what is
   * open never exceeds the server's, so a THEN that would begin a statement there is seen here.
   */
  private String upTo(String... ends) {
    int from = at;
    for (int open = 0; at < tokens.size() && !(open <= 0 && seesAny(ends)); at++) {
      if (open <= 0 && seesAny("THEN")) {
        throw refusal();
      }
      boolean isPartOfName =
          Excerpts.spell(tokens, at - 1, ".") || Excerpts.spell(tokens, at + 1, ".");
      if (seesAny("(") || (seesAny("CASE") && !isPartOfName)) {
        open++;
      } else if (seesAny(")") || (seesAny("END") && open > 0)) {
        open--;
      }
    }
    return Excerpts.of(tokens, from, at);
  }

  private String word() {
    String word = name();
    if (!word.matches("[A-Za-z]\\w*")) {
      throw refusal();
    }
    return word;
  }

  private String name() {
    Token token = next();
    if (!token.isName()) {
      throw refusal();
    }
    return token.name();
  }

  private String string() {
    Token token = next();
    if (token.kind() != Token.Kind.STRING) {
      throw refusal();
    }
    return Quoting.string(token.unquoted(true));
  }

  private void skipPast(String word) {
    while (!accept(word)) {
      next();
    }
  }

  private void expect(String word) {
    if (!accept(word)) {
      throw refusal();
    }
  }

  private boolean accept(String word) {
    boolean seen = seesAny(word);
    at += seen ? 1 : 0;
    return seen;
  }

  private boolean seesAny(String... words) {
    return List.of(words).stream().anyMatch(word -> Excerpts.spell(tokens, at, word));
  }

  private Token next() {
    if (at >= tokens.size()) {
      throw refusal();
    }
    return tokens.get(at++);
  }

  private RefusedSql refusal() {
    String near = Excerpts.of(tokens, Math.max(0, at - 2), Math.min(tokens.size(), at + 3));
    return new RefusedSql(
        "Replay creates only stored programs of plain statements, and "
            + name
            + " has more, near: "
            + near);
  }
}
