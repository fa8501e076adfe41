package dev.augur.proxy.session;

import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Response;
import dev.augur.trace.text.Token;
import dev.augur.trace.text.TokenWalk;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whether a statement under autocommit is a transaction, and so uses up the level that {@code SET
 * TRANSACTION} chose. It is one if it opens a stored table, whatever it answers.
 */
final class OwnTransaction {
  private static final Set<String> VIRTUAL_DATABASES =
      Set.of("information_schema", "performance_schema");
  private static final Set<Integer> BEFORE_OPENING =
      Set.of(ErrorCodes.SYNTAX, ErrorCodes.NO_SUCH_TABLE, ErrorCodes.NO_DATABASE);

  /** How far a query, or what one pair of parentheses holds, has come. */
  private enum Clause {
    /** No query, as in {@code EXTRACT(YEAR FROM d)}. */
    NONE,
    TABLES,
    OTHER
  }

  private OwnTransaction() {}

  static boolean isRunBy(List<Token> statement, Response response, @Nullable String database) {
    if (response instanceof Response.Failure failure && BEFORE_OPENING.contains(failure.code())) {
      return false;
    }
    TokenWalk walk = new TokenWalk(statement);
    return walk.isAny(
            "INSERT",
            "UPDATE",
            "DELETE",
            "REPLACE",
            "LOAD",
            "COMMIT",
            "ROLLBACK",
            "CREATE",
            "ALTER",
            "DROP",
            "TRUNCATE",
            "RENAME")
        || readsStoredTable(walk, database);
  }

  private static boolean readsStoredTable(TokenWalk walk, @Nullable String database) {
    Set<String> commonTables = new HashSet<>();
    Deque<Clause> outer = new ArrayDeque<>();
    Clause clause = Clause.NONE;
    while (!walk.atEnd()) {
      boolean atTable =
          clause == Clause.TABLES && walk.followsAny("FROM", "JOIN", "STRAIGHT_JOIN", ",", "(");
      Token token = walk.next();
      if (token.is("(")) {
        outer.push(clause);
        clause = atTable ? Clause.TABLES : Clause.NONE;
      } else if (token.is(")")) {
        clause = outer.isEmpty() ? Clause.NONE : outer.pop();
      } else if (token.isAny(
          "SELECT", "WITH", "WHERE", "GROUP", "ORDER", "LIMIT", "INTO", "UNION")) {
        clause = Clause.OTHER;
      } else if (token.is("FROM") && clause == Clause.OTHER) {
        clause = Clause.TABLES;
      } else if (token.isName() && walk.is("AS", "(")) {
        commonTables.add(token.name());
      } else if (atTable
          && token.isName()
          && !token.is("DUAL")
          && !walk.is("(")
          && !commonTables.contains(token.name())) {
        String home = walk.is(".") ? token.name() : String.valueOf(database);
        if (!VIRTUAL_DATABASES.contains(home.toLowerCase(Locale.ROOT))) {
          return true;
        }
      }
    }
    return false;
  }
}
