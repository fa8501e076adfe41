package dev.augur.proxy.session;

import dev.augur.proxy.wire.WireCharset;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Server;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The server's global settings that new sessions start with. {@code SET GLOBAL} changes them. */
public final class Globals {
  private final boolean mariaDb;
  private final WireCharset characterSet;
  private IsolationLevel isolation;

  public Globals(Server server) {
    Map<String, String> variables = server.variables();
    mariaDb = server.isMariaDb();
    characterSet = WireCharset.named(variables.getOrDefault("character_set_server", "utf8mb4"));
    IsolationLevel level = level(variables.getOrDefault("transaction_isolation", ""));
    isolation = level == null ? IsolationLevel.REPEATABLE_READ : level;
  }

  /** The level that a variable's value names, by name or by number. */
  static @Nullable IsolationLevel level(String value) {
    for (IsolationLevel level : IsolationLevel.values()) {
      if (level.name().equalsIgnoreCase(value.replace('-', '_'))
          || Integer.toString(level.ordinal()).equals(value)) {
        return level;
      }
    }
    return null;
  }

  boolean isMariaDb() {
    return mariaDb;
  }

  WireCharset characterSet() {
    return characterSet;
  }

  IsolationLevel isolation() {
    return isolation;
  }

  void setIsolation(IsolationLevel level) {
    isolation = level;
  }
}
