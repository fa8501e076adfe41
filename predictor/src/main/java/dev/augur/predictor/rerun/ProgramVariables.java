package dev.augur.predictor.rerun;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The parameters and local variables of one run of a stored program. */
final class ProgramVariables {
  private static final List<String> BEFORE_OTHER_NAMES =
      List.of(
          ".",
          "AS",
          "INTO",
          "FROM",
          "JOIN",
          "UPDATE",
          "INSERT",
          "REPLACE",
          "CALL",
          "TO",
          "SAVEPOINT");

  private final Map<String, SqlType> types = new HashMap<>();
  private final Map<String, Value> values = new HashMap<>();
  private final Dialect dialect;

  ProgramVariables(Dialect dialect) {
    this.dialect = dialect;
  }

  void declare(String name, SqlType type, Value value) {
    if (types.put(name, type) != null) {
      throw new NotModelled("two variables named " + name);
    }
    set(name, value);
  }

  void set(String name, Value value) {
    SqlType type = types.get(name);
    if (type == null) {
      throw new NotModelled("the unknown variable " + name);
    }
    values.put(name, type.assign(value.current(), dialect));
  }

  Value get(String name) {
    return requireNonNull(values.get(name));
  }

  /**
   * The statement with each variable's value written in. A variable hides a column of its name,
   * except where only a column can stand: among those of an INSERT, and before the {@code =} of
   * SET.
   */
  String writtenInto(String sql) {
    List<Token> code = Lexer.code(sql, true);
    StringBuilder text = new StringBuilder();
    boolean amongColumns =
        !code.isEmpty() && (code.get(0).is("INSERT") || code.get(0).is("REPLACE"));
    boolean assigning = false;
    int depth = 0;
    int copied = 0;
    for (int at = 0; at < code.size(); at++) {
      Token token = code.get(at);
      Token before = code.get(Math.max(0, at - 1));
      Token after = code.get(Math.min(code.size() - 1, at + 1));
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      amongColumns &= Stream.of("VALUES", "VALUE", "SELECT", "SET").noneMatch(token::is);
      assigning =
          token.is("SET")
              || token.is("DUPLICATE")
              || (assigning && !(depth == 0 && token.is("WHERE")));
      boolean assigned = assigning && depth == 0 && (before.is("SET") || before.is(","));
      boolean proposed = at > 1 && assigning && before.is("(") && code.get(at - 2).is("VALUES");
      Value value = token.isName() ? values.get(token.name().toLowerCase(Locale.ROOT)) : null;
      if (value != null
          && !amongColumns
          && !assigned
          && !proposed
          && !after.is(".")
          && !after.is("(")
          && BEFORE_OTHER_NAMES.stream().noneMatch(before::is)) {
        text.append(sql, copied, token.start())
            .append(before.is("-") ? " " : "")
            .append(value.sql());
        copied = token.end();
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }
}
