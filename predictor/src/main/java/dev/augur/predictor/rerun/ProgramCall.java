package dev.augur.predictor.rerun;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Routine;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that only calls a stored program: {@code CALL p(...)} or {@code SELECT f(...)}.
 *
 * @param arguments as SQL
 */
record ProgramCall(Routine routine, List<String> arguments) {
  /** Null for any other statement, and for a program that the catalog lacks. */
  static @Nullable ProgramCall of(String sql, @Nullable String database, Catalog catalog) {
    List<Token> code = Lexer.code(sql, true);
    int open = code.size() > 3 && code.get(2).is(".") ? 4 : 2;
    String owner = open == 4 ? code.get(1).name() : database;
    if (code.size() < open || owner == null || !code.get(open - 1).isName()) {
      return null;
    }
    boolean procedure = code.get(0).is("CALL");
    Routine routine =
        catalog.routine(
            procedure ? Routine.Kind.PROCEDURE : Routine.Kind.FUNCTION,
            catalog.name(owner, code.get(open - 1).name()));
    if (routine == null || !(procedure || code.get(0).is("SELECT"))) {
      return null;
    }
    List<String> arguments = new ArrayList<>();
    int at = open;
    for (int depth = 0, start = open + 1; at < code.size() && (at == open || depth > 0); at++) {
      Token token = code.get(at);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (at > start && (depth == 0 || (depth == 1 && token.is(",")))) {
        arguments.add(sql.substring(code.get(start).start(), token.start()).strip());
        start = at + 1;
      }
    }
    boolean onlyAliasFollows =
        code.size() - at <= 2
            && code.subList(at, code.size()).stream()
                .allMatch(token -> token.isName() && !token.is("FROM") && !token.is("INTO"));
    return onlyAliasFollows ? new ProgramCall(routine, arguments) : null;
  }
}
