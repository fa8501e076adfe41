package dev.augur.engine.store;

import dev.augur.engine.sql.Control;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Runs {@code SET}. */
final class Variables {
  /** The store follows these, so it must know their values. */
  private static final Set<String> FOLLOWED =
      Set.of(
          "autocommit",
          "auto_increment_increment",
          "foreign_key_checks",
          "innodb_snapshot_isolation",
          "sql_mode",
          Dialect.SELECT_LIMIT,
          Dialect.TIME_ZONE);

  private Variables() {}

  /** Every value is computed before the first is assigned, as on the server. */
  static SessionSettings set(SessionSettings before, Control.SetVariables command) {
    SessionSettings after = before;
    for (Control.Assignment assignment : command.assignments()) {
      String name = assignment.variable();
      Value value = value(before, assignment.value());
      boolean isDefault = assignment.value() instanceof Control.Setting.Global;
      if (value.isNull() && !isDefault && FOLLOWED.contains(name)) {
        throw new NotModelled("a computed value of " + name);
      }
      after = with(after, name, value);
    }
    return after;
  }

  /** The connection's character set and collation are one setting. */
  private static SessionSettings with(SessionSettings settings, String name, Value value) {
    boolean namesCollation = name.equals(Dialect.CONNECTION_COLLATION);
    if (!namesCollation && !name.equals("character_set_connection")) {
      return settings.with(name, value);
    }
    if (value.isNull()) {
      return settings.withCollation(
          Collation.named(settings.global(Dialect.CONNECTION_COLLATION).text()));
    }
    return settings.withCollation(
        namesCollation
            ? Collation.named(value.text())
            : settings.dialect().defaultCollation(value.text()));
  }

  private static Value value(SessionSettings settings, Control.Setting setting) {
    if (setting instanceof Control.Setting.Literal literal) {
      return Value.of(literal.text());
    }
    if (setting instanceof Control.Setting.Variable variable) {
      return settings.variable(variable.name());
    }
    if (setting instanceof Control.Setting.Global global) {
      return settings.global(global.name());
    }
    if (setting instanceof Control.Setting.Concat concat) {
      return apply(settings, concat.parts(), texts -> String.join("", texts));
    }
    if (setting instanceof Control.Setting.Replace replace) {
      return apply(
          settings,
          List.of(replace.text(), replace.from(), replace.to()),
          texts -> texts.get(0).replace(texts.get(1), texts.get(2)));
    }
    return Value.NULL;
  }

  private static Value apply(
      SessionSettings settings,
      List<Control.Setting> arguments,
      Function<List<String>, String> function) {
    List<Value> values = arguments.stream().map(argument -> value(settings, argument)).toList();
    return values.contains(Value.NULL)
        ? Value.NULL
        : Value.of(function.apply(values.stream().map(Value::text).toList()));
  }
}
