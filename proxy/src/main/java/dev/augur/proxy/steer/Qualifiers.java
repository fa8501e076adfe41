package dev.augur.proxy.steer;

import dev.augur.trace.text.Token;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the tokens that name a database, in any SQL that an application may send. */
final class Qualifiers {
  private final List<Token> tokens;
  private final boolean onlyReads;
  private @Nullable BitSet inExpression;
  private final Set<String> tablesAndAliases = new HashSet<>();

  Qualifiers(List<Token> tokens) {
    this.tokens = tokens;
    boolean single = IntStream.range(0, size() - 1).noneMatch(at -> is(at, ";"));
    // A stored function or a sequence may write.
    boolean calls =
        IntStream.range(0, size())
            .anyMatch(
                at -> (is(at, ".") && is(at + 2, "(")) || is(at, "NEXTVAL", "SETVAL", "NEXT"));
    this.onlyReads = single && !calls && is(0, "SELECT", "(", "SHOW", "DESCRIBE", "DESC");
  }

  int size() {
    return tokens.size();
  }

  Token token(int at) {
    return tokens.get(at);
  }

  boolean onlyReads() {
    return onlyReads;
  }

  boolean definesDatabase(int at) {
    return is(at, "DATABASE", "SCHEMA")
        && !is(at + 1, "(")
        && !is(at - 2, "SHOW")
        && (is(at - 1, "CREATE", "ALTER", "DROP") || (is(at - 2, "OR") && is(at - 1, "REPLACE")));
  }

  /** Where {@code PREPARE name FROM} or {@code EXECUTE IMMEDIATE} has its text. */
  boolean isDynamicSql(int at) {
    return (is(at - 3, "PREPARE")
            && is(at - 1, "FROM")
            && !is(at - 2, ",", "AS")
            && !is(0, "SELECT"))
        || (is(at - 3, "PREPARE") && is(at - 1, "FROM") && is(at - 4, ";"))
        || (is(at - 2, "EXECUTE") && is(at - 1, "IMMEDIATE"));
  }

  boolean isLoneString(int at) {
    return token(at).kind() == Token.Kind.STRING && (at + 1 == size() || is(at + 1, ";", "USING"));
  }

  boolean choosesDatabase(int at) {
    return is(at - 1, "USE") && isName(at) && !is(at, "INDEX", "KEY");
  }

  /** Whether it is the first part of a name with several. */
  boolean mayQualify(int at) {
    return is(at + 1, ".") && !is(at - 1, ".") && isName(at);
  }

  /**
   * In {@code SELECT shop.name FROM shop}, the first part is a table's, whatever else is so named.
   */
  boolean qualifiesColumn(int at) {
    if (inExpression == null) {
      inExpression = readClauses();
    }
    return !is(at + 3, ".", "(")
        && inExpression.get(at)
        && !is(at - 1, "FOR")
        && !is(at - 2, "NEXTVAL", "SETVAL")
        && tablesAndAliases.contains(token(at).name());
  }

  private BitSet readClauses() {
    BitSet expressions = new BitSet();
    Deque<Clause> outer = new ArrayDeque<>();
    Clause clause = Clause.TABLES;
    for (int at = 0; at < size(); at++) {
      if (is(at, "(")) {
        outer.push(clause);
        clause = clause == Clause.JOIN_CONDITION ? Clause.EXPRESSIONS : clause;
      } else if (is(at, ")")) {
        clause = outer.isEmpty() ? Clause.TABLES : outer.pop();
      } else if (!is(at - 1, ".")) {
        clause = after(at, clause);
      }
      expressions.set(at, clause != Clause.TABLES);
      if (clause == Clause.TABLES && isName(at) && !is(at + 1, ".")) {
        tablesAndAliases.add(token(at).name());
      }
    }
    return expressions;
  }

  private enum Clause {
    TABLES,
    JOIN_CONDITION,
    EXPRESSIONS
  }

  private Clause after(int at, Clause clause) {
    if (is(at, "SELECT", "SET", "WHERE", "HAVING", "VALUES", "RETURNING")
        || (is(at, "BY") && !is(at - 2, "FOR"))
        || (is(at, "UPDATE") && is(at - 1, "KEY"))) {
      return Clause.EXPRESSIONS;
    }
    if (is(at, "ON")) {
      return Clause.JOIN_CONDITION;
    }
    boolean tables =
        is(
                at,
                ";",
                "FROM",
                "JOIN",
                "STRAIGHT_JOIN",
                "INTO",
                "TABLE",
                "UPDATE",
                "INSERT",
                "DELETE",
                "REFERENCES")
            || (is(at, "REPLACE") && !is(at + 1, "("))
            || (clause == Clause.JOIN_CONDITION && is(at, ","));
    // INSERT is also a function on strings.
    return tables && !(is(at, "INSERT") && is(at + 1, "(")) ? Clause.TABLES : clause;
  }

  /** Under ANSI_QUOTES, double quotes hold a name. */
  private boolean isName(int at) {
    Token token = token(at);
    return token.isName() || token.sql().charAt(token.start()) == '"';
  }

  private boolean is(int at, String... words) {
    if (at >= 0 && at < size()) {
      for (String word : words) {
        if (tokens.get(at).is(word)) {
          return true;
        }
      }
    }
    return false;
  }
}
