package dev.augur.engine.bind.syntax;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import dev.augur.trace.text.Lexer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses one statement. The frames of writes are read here, and their queries and expressions by
 * JSqlParser. What it cannot parse throws {@link NotModelled}.
 */
public final class Parser {
  /** The variables of {@code SET STATEMENT} that leave a statement's meaning alone. */
  private static final Pattern HARMLESS_VARIABLE =
      Pattern.compile("(?i).*(_timeout|_time|_size)|optimizer_.*|sql_big_selects");

  private final PieceCursor cursor;
  private final Conversion conversion;

  /**
   * Prepares to parse.
   *
   * @param pin gives the value of a literal that turns out to be part of the syntax
   */
  public Parser(String text, Dialect dialect, IntFunction<Value> pin) {
    cursor = new PieceCursor(Piece.nest(Lexer.code(text, true)));
    conversion = new Conversion(new Atoms(pin), dialect);
  }

  public Term term() {
    return conversion.term(cursor);
  }

  public QuerySyntax query() {
    return conversion.query(cursor);
  }

  public StatementSyntax statement() {
    Term selectLimit = cursor.accept("SET", "STATEMENT") ? statementVariables() : null;
    List<Piece> with = cursor.is("WITH") ? commonTables() : List.of();
    if (cursor.accept("UPDATE")) {
      return update(with);
    } else if (cursor.accept("DELETE")) {
      return delete(with);
    } else if (!with.isEmpty() || cursor.atQuery()) {
      return new StatementSyntax.Select(
          conversion.query(join(with, cursor.remaining())), selectLimit);
    } else if (cursor.is("INSERT") || cursor.is("REPLACE")) {
      return insert();
    } else if (cursor.accept("CREATE", "TEMPORARY", "TABLE")) {
      cursor.upTo(PieceCursor::atQuery);
      return new StatementSyntax.CreateAs(conversion.query(cursor));
    } else if (cursor.accept("DO")) {
      return new StatementSyntax.Do(cursor.split().stream().map(conversion::term).toList());
    } else if (cursor.accept("SET")) {
      return new StatementSyntax.Do(cursor.split().stream().map(this::setVariable).toList());
    }
    if (cursor.accept("CALL")) {
      throw new NotModelled(
          "the stored procedure " + String.join(".", cursor.dottedName().parts()));
    }
    throw new NotModelled("the statement " + cursor.peek(0).word());
  }

  /** Returns the {@code sql_select_limit}, if they set one. */
  private @Nullable Term statementVariables() {
    Term selectLimit = null;
    for (PieceCursor assignment : cursor.upToAny("FOR").split()) {
      String name = assignment.name();
      if (name.equalsIgnoreCase(Dialect.SELECT_LIMIT)
          && assignment.accept("=")
          && assignment.peek(0) instanceof Piece.Literal) {
        selectLimit = conversion.term(assignment);
      } else if (!HARMLESS_VARIABLE.matcher(name).matches()) {
        throw new NotModelled("SET STATEMENT " + name);
      }
    }
    cursor.expect("FOR");
    return selectLimit;
  }

  private List<Piece> commonTables() {
    return cursor.upToAny("SELECT", "UPDATE", "DELETE").remaining();
  }

  private Term setVariable(PieceCursor assignment) {
    String name = assignment.userVariable();
    assignment.acceptAny("=", ":=");
    return new Term.Call(":=", name, List.of(conversion.term(assignment)), false, List.of(), null);
  }

  /** Skips the modifiers, and says whether IGNORE was one. */
  private boolean modifiers() {
    boolean ignore = false;
    while (cursor.is("IGNORE") || cursor.acceptAny("LOW_PRIORITY", "HIGH_PRIORITY", "QUICK")) {
      ignore |= cursor.accept("IGNORE");
    }
    return ignore;
  }

  private StatementSyntax insert() {
    boolean replace = cursor.next().is("REPLACE");
    boolean ignore = modifiers();
    cursor.accept("INTO");
    Term.Name table = cursor.dottedName();
    List<String> columns = cursor.atGroup() && !cursor.atQuery() ? cursor.names() : null;
    PieceCursor source = cursor.upTo(here -> here.is("ON", "DUPLICATE") || here.is("RETURNING"));
    List<List<Term>> rows = new ArrayList<>();
    QuerySyntax query = null;
    if (source.acceptAny("VALUES", "VALUE")) {
      do {
        source.accept("ROW");
        rows.add(source.group().split().stream().map(conversion::term).toList());
      } while (source.accept(","));
    } else if (source.accept("SET")) {
      List<StatementSyntax.Assignment> given = assignments(source.upToAny("AS"));
      columns = given.stream().map(assignment -> assignment.column().last()).toList();
      rows.add(given.stream().map(StatementSyntax.Assignment::value).toList());
    } else {
      query = conversion.query(source);
    }
    StatementSyntax.RowAlias alias = null;
    if (source.accept("AS")) {
      alias =
          new StatementSyntax.RowAlias(
              source.name(), source.atGroup() ? source.names() : List.of());
    }
    source.expectEnd();
    List<StatementSyntax.Assignment> updates =
        cursor.accept("ON", "DUPLICATE", "KEY", "UPDATE")
            ? assignments(cursor.upToAny("RETURNING"))
            : List.of();
    return new StatementSyntax.Insert(
        replace, ignore, table, columns, rows, query, alias, updates, returning());
  }

  private StatementSyntax update(List<Piece> with) {
    boolean ignore = modifiers();
    List<Piece> tables = cursor.upToAny("SET").remaining();
    cursor.expect("SET");
    List<StatementSyntax.Assignment> assignments =
        assignments(cursor.upToAny("WHERE", "ORDER", "LIMIT"));
    return new StatementSyntax.Update(ignore, rows(with, tables, cursor.remaining()), assignments);
  }

  private StatementSyntax delete(List<Piece> with) {
    boolean ignore = modifiers();
    boolean fromFirst = cursor.accept("FROM");
    PieceCursor first = cursor.upToAny("FROM", "USING", "WHERE", "ORDER", "LIMIT", "RETURNING");
    boolean listsTargets = cursor.accept(fromFirst ? "USING" : "FROM");
    List<Term.Name> targets = new ArrayList<>();
    for (PieceCursor target : listsTargets ? first.split() : List.<PieceCursor>of()) {
      targets.add(target.dottedName());
      target.accept(".", "*");
      target.expectEnd();
    }
    QuerySyntax rows = rows(with, first.remaining(), cursor.upToAny("RETURNING").remaining());
    return new StatementSyntax.Delete(ignore, rows, targets, returning());
  }

  /** The query that finds the rows of an UPDATE or DELETE. */
  private QuerySyntax rows(List<Piece> with, List<Piece> tables, List<Piece> clauses) {
    List<Piece> head = join(with, keywords("SELECT NULL FROM")).remaining();
    return conversion.query(join(join(head, tables).remaining(), clauses));
  }

  private List<QuerySyntax.Item> returning() {
    if (!cursor.accept("RETURNING")) {
      cursor.expectEnd();
      return List.of();
    }
    if (conversion.query(join(keywords("SELECT"), cursor.remaining()))
            instanceof QuerySyntax.Block list
        && list.from() == null) {
      return list.items();
    }
    throw Conversion.unparsable("RETURNING");
  }

  private List<StatementSyntax.Assignment> assignments(PieceCursor list) {
    List<StatementSyntax.Assignment> assignments = new ArrayList<>();
    for (PieceCursor assignment : list.split()) {
      Term.Name column = assignment.dottedName();
      if (!assignment.acceptAny("=", ":=")) {
        throw assignment.unexpected();
      }
      assignments.add(new StatementSyntax.Assignment(column, conversion.term(assignment)));
    }
    if (assignments.isEmpty()) {
      throw list.unexpected();
    }
    return assignments;
  }

  private static List<Piece> keywords(String text) {
    return Piece.nest(Lexer.code(text, true));
  }

  private static PieceCursor join(List<Piece> first, List<Piece> second) {
    List<Piece> both = new ArrayList<>(first);
    both.addAll(second);
    return new PieceCursor(both);
  }
}
