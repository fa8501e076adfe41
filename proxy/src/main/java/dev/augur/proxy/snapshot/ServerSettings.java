package dev.augur.proxy.snapshot;

import dev.augur.trace.Server;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Reads what the server is, and how it is set up. */
public final class ServerSettings {
  /** The global variables that change what SQL means, or what a session starts with. */
  private static final Set<String> VARIABLES =
      Set.of(
          "auto_increment_increment",
          "auto_increment_offset",
          "autocommit",
          "character_set_collations",
          "character_set_server",
          "collation_server",
          "completion_type",
          "default_collation_for_utf8mb4",
          "default_storage_engine",
          "default_week_format",
          "div_precision_increment",
          "explicit_defaults_for_timestamp",
          "foreign_key_checks",
          "group_concat_max_len",
          "innodb_autoinc_lock_mode",
          "innodb_native_foreign_keys",
          "innodb_rollback_on_timeout",
          "innodb_snapshot_isolation",
          "lc_time_names",
          "lower_case_table_names",
          "old_mode",
          "sql_auto_is_null",
          "sql_generate_invisible_primary_key",
          "sql_mode",
          "sql_safe_updates",
          "sql_select_limit",
          "system_time_zone",
          "time_zone",
          "transaction_isolation",
          "tx_isolation",
          "unique_checks");

  private static final int CLOCK_SAMPLES = 8;

  private ServerSettings() {}

  /**
   * Also prepares the connection, so that definitions and times are spelled in the standard way.
   */
  public static Server server(Connection connection, LongSupplier clock, Consumer<String> notices)
      throws SQLException {
    SnapshotQueries queries = new SnapshotQueries(connection);
    queries.execute(
        "SET time_zone = @@global.time_zone, sql_mode = '', sql_quote_show_create = 1, sql_select_limit = 18446744073709551615, net_write_timeout = 3600");
    Map<String, String> variables = queries.pairs("SHOW GLOBAL VARIABLES");
    if (!variables.getOrDefault("init_connect", "").isEmpty()) {
      notices.accept("the server runs init_connect at each login, which the proxy cannot see");
    }
    variables.keySet().retainAll(VARIABLES);
    // MariaDB before 11.1 knows only the older name.
    variables.putIfAbsent("transaction_isolation", variables.getOrDefault("tx_isolation", ""));
    return new Server(
        queries.rows("SELECT VERSION()").get(0).get(0),
        variables,
        queries.pairs(
            "SELECT character_set_name, default_collate_name FROM information_schema.character_sets"),
        clockOffset(queries, clock));
  }

  /** Each collation's name by its number. */
  public static Map<Integer, String> collations(Connection connection) throws SQLException {
    Map<Integer, String> names = new HashMap<>();
    SnapshotQueries queries = new SnapshotQueries(connection);
    queries
        .pairs("SELECT id, collation_name FROM information_schema.collations WHERE id IS NOT NULL")
        .forEach((number, name) -> names.put(Integer.valueOf(number), name));
    // MariaDB 10.10 lists its newer collations, such as utf8mb4_uca1400_ai_ci, only here.
    String newer =
        "/*M!101000 UNION SELECT id, full_collation_name FROM information_schema.collation_character_set_applicability */";
    queries
        .pairs("SELECT 63, 'binary' " + newer)
        .forEach((number, name) -> names.put(Integer.valueOf(number), name));
    return names;
  }

  /** The sample with the shortest round trip has the least error. */
  private static long clockOffset(SnapshotQueries queries, LongSupplier clock) throws SQLException {
    long shortest = Long.MAX_VALUE;
    long offset = 0;
    for (int sample = 0; sample < CLOCK_SAMPLES; sample++) {
      long before = clock.getAsLong();
      String now = queries.rows("SELECT CONCAT(NOW(6))").get(0).get(0);
      long trip = clock.getAsLong() - before;
      if (trip < shortest) {
        shortest = trip;
        Instant serverTime = LocalDateTime.parse(now.replace(' ', 'T')).toInstant(ZoneOffset.UTC);
        offset = ChronoUnit.MICROS.between(Instant.EPOCH, serverTime) - before - trip / 2;
      }
    }
    return offset;
  }
}
