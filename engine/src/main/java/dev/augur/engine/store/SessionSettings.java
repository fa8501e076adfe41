package dev.augur.engine.store;

import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/** What a session remembers between transactions. Immutable. */
public final class SessionSettings {
  private static final Set<String> TRUE = Set.of("1", "ON", "TRUE");

  private static final int SNAPSHOT_ISOLATION_BY_DEFAULT = 110602;

  /** Besides the mode and the collation, these change what a statement means. */
  private static final List<String> MEANINGFUL =
      List.of(
          Dialect.TIME_ZONE,
          Dialect.SELECT_LIMIT,
          "default_week_format",
          "div_precision_increment",
          "group_concat_max_len",
          "lc_time_names");

  private final Dialect server;
  private final boolean foundRows;
  private final TreePMap<String, Value> variables;
  private final long lastInsertId;
  private final Derived derived;

  private record Derived(
      Dialect dialect,
      boolean autocommit,
      boolean foreignKeyChecks,
      boolean snapshotIsolation,
      long keyStep) {}

  private SessionSettings(
      Dialect server,
      boolean foundRows,
      TreePMap<String, Value> variables,
      long lastInsertId,
      @Nullable Derived derived) {
    this.server = server;
    this.foundRows = foundRows;
    this.variables = variables;
    this.lastInsertId = lastInsertId;
    this.derived =
        derived != null
            ? derived
            : new Derived(
                sessionDialect(),
                isOn("autocommit"),
                isOn("foreign_key_checks"),
                isOn("innodb_snapshot_isolation"),
                Math.max(1, variable("auto_increment_increment").toLong()));
  }

  private Dialect sessionDialect() {
    Dialect dialect = server.withSqlMode(variable("sql_mode").text());
    for (String name : MEANINGFUL) {
      Value own = variables.getOrDefault(name, Value.NULL);
      dialect = own.isNull() ? dialect : dialect.withVariable(name, own.text());
    }
    return dialect.withConnectionCollation(
        Collation.named(variable(Dialect.CONNECTION_COLLATION).text()));
  }

  /**
   * The settings of a new connection.
   *
   * @param foundRows whether counts mean rows matched rather than rows changed
   */
  public static SessionSettings of(Dialect dialect, boolean foundRows) {
    return new SessionSettings(dialect, foundRows, TreePMap.empty(), 0, null);
  }

  public boolean foundRows() {
    return foundRows;
  }

  /** The server's dialect under the session's {@code sql_mode}. */
  public Dialect dialect() {
    return derived.dialect;
  }

  public boolean autocommit() {
    return derived.autocommit;
  }

  boolean foreignKeyChecks() {
    return derived.foreignKeyChecks;
  }

  /** MariaDB's {@code innodb_snapshot_isolation}. */
  boolean snapshotIsolation() {
    return derived.snapshotIsolation;
  }

  long keyStep() {
    return derived.keyStep;
  }

  long lastInsertId() {
    return lastInsertId;
  }

  /** The variables that the session has set, by lower-case name. A user's start with {@code @}. */
  public Map<String, Value> variables() {
    return variables;
  }

  /** The session's value, or else the server's. NULL if neither is known. */
  public Value variable(String name) {
    Value own = variables.get(name);
    return own != null ? own : global(name);
  }

  Value global(String name) {
    String standard =
        switch (name) {
          case "sql_mode" -> server.sqlMode();
          case Dialect.CONNECTION_COLLATION -> server.connectionCollation().name();
          case Dialect.TIME_ZONE -> server.serverTimeZone();
          case Dialect.SELECT_LIMIT -> Long.toUnsignedString(-1);
          case "autocommit", "foreign_key_checks" -> "ON";
          case "innodb_snapshot_isolation" ->
              server.isMariaDb() && server.version() >= SNAPSHOT_ISOLATION_BY_DEFAULT
                  ? "ON"
                  : "OFF";
          default -> "";
        };
    String value = server.variable(name, standard);
    return value.isEmpty() && !name.equals("sql_mode") ? Value.NULL : Value.of(value);
  }

  public SessionSettings with(String name, Value value) {
    Derived unchanged = name.startsWith("@") ? derived : null;
    return new SessionSettings(
        server, foundRows, variables.plus(name, value), lastInsertId, unchanged);
  }

  /**
   * Gives literals a collation. Under {@code binary} they keep the usual one, as the trace holds
   * them as text.
   */
  public SessionSettings withCollation(Collation collation) {
    boolean usual = collation.isBinary() || collation.equals(server.connectionCollation());
    TreePMap<String, Value> changed =
        usual
            ? variables.minus(Dialect.CONNECTION_COLLATION)
            : variables.plus(Dialect.CONNECTION_COLLATION, Value.of(collation.name()));
    return changed == variables
        ? this
        : new SessionSettings(server, foundRows, changed, lastInsertId, null);
  }

  public SessionSettings withAutocommit(boolean autocommit) {
    return autocommit == autocommit() ? this : with("autocommit", Value.of(autocommit));
  }

  SessionSettings withLastInsertId(long id) {
    return new SessionSettings(server, foundRows, variables, id, derived);
  }

  /** Whether a query that does not ask for {@code LAST_INSERT_ID()} means the same under both. */
  boolean agreesWith(SessionSettings other) {
    return server == other.server && foundRows == other.foundRows && variables == other.variables;
  }

  private boolean isOn(String name) {
    return TRUE.contains(variable(name).text().toUpperCase(Locale.ROOT));
  }
}
