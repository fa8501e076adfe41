package dev.augur.proxy.session;

import dev.augur.trace.text.Token;
import dev.augur.trace.text.TokenWalk;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One item of a {@code SET} statement. {@code SET NAMES x} is an item named "names". */
record SetItem(Scope scope, String name, List<Token> value) {
  /** Whose variable is set. */
  enum Scope {
    GLOBAL,
    SESSION,
    /** {@code SET TRANSACTION} and {@code SET @@name}: the level holds for one transaction. */
    UNSTATED,
    USER,
    /** {@code PERSIST_ONLY}, which changes nothing until a restart. */
    NONE
  }

  static List<SetItem> parse(List<Token> statement) {
    List<SetItem> assignments = new ArrayList<>();
    // A scope keyword also holds for the later items that have none.
    Scope scope = null;
    for (List<Token> item : items(statement)) {
      Scope stated = item.size() > 1 ? scope(item.get(0).text()) : null;
      scope = stated == null ? scope : stated;
      List<Token> rest = item.subList(stated == null ? 0 : 1, item.size());
      if (!rest.isEmpty() && rest.get(0).isAny("TRANSACTION", "ISOLATION")) {
        assignments.add(new SetItem(scope == null ? Scope.UNSTATED : scope, "transaction", rest));
      } else if (rest.size() > 1) {
        int value = rest.get(1).isAny("=", ":=", "SET") ? 2 : 1;
        assignments.add(
            of(
                scope == null ? Scope.SESSION : scope,
                rest.get(0),
                rest.subList(value, rest.size())));
      }
    }
    return assignments;
  }

  /** Reads a variable's scope and name from a token such as {@code @@session.tx_isolation}. */
  static SetItem of(Scope scope, Token target, List<Token> value) {
    String name = target.text().replace("`", "").toLowerCase(Locale.ROOT);
    if (!name.startsWith("@@")) {
      return new SetItem(name.startsWith("@") ? Scope.USER : scope, name, value);
    }
    int dot = name.indexOf('.');
    Scope stated = dot < 0 ? null : scope(name.substring(2, dot));
    return stated == null
        ? new SetItem(Scope.UNSTATED, name.substring(2), value)
        : new SetItem(stated, name.substring(dot + 1), value);
  }

  boolean isIsolation() {
    return name.equals("tx_isolation") || name.equals("transaction_isolation");
  }

  private static @Nullable Scope scope(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "global", "persist" -> Scope.GLOBAL;
      case "session", "local" -> Scope.SESSION;
      case "persist_only" -> Scope.NONE;
      default -> null;
    };
  }

  private static List<List<Token>> items(List<Token> statement) {
    List<List<Token>> items = new ArrayList<>();
    TokenWalk walk = new TokenWalk(statement);
    walk.next();
    do {
      int start = walk.position();
      for (int depth = 0; !walk.atEnd() && (depth > 0 || !walk.isAny(",", ";")); walk.next()) {
        depth += walk.is("(") ? 1 : walk.is(")") ? -1 : 0;
      }
      items.add(walk.since(start));
    } while (walk.acceptAny(",", ";"));
    return items;
  }
}
