package dev.augur.engine.value;

import dev.augur.trace.Server;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server's kind and those of its settings that change what SQL means. Immutable. */
public final class Dialect {
  public static final String CONNECTION_COLLATION = "collation_connection";
  public static final String TIME_ZONE = "time_zone";
  public static final String SELECT_LIMIT = "sql_select_limit";
  private static final Pattern VERSION =
      Pattern.compile("(?:5\\.5\\.5-)?(\\d{1,3})\\.(\\d{1,2})\\.(\\d{1,3})");
  private static final Set<String> TRADITIONAL =
      Set.of(
          "STRICT_TRANS_TABLES",
          "STRICT_ALL_TABLES",
          "NO_ZERO_IN_DATE",
          "NO_ZERO_DATE",
          "ERROR_FOR_DIVISION_BY_ZERO");
  private static final Set<String> ANSI =
      Set.of("REAL_AS_FLOAT", "PIPES_AS_CONCAT", "ANSI_QUOTES", "IGNORE_SPACE");

  /** MariaDB 10.11 with its default settings. */
  public static final Dialect MARIADB = of(new Server("10.11.0-MariaDB", Map.of(), Map.of(), 0));

  /** MySQL 8.4 with its default settings. */
  public static final Dialect MYSQL = of(new Server("8.4.0", Map.of(), Map.of(), 0));

  private final Server server;
  private final String serverTimeZone;
  private final boolean mariaDb;
  private final int version;
  private final String sqlMode;
  private final Set<String> modes = new HashSet<>();
  private final boolean strict;
  private final boolean roundsFractions;
  private final boolean foldsNames;
  private final Collation connectionCollation;
  private final Map<String, Dialect> byMode = new ConcurrentHashMap<>();
  private final Map<List<String>, Dialect> byVariable = new ConcurrentHashMap<>();
  private final Dialect lenient;
  private final Dialect writing;

  private enum Use {
    READING,
    WRITING,
    IGNORING
  }

  private Dialect(Server server, String serverTimeZone, String sqlMode, Use use) {
    this.server = server;
    this.serverTimeZone = serverTimeZone;
    this.sqlMode = sqlMode;
    mariaDb = server.isMariaDb();
    Matcher parts = VERSION.matcher(server.version());
    version =
        parts.lookingAt()
            ? Integer.parseInt(parts.group(1)) * 10_000
                + Integer.parseInt(parts.group(2)) * 100
                + Integer.parseInt(parts.group(3))
            : 0;
    modes.addAll(Arrays.asList(sqlMode.toUpperCase(Locale.ROOT).replace(" ", "").split(",", -1)));
    modes.addAll(hasMode("TRADITIONAL") ? TRADITIONAL : Set.of());
    modes.addAll(hasMode("ANSI") ? ANSI : Set.of());
    strict =
        use != Use.IGNORING && (hasMode("STRICT_TRANS_TABLES") || hasMode("STRICT_ALL_TABLES"));
    roundsFractions =
        mariaDb ? hasMode("TIME_ROUND_FRACTIONAL") : !hasMode("TIME_TRUNCATE_FRACTIONAL");
    foldsNames = !variable("lower_case_table_names", "0").equals("0");
    connectionCollation =
        Collation.named(variable(CONNECTION_COLLATION, defaultCollation("utf8mb4").name()));
    lenient = strict ? new Dialect(server, serverTimeZone, sqlMode, Use.IGNORING) : this;
    writing =
        strict && use == Use.READING
            ? new Dialect(server, serverTimeZone, sqlMode, Use.WRITING)
            : this;
  }

  public static Dialect of(Server server) {
    String standard = "STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION";
    String mode =
        server.isMariaDb()
            ? standard
            : standard + ",ONLY_FULL_GROUP_BY,NO_ZERO_IN_DATE,NO_ZERO_DATE";
    Map<String, String> variables = server.variables();
    return new Dialect(
        server,
        variables.getOrDefault(TIME_ZONE, "SYSTEM"),
        variables.getOrDefault("sql_mode", mode),
        Use.READING);
  }

  /** The dialect of a session that set its own {@code sql_mode}. */
  public Dialect withSqlMode(String mode) {
    return mode.equals(sqlMode)
        ? this
        : byMode.computeIfAbsent(
            mode, unused -> new Dialect(server, serverTimeZone, mode, Use.READING));
  }

  /** The dialect of a session that gave the variable a value of its own. */
  public Dialect withVariable(String name, String value) {
    return value.equals(variable(name, "")) ? this : with(name, value);
  }

  /** The global {@code time_zone}, in which a trace's snapshot shows each TIMESTAMP. */
  public String serverTimeZone() {
    return serverTimeZone;
  }

  /** The dialect of a connection whose literals have another collation. */
  public Dialect withConnectionCollation(Collation collation) {
    return collation.equals(connectionCollation)
        ? this
        : with(CONNECTION_COLLATION, collation.name());
  }

  private Dialect with(String name, String value) {
    return byVariable.computeIfAbsent(
        List.of(name, value),
        unused -> {
          Map<String, String> variables = new HashMap<>(server.variables());
          variables.put(name, value);
          return new Dialect(
              new Server(
                  server.version(), variables, server.defaultCollations(), server.clockOffset()),
              serverTimeZone,
              sqlMode,
              Use.READING);
        });
  }

  /** The dialect of a statement with IGNORE, in which bad values are adjusted and not refused. */
  public Dialect lenient() {
    return lenient;
  }

  /** The dialect for the expressions of INSERT, UPDATE and DELETE: see {@link #warn}. */
  public Dialect writing() {
    return writing;
  }

  /** Raises a warning, which is an error in a statement that writes in strict mode. */
  public void warn(int code, String message) {
    if (strict && writing == this) {
      throw new SqlError(code, message);
    }
  }

  public Server server() {
    return server;
  }

  public boolean isMariaDb() {
    return mariaDb;
  }

  /** The version as executable comments write it: 80400 for 8.4.0. */
  public int version() {
    return version;
  }

  public String sqlMode() {
    return sqlMode;
  }

  /** Whether {@code sql_mode} holds the mode, which is given in upper case. */
  public boolean hasMode(String mode) {
    return modes.contains(mode);
  }

  public boolean isStrict() {
    return strict;
  }

  public boolean backslashEscapes() {
    return !hasMode("NO_BACKSLASH_ESCAPES");
  }

  /** The first second since 1970 that a TIMESTAMP cannot hold. */
  public long endOfTimestamps() {
    return 1L << (isMariaDbFrom(110_500) ? 32 : 31);
  }

  /** Older servers accept DESC in an index, and ignore it. */
  public boolean hasDescendingKeys() {
    return version >= (mariaDb ? 100_800 : 80_000);
  }

  /** Whether MIN and MAX take one step into an index with a descending column, or read all rows. */
  public boolean seeksExtremesInDescendingKeys() {
    return isMariaDbFrom(110_400);
  }

  /** From 9.6 on, MySQL checks a row's foreign keys before InnoDB writes any of its entries. */
  public boolean checksForeignKeysFirst() {
    return isRecentMySql() && !variable("innodb_native_foreign_keys", "OFF").equals("ON");
  }

  /** Whether the server is MySQL 9.6 or later, which computes some values otherwise than 8.4. */
  public boolean isRecentMySql() {
    return !mariaDb && version >= 90_600;
  }

  /** Whether the server is MariaDB, of at least the {@link #version}. */
  public boolean isMariaDbFrom(int least) {
    return mariaDb && version >= least;
  }

  boolean roundsFractions() {
    return roundsFractions;
  }

  /** A global variable by its lower-case name, or the fallback if the trace does not have it. */
  public String variable(String name, String fallback) {
    return server.variables().getOrDefault(name, fallback);
  }

  /** The name of a database, table or alias in the form in which the server compares it. */
  public String foldName(String name) {
    return foldsNames ? name.toLowerCase(Locale.ROOT) : name;
  }

  /** The collation of literals. A column's collation outranks it. */
  public Collation connectionCollation() {
    return connectionCollation;
  }

  /** The collation of a database that was created without one. */
  public Collation serverCollation() {
    return Collation.named(variable("collation_server", defaultCollation("utf8mb4").name()));
  }

  public Collation defaultCollation(String characterSet) {
    String name = Collation.canonical(characterSet);
    String standard =
        switch (name) {
          case "binary" -> name;
          case "latin1" -> "latin1_swedish_ci";
          case "utf8mb4" ->
              mariaDb || version < 80_000 ? "utf8mb4_general_ci" : "utf8mb4_0900_ai_ci";
          default -> name + "_general_ci";
        };
    return Collation.named(server.defaultCollations().getOrDefault(name, standard));
  }
}
