package dev.augur.proxy.session;

import dev.augur.proxy.wire.WireCharset;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import dev.augur.trace.text.TokenWalk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one session's database, character set and isolation level from the statements that
 * succeeded and the server's status flags, since the proxy may not ask the server.
 */
public final class SessionState {
  /** An error packet has no status flags. */
  public static final int NO_STATUS = -1;

  private static final int IN_TRANSACTION = 1;
  private static final int AUTOCOMMIT = 2;

  /** The flags of a session that has done nothing yet. */
  public static final int FRESH_STATUS = AUTOCOMMIT;

  private static final int NO_BACKSLASH_ESCAPES = 0x200;

  private static final int MOST_REMEMBERED_VARIABLES = 256;

  private final Globals globals;
  private final Consumer<String> doubts;
  private final Map<String, String> userVariables = new HashMap<>();
  private WireCharset loginCharacterSet = WireCharset.UTF8;
  private WireCharset characterSet = WireCharset.UTF8;
  private String characterSetName = "";
  private @Nullable String database;
  private IsolationLevel sessionLevel;
  private IsolationLevel transactionLevel;
  private int status = FRESH_STATUS;

  /** Tells {@code doubts} whenever it loses track of something. */
  public SessionState(Globals globals, Consumer<String> doubts) {
    this.globals = globals;
    this.doubts = doubts;
    sessionLevel = globals.isolation();
    transactionLevel = sessionLevel;
  }

  public void logIn(String collation, @Nullable String initialDatabase, int newStatus) {
    loginCharacterSet = WireCharset.ofCollation(collation);
    database = initialDatabase;
    reset(newStatus);
    characterSet = loginCharacterSet;
  }

  public void reset(int newStatus) {
    status = newStatus;
    sessionLevel = globals.isolation();
    transactionLevel = sessionLevel;
    userVariables.clear();
    characterSet = globals.isMariaDb() ? loginCharacterSet : globals.characterSet();
    characterSetName = "";
  }

  public void use(String name) {
    database = name;
  }

  public WireCharset characterSet() {
    return characterSet;
  }

  public boolean backslashEscapes() {
    return (status & NO_BACKSLASH_ESCAPES) == 0;
  }

  public boolean inTransaction() {
    return (status & IN_TRANSACTION) != 0;
  }

  /** Takes account of a statement that has ended, and returns its context. */
  public Context after(String sql, List<Cell> parameters, Response response, int newStatus) {
    boolean wasInTransaction = inTransaction();
    boolean escapes = backslashEscapes();
    if (newStatus != NO_STATUS) {
      status = newStatus;
    } else if (response instanceof Response.Failure failure
        && ErrorCodes.ENDING_TRANSACTIONS.contains(failure.code())) {
      status &= ~IN_TRANSACTION;
    }
    // BEGIN commits an open transaction. MySQL keeps its level for the new one; MariaDB does not.
    if (transactionLevel != sessionLevel
        && globals.isMariaDb()
        && wasInTransaction
        && response instanceof Response.Count
        && Lexer.first(sql).isAny("BEGIN", "START")) {
      transactionLevel = sessionLevel;
    }
    Context context =
        new Context(
            database, transactionLevel, escapes, (status & AUTOCOMMIT) != 0, inTransaction(), null);
    // The server returns to the session's level only when a transaction ends with none chained on.
    if (transactionLevel != sessionLevel
        && !inTransaction()
        && (wasInTransaction
            || OwnTransaction.isRunBy(Lexer.code(sql, escapes), response, database))) {
      transactionLevel = sessionLevel;
    }
    if (response instanceof Response.Count) {
      apply(sql, parameters, escapes);
    }
    return context;
  }

  private void apply(String sql, List<Cell> parameters, boolean escapes) {
    Token first = Lexer.first(sql);
    if (!first.isAny("SET", "USE", "DROP")) {
      return;
    }
    List<Token> tokens = Lexer.code(sql, escapes);
    TokenWalk walk = new TokenWalk(tokens);
    if (walk.is("SET") && !walk.is("SET", "STATEMENT")) {
      for (SetItem assignment : SetItem.parse(tokens)) {
        assign(assignment, value(assignment.value(), tokens, parameters));
      }
    } else if (walk.accept("USE") && !walk.atEnd()) {
      database = walk.next().name();
    } else if (walk.accept("DROP") && walk.acceptAny("DATABASE", "SCHEMA")) {
      walk.accept("IF", "EXISTS");
      database = !walk.atEnd() && walk.next().name().equals(database) ? null : database;
    }
  }

  private void assign(SetItem assignment, @Nullable String value) {
    String name = assignment.name();
    if (assignment.scope() == SetItem.Scope.USER) {
      userVariables.remove(name);
      if (value != null
          && value.length() < 64
          && userVariables.size() < MOST_REMEMBERED_VARIABLES) {
        userVariables.put(name, value);
      }
    } else if (name.equals("transaction")) {
      setTransaction(assignment);
    } else if (assignment.isIsolation()) {
      boolean global = assignment.scope() == SetItem.Scope.GLOBAL;
      IsolationLevel fallback = global ? IsolationLevel.REPEATABLE_READ : globals.isolation();
      setLevel(
          assignment.scope(),
          new TokenWalk(assignment.value()).is("DEFAULT")
              ? fallback
              : value == null ? null : Globals.level(value));
    } else if (assignment.scope() != SetItem.Scope.GLOBAL
        && assignment.scope() != SetItem.Scope.NONE
        && List.of("names", "charset", "character", "char", "character_set_client")
            .contains(name)) {
      setCharacterSet(value);
    }
  }

  private void setTransaction(SetItem assignment) {
    List<Token> words = assignment.value();
    for (int index = 0; index + 1 < words.size(); index++) {
      if (words.get(index).is("LEVEL")) {
        List<String> level =
            words.subList(index + 1, words.size()).stream().map(Token::text).toList();
        setLevel(assignment.scope(), Globals.level(String.join("-", level)));
      }
    }
  }

  private void setLevel(SetItem.Scope scope, @Nullable IsolationLevel level) {
    if (level == null) {
      doubts.accept("the isolation level was set from an expression, so it is no longer known");
    } else if (scope == SetItem.Scope.GLOBAL) {
      globals.setIsolation(level);
    } else if (scope != SetItem.Scope.NONE) {
      sessionLevel = scope == SetItem.Scope.SESSION ? level : sessionLevel;
      transactionLevel = inTransaction() ? transactionLevel : level;
    }
  }

  private void setCharacterSet(@Nullable String name) {
    if (name == null) {
      doubts.accept("the character set was set from an expression, so it is no longer known");
    } else {
      characterSetName = name;
      characterSet =
          name.isEmpty()
              ? loginCharacterSet
              : name.equalsIgnoreCase("DEFAULT") ? globals.characterSet() : WireCharset.named(name);
    }
  }

  /** The value of a literal, a parameter or a variable that is followed here, or else null. */
  private @Nullable String value(List<Token> value, List<Token> statement, List<Cell> parameters) {
    if (value.isEmpty() || (value.size() > 1 && !value.get(1).is("COLLATE"))) {
      return null;
    }
    Token token = value.get(0);
    return switch (token.kind()) {
      case STRING, QUOTED_NAME -> token.unquoted(backslashEscapes());
      case WORD, NUMBER -> token.text();
      case VARIABLE -> variable(SetItem.of(SetItem.Scope.SESSION, token, List.of()));
      case PARAMETER -> {
        long index =
            statement.stream()
                .filter(
                    other -> other.kind() == Token.Kind.PARAMETER && other.start() < token.start())
                .count();
        Cell cell = index < parameters.size() ? parameters.get((int) index) : Cell.NULL;
        yield cell instanceof Cell.Text text
            ? text.text()
            : cell instanceof Cell.Numeric number ? number.text() : null;
      }
      default -> null;
    };
  }

  private @Nullable String variable(SetItem variable) {
    if (variable.isIsolation()) {
      return (variable.scope() == SetItem.Scope.GLOBAL ? globals.isolation() : sessionLevel).name();
    }
    return variable.name().equals("character_set_client")
        ? characterSetName
        : userVariables.get(variable.name());
  }
}
