package dev.augur.replay.sql;

import dev.augur.trace.Database;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites a recorded statement so that, sent with a scratch database as the default, it reaches
 * nothing but scratch databases and its own session.
 */
public final class Rewriter {
  private final ScratchNames names;
  private final boolean ansiQuotes;
  private final boolean lockNamesIgnoreCase;

  /** The scratch database of each stored function that may be called, by its name in lower case. */
  private final Map<String, String> functions;

  private final boolean inTrigger;

  public Rewriter(ScratchNames names, boolean ansiQuotes, boolean lockNamesIgnoreCase) {
    this(names, ansiQuotes, lockNamesIgnoreCase, Map.of(), false);
  }

  private Rewriter(
      ScratchNames names,
      boolean ansiQuotes,
      boolean lockNamesIgnoreCase,
      Map<String, String> functions,
      boolean inTrigger) {
    this.functions = functions;
    this.inTrigger = inTrigger;
    this.names = names;
    this.ansiQuotes = ansiQuotes;
    this.lockNamesIgnoreCase = lockNamesIgnoreCase;
  }

  /** Also allows calls of the recorded functions, which the caller must create confined. */
  public Rewriter withFunctionsOf(List<Database> databases) {
    Map<String, String> recorded = new HashMap<>();
    for (int index = 0; index < databases.size(); index++) {
      for (Database.StoredObject object : databases.get(index).objects()) {
        if (object.kind() == Database.StoredObject.Kind.FUNCTION) {
          recorded.putIfAbsent(object.name().toLowerCase(Locale.ROOT), names.at(index));
        }
      }
    }
    return new Rewriter(names, ansiQuotes, lockNamesIgnoreCase, recorded, inTrigger);
  }

  Rewriter inTrigger() {
    return new Rewriter(names, ansiQuotes, lockNamesIgnoreCase, functions, true);
  }

  /** A change to a row, as a trigger names it. */
  public enum RowEvent {
    INSERT,
    UPDATE,
    DELETE
  }

  /**
   * A statement that is safe to send.
   *
   * @param names all its words and names, in lower case
   * @param events the changes that it may make itself, before any cascade
   * @param isControl whether it only begins or ends a transaction, a savepoint or a table lock
   * @param sequences those that it draws from
   * @param functions the stored functions that it calls, in lower case
   */
  public record Confined(
      String sql,
      Set<String> names,
      Set<RowEvent> events,
      boolean isControl,
      Set<String> sequences,
      Set<String> functions) {
    private Confined behind(String beginning) {
      return new Confined(beginning + sql, names, events, isControl, sequences, functions);
    }
  }

  public Confined statement(String sql) {
    List<Token> tokens = Lexer.code(sql, true);
    if (Excerpts.spell(tokens, 0, "SET", "STATEMENT", "sql_select_limit", "=")
        && Excerpts.spell(tokens, 5, "FOR")
        && tokens.get(4).text().matches("\\d+")) {
      return plain(Excerpts.of(tokens, 6, tokens.size()))
          .behind("SET STATEMENT sql_select_limit = " + tokens.get(4).text() + " FOR ");
    }
    return Excerpts.spell(tokens, 0, "CREATE", "TEMPORARY", "TABLE")
        ? temporaryTable(tokens)
        : plain(sql);
  }

  private Confined plain(String sql) {
    Code code = new Code(sql, ansiQuotes);
    StatementKinds.requireAllowed(code);
    Set<String> sequences = SequenceDraws.confine(code, 0, names);
    Set<String> called = confine(code, 0);
    return new Confined(
        code.render(),
        code.names(),
        events(code),
        StatementKinds.isControl(code),
        sequences,
        called);
  }

  /** A table of the default database, with either a query or a list of columns. */
  private Confined temporaryTable(List<Token> tokens) {
    boolean ifAbsent = Excerpts.spell(tokens, 3, "IF", "NOT", "EXISTS");
    int name = ifAbsent ? 6 : 3;
    if (name + 1 >= tokens.size() || !tokens.get(name).isName() || tokens.get(name + 1).is(".")) {
      throw new RefusedSql("Replay creates temporary tables only in the default database.");
    }
    String head =
        "CREATE TEMPORARY TABLE "
            + (ifAbsent ? "IF NOT EXISTS " : "")
            + Quoting.name(tokens.get(name).name());
    int body = tokens.get(name + 1).is("AS") ? name + 2 : name + 1;
    String rest = Excerpts.of(tokens, body, tokens.size());
    if (Excerpts.spell(tokens, body, "SELECT") || Excerpts.spell(tokens, body, "(", "SELECT")) {
      return plain(rest).behind(head + " AS ");
    }
    TableDefinition table = TableDefinition.of(names, names.at(0), "t", "CREATE TABLE t " + rest);
    String columns = table.sql().substring(table.sql().indexOf('('));
    return new Confined(
        head + " " + columns, table.names(), Set.of(), false, table.sequences(), Set.of());
  }

  /** Creates the view anew from its query, without its definer's rights. */
  public Confined view(String scratchDatabase, String name, String definition) {
    Code code = new Code(definition, false);
    int view = code.find(0, "VIEW");
    int query = code.find(view, "AS") + 1;
    if (!code.is(0, "CREATE") || !code.isAny(query, "SELECT", "(", "WITH")) {
      throw code.refusal("is not a view's definition");
    }
    int columns = Math.min(code.find(view, "("), query - 1);
    for (int at = columns + 1; at < query - 2; at += 2) {
      if (!code.isName(at) || !code.isAny(at + 1, ",", ")")) {
        throw code.refusal("is not a view's definition");
      }
    }
    Set<String> sequences = SequenceDraws.confine(code, query, names);
    Set<String> called = confine(code, query);
    code.remove(0, columns);
    String algorithm = code.find(0, "TEMPTABLE") < view ? "ALGORITHM=TEMPTABLE " : "";
    String sql =
        "CREATE %sSQL SECURITY INVOKER VIEW %s.%s %s"
            .formatted(algorithm, scratchDatabase, Quoting.name(name), code.render());
    return new Confined(sql, code.names(), Set.of(), false, sequences, called);
  }

  /** Gives the stored functions that it calls. */
  private Set<String> confine(Code code, int from) {
    Set<String> called = new LinkedHashSet<>();
    StatementKinds.requireNoSideEffect(code, from);
    BitSet tablePositions = TablePositions.of(code, from);
    int insertTarget = StatementKinds.insertTarget(code);
    for (int at = from; at < code.size(); at++) {
      if (code.is(at, ".")) {
        throw code.refusal("holds a stray dot");
      }
      if (code.isName(at)) {
        int first = at;
        at = endOfName(code, first);
        int parts = (at - first) / 2 + 1;
        boolean mayBeTable = parts == 2 && tablePositions.get(first) && code.isName(at);
        if (mayBeTable && inTrigger && List.of("new", "old").contains(code.lowerCase(first))) {
          // As an argument it can only be the firing row's column, never a database's table.
          code.replace(first, "COALESCE(" + code.lowerCase(first));
          code.replace(at, Quoting.name(code.name(at)) + ")");
        } else if (parts == 3 || mayBeTable) {
          code.replace(first, scratchDatabase(code, first));
        }
        if (code.is(at + 1, "(") && first != insertTarget && !namesColumns(code, at)) {
          confineCall(code, first, at, called);
        }
      }
    }
    return called;
  }

  /** The last token of a name of up to three parts. */
  private static int endOfName(Code code, int first) {
    int last = first;
    while (last < first + 4
        && code.is(last + 1, ".")
        && (code.isName(last + 2) || code.is(last + 2, "*"))) {
      last += 2;
    }
    // MariaDB reads "FROM .t" as a keyword and a table.
    if (last > first && code.isAny(first, "FROM", "JOIN", "STRAIGHT_JOIN", "TABLE", "USING")) {
      throw code.refusal("holds a stray dot");
    }
    return last;
  }

  /** Whether the parenthesis lists the columns of a derived table or a WITH query. */
  private static boolean namesColumns(Code code, int at) {
    return code.isAny(at - 1, "WITH", "AS")
        || (code.is(at - 1, "RECURSIVE") && code.is(at - 2, "WITH"));
  }

  private void confineCall(Code code, int first, int at, Set<String> called) {
    String database = functions.get(code.lowerCase(at));
    if (Calls.isNamedLock(code, at)) {
      Calls.confineNamedLock(code, at, names.prefix(), lockNamesIgnoreCase);
    } else if (database != null && at <= first + 2 && !Calls.isHarmless(code, at)) {
      // Unqualified, the name could be that of a built-in or loaded function.
      code.replace(
          first,
          first < at ? scratchDatabase(code, first) : database + "." + Quoting.name(code.name(at)));
      called.add(code.lowerCase(at));
    } else {
      Calls.requireHarmless(code, at);
    }
  }

  private String scratchDatabase(Code code, int at) {
    String scratch = names.of(code.name(at));
    if (scratch == null) {
      throw code.refusal("names the database " + code.name(at) + ", which was not recorded");
    }
    return Quoting.name(scratch);
  }

  private static Set<RowEvent> events(Code code) {
    int verb = code.is(0, "WITH") ? code.find(0, "SELECT", "UPDATE", "DELETE") : 0;
    Set<RowEvent> events = EnumSet.noneOf(RowEvent.class);
    if (code.isAny(verb, "INSERT", "REPLACE")) {
      events.add(RowEvent.INSERT);
    }
    if (code.isAny(verb, "DELETE", "REPLACE")) {
      events.add(RowEvent.DELETE);
    }
    if (code.is(verb, "UPDATE") || (!events.isEmpty() && code.find(0, "UPDATE") < code.size())) {
      events.add(RowEvent.UPDATE);
    }
    return events;
  }
}
