package dev.augur.engine.bind.control;

import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.Control.Assignment;
import dev.augur.engine.sql.Control.Setting;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.text.Token;
import dev.augur.trace.text.TokenWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses what follows SET, unless it assigns only user variables or reads a table. */
final class SetParser {
  private static final int DEEPEST_CALL = 32;
  private static final Setting UNKNOWN = new Setting.Unknown();

  private final TokenWalk tokens;
  private final boolean backslashEscapes;
  private final List<Assignment> assignments = new ArrayList<>();
  private boolean inGlobalScope;
  private boolean onlyUserVariables = true;
  private boolean readsTables;

  SetParser(TokenWalk tokens, boolean backslashEscapes) {
    this.tokens = tokens;
    this.backslashEscapes = backslashEscapes;
  }

  @Nullable Control parse() {
    if (tokens.accept("TRANSACTION")
        || tokens.accept("SESSION", "TRANSACTION")
        || tokens.accept("GLOBAL", "TRANSACTION")
        || tokens.accept("ROLE")) {
      tokens.skipStatement();
      return new Control.Ignored();
    }
    do {
      if (!item()) {
        return null;
      }
    } while (tokens.accept(","));
    if (onlyUserVariables || readsTables) {
      return null;
    }
    return assignments.isEmpty() ? new Control.Ignored() : new Control.SetVariables(assignments);
  }

  private boolean item() {
    if (tokens.accept("NAMES")) {
      names();
      return true;
    }
    if (tokens.accept("CHARSET") || tokens.accept("CHARACTER", "SET")) {
      // Literals get the database's collation, which is taken to be the server's.
      assignments.add(
          new Assignment(Dialect.CONNECTION_COLLATION, new Setting.Global("collation_server")));
      onlyUserVariables = false;
      skipExpression();
      return true;
    }

    if (tokens.accept("GLOBAL") || tokens.accept("PERSIST") || tokens.accept("PERSIST_ONLY")) {
      inGlobalScope = true;
    } else if (tokens.accept("SESSION") || tokens.accept("LOCAL")) {
      inGlobalScope = false;
    }
    Token target = tokens.ahead(0);
    if (target == null || !(target.isName() || target.kind() == Token.Kind.VARIABLE)) {
      return false;
    }
    tokens.next();
    if (!tokens.accept("=") && !tokens.accept(":=")) {
      return false;
    }
    Setting variable = target.isName() ? null : variable(target);
    String name =
        variable instanceof Setting.Variable session ? session.name() : lowerCase(target.text());
    Setting value = tokens.accept("DEFAULT") ? new Setting.Global(name) : expression(0);
    onlyUserVariables &= variable instanceof Setting.Variable && name.startsWith("@");
    if (variable == null ? !inGlobalScope : variable instanceof Setting.Variable) {
      assignments.add(new Assignment(name, value));
    }
    return true;
  }

  private void names() {
    onlyUserVariables = false;
    Setting characterSet =
        tokens.accept("DEFAULT") ? new Setting.Global("character_set_server") : operand(0);
    assignments.add(
        tokens.accept("COLLATE") && !tokens.accept("DEFAULT")
            ? new Assignment(Dialect.CONNECTION_COLLATION, operand(0))
            : new Assignment("character_set_connection", characterSet));
    skipExpression();
  }

  private Setting expression(int depth) {
    Setting operand = depth < DEEPEST_CALL ? operand(depth) : UNKNOWN;
    return skipExpression() ? UNKNOWN : operand;
  }

  private Setting operand(int depth) {
    if (tokens.accept("CONCAT", "(")) {
      return new Setting.Concat(arguments(depth));
    }
    if (tokens.accept("REPLACE", "(")) {
      List<Setting> arguments = arguments(depth);
      return arguments.size() == 3
          ? new Setting.Replace(arguments.get(0), arguments.get(1), arguments.get(2))
          : UNKNOWN;
    }
    if (tokens.accept("(", "SELECT") || tokens.accept("(")) {
      List<Setting> inner = arguments(depth);
      return inner.size() == 1 ? inner.get(0) : UNKNOWN;
    }
    Token token = tokens.ahead(0);
    if (token == null) {
      return UNKNOWN;
    }
    Setting operand =
        switch (token.kind()) {
          case STRING -> new Setting.Literal(token.unquoted(backslashEscapes));
          case NUMBER, WORD -> new Setting.Literal(token.text());
          case VARIABLE -> variable(token);
          default -> UNKNOWN;
        };
    if (!(operand instanceof Setting.Unknown)) {
      tokens.next();
    }
    return operand;
  }

  private List<Setting> arguments(int depth) {
    List<Setting> arguments = new ArrayList<>();
    do {
      arguments.add(expression(depth + 1));
    } while (tokens.accept(","));
    tokens.accept(")");
    return List.copyOf(arguments);
  }

  /** Moves to the end of the current expression, and says whether anything was left of it. */
  private boolean skipExpression() {
    boolean skipped = false;
    int open = 0;
    while (!tokens.atEnd()
        && !tokens.is(";")
        && !tokens.is("FOR")
        && (open > 0 || !(tokens.is(",") || tokens.is(")")))) {
      open += tokens.is("(") ? 1 : tokens.is(")") ? -1 : 0;
      readsTables |= tokens.is("FROM");
      skipped = true;
      tokens.next();
    }
    return skipped;
  }

  private static Setting variable(Token token) {
    String name = lowerCase(token.text());
    if (!name.startsWith("@@")) {
      return new Setting.Variable(name);
    }
    String bare = name.substring(Math.max(2, name.indexOf('.') + 1));
    boolean global = name.startsWith("@@global.") || name.startsWith("@@persist");
    return global ? new Setting.Global(bare) : new Setting.Variable(bare);
  }

  private static String lowerCase(String name) {
    return name.replace("`", "").toLowerCase(Locale.ROOT);
  }
}
