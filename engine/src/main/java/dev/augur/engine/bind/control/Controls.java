package dev.augur.engine.bind.control;

import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.Control.TableLock;
import dev.augur.trace.text.Token;
import dev.augur.trace.text.TokenWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Recognises the statements that steer a session. */
public final class Controls {
  private final TokenWalk tokens;

  private Controls(List<Token> code) {
    tokens = new TokenWalk(code);
  }

  /**
   * Null for any other statement, and for a form that is not understood to its last token.
   *
   * @param database the session's default database
   */
  public static @Nullable Control parse(
      List<Token> code, boolean backslashEscapes, @Nullable String database) {
    Controls parser = new Controls(code);
    Control control = parser.statement(backslashEscapes, database);
    return parser.tokens.atEnd() ? control : null;
  }

  private @Nullable Control statement(boolean backslashEscapes, @Nullable String database) {
    String keyword = tokens.acceptName();
    return switch (keyword == null ? "" : keyword.toUpperCase(Locale.ROOT)) {
      case "BEGIN" -> {
        tokens.accept("WORK");
        yield Control.Begin.PLAIN;
      }
      case "START" -> tokens.accept("TRANSACTION") ? startTransaction() : null;
      case "COMMIT" -> {
        tokens.accept("WORK");
        yield new Control.Commit(chain());
      }
      case "ROLLBACK" -> rollback();
      case "SAVEPOINT" -> savepoint(Control.Savepoint::new);
      case "RELEASE" -> tokens.accept("SAVEPOINT") ? savepoint(Control.Release::new) : null;
      case "SET" -> new SetParser(tokens, backslashEscapes).parse();
      case "LOCK" -> tableKeyword() ? lockTables(database) : null;
      case "UNLOCK" -> tableKeyword() ? new Control.UnlockTables() : null;
      case "SHOW", "USE", "HELP" -> whatever(new Control.Ignored());
      // EXPLAIN ANALYZE runs its statement.
      case "EXPLAIN", "DESCRIBE", "DESC" ->
          tokens.accept("ANALYZE") ? null : whatever(new Control.Ignored());
      case "ANALYZE", "OPTIMIZE", "CHECK", "REPAIR" -> maintenance();
      case "GRANT", "REVOKE" -> whatever(new Control.Administer());
      case "FLUSH" -> tableKeyword() && !tokens.atEnd() ? null : whatever(new Control.Administer());
      default -> null;
    };
  }

  private @Nullable Control startTransaction() {
    boolean snapshot = false;
    boolean readOnly = false;
    while (!tokens.atEnd()) {
      if (tokens.accept("WITH", "CONSISTENT", "SNAPSHOT")) {
        snapshot = true;
      } else if (tokens.accept("READ", "ONLY")) {
        readOnly = true;
      } else if (!tokens.accept("READ", "WRITE") && !tokens.accept(",")) {
        return null;
      }
    }
    return new Control.Begin(snapshot, readOnly);
  }

  private @Nullable Control rollback() {
    tokens.accept("WORK");
    if (!tokens.accept("TO")) {
      return new Control.Rollback(chain());
    }
    tokens.accept("SAVEPOINT");
    return savepoint(Control.RollbackTo::new);
  }

  /** RELEASE closes the connection, which the trace records by itself. */
  private boolean chain() {
    boolean chain = tokens.accept("AND", "CHAIN");
    tokens.accept("AND", "NO", "CHAIN");
    tokens.accept("NO", "RELEASE");
    tokens.accept("RELEASE");
    return chain;
  }

  private @Nullable Control savepoint(Function<String, Control> named) {
    String name = tokens.acceptName();
    return name == null ? null : named.apply(name.toLowerCase(Locale.ROOT));
  }

  private @Nullable Control lockTables(@Nullable String defaultDatabase) {
    List<TableLock> tables = new ArrayList<>();
    do {
      String database = defaultDatabase;
      String table = tokens.acceptName();
      if (tokens.accept(".")) {
        database = table;
        table = tokens.acceptName();
      }
      tokens.accept("AS");
      if (!tokens.is("READ") && !tokens.is("WRITE") && !tokens.is("LOW_PRIORITY")) {
        tokens.acceptName();
      }
      tokens.accept("LOW_PRIORITY");
      boolean write = tokens.accept("WRITE");
      if (table == null || !(write || tokens.accept("READ", "LOCAL") || tokens.accept("READ"))) {
        return null;
      }
      tables.add(new TableLock(database, table, write));
    } while (tokens.accept(","));
    return new Control.LockTables(tables);
  }

  private @Nullable Control maintenance() {
    tokens.accept("NO_WRITE_TO_BINLOG");
    tokens.accept("LOCAL");
    return tableKeyword() ? whatever(new Control.Administer()) : null;
  }

  private boolean tableKeyword() {
    return tokens.accept("TABLES") || tokens.accept("TABLE");
  }

  private Control whatever(Control control) {
    tokens.skipStatement();
    return control;
  }
}
