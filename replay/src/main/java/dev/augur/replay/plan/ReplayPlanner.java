package dev.augur.replay.plan;

import dev.augur.predictor.result.Witness;
import dev.augur.replay.sql.RefusedSql;
import dev.augur.replay.sql.Rewriter;
import dev.augur.replay.sql.Rewriter.Confined;
import dev.augur.replay.sql.ScratchNames;
import dev.augur.trace.Database;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Server;
import dev.augur.trace.text.Quoting;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the plan of one witness. */
final class ReplayPlanner {
  private static final List<String> CARRIED_VARIABLES =
      List.of(
          "time_zone",
          "auto_increment_increment",
          "auto_increment_offset",
          "default_week_format",
          "div_precision_increment",
          "group_concat_max_len",
          "innodb_snapshot_isolation",
          "lc_time_names",
          "sql_auto_is_null");

  private static final String NO_ESCAPES = "NO_BACKSLASH_ESCAPES";

  /** The first would change how our SQL is read. MySQL 8 lacks the second, which is about GRANT. */
  private static final Set<String> DROPPED_MODES = Set.of(NO_ESCAPES, "NO_AUTO_CREATE_USER");

  private static final Set<String> CLOCK_FUNCTIONS =
      Set.of(
          """
          now curdate curtime current_date current_time current_timestamp localtime localtimestamp
          unix_timestamp utc_date utc_time utc_timestamp"""
              .split("\\s"));

  /** These ask about the statement before them, which must not be one of ours. */
  private static final Set<String> LOOKING_BACK = Set.of("row_count", "found_rows");

  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final Witness witness;
  private final Server server;
  private final ScratchNames names;
  private final boolean setsTimeZone;

  ReplayPlanner(Witness witness, String prefix) {
    this.witness = witness;
    this.server = witness.trace().server();
    this.names =
        new ScratchNames(prefix, witness.trace().databases().stream().map(Database::name).toList());
    setsTimeZone =
        Stream.concat(
                witness.steps().stream().map(Witness.Step::sql),
                witness.units().stream().flatMap(unit -> unit.setUp().stream()))
            .anyMatch(sql -> sql.toLowerCase(Locale.ROOT).contains("time_zone"));
  }

  ReplayPlan plan() {
    List<Database> databases = witness.trace().databases();
    if (databases.isEmpty()) {
      throw new RefusedSql("The witness holds no database.");
    }
    Reach reach = new Reach(databases, names, rewriter(List.of()));
    List<Confined> statements = new ArrayList<>();
    for (Witness.Step step : witness.steps()) {
      Confined statement = rewriter(witness.units().get(step.unit()).setUp()).statement(step.sql());
      statements.add(statement);
      reach.add(statement);
    }
    List<ReplayPlan.Table> tables = reach.tables();
    return new ReplayPlan(
        names,
        IntStream.range(0, databases.size())
            .mapToObj(index -> database(names.at(index), databases.get(index)))
            .toList(),
        settings(),
        reach.sequences(),
        tables,
        reach.programs(),
        reach.views(),
        witness.units().stream().map(this::lane).toList(),
        actions(statements, !Collections.disjoint(reach.definitionWords(), CLOCK_FUNCTIONS)));
  }

  private Rewriter rewriter(List<String> setUp) {
    String mode =
        setUp.stream()
            .filter(statement -> statement.contains("sql_mode"))
            .reduce(server.variables().getOrDefault("sql_mode", ""), (earlier, later) -> later);
    return new Rewriter(names, mode.toUpperCase(Locale.ROOT).contains("ANSI"), !server.isMariaDb())
        .withFunctionsOf(witness.trace().databases());
  }

  private static ReplayPlan.Database database(String name, Database recorded) {
    return new ReplayPlan.Database(
        name, "CREATE DATABASE " + name + " COLLATE " + Quoting.string(recorded.collation()));
  }

  private List<String> settings() {
    List<String> settings = new ArrayList<>();
    String mode = server.variables().get("sql_mode");
    if (mode != null) {
      String kept =
          Stream.of(mode.toUpperCase(Locale.ROOT).split(","))
              .filter(flag -> !DROPPED_MODES.contains(flag))
              .collect(Collectors.joining(","));
      settings.add("SET sql_mode = " + Quoting.string(kept));
    }
    for (String variable : CARRIED_VARIABLES) {
      String value = server.variables().get(variable);
      if (value != null) {
        settings.add(
            "SET " + variable + " = " + (value.matches("\\d+") ? value : Quoting.string(value)));
      }
    }
    return settings;
  }

  private ReplayPlan.Lane lane(Witness.Unit unit) {
    Rewriter rewriter = rewriter(List.of());
    List<String> setUp = new ArrayList<>();
    setUp.add("SET autocommit = 1");
    for (String statement : unit.setUp()) {
      Confined confined = rewriter.statement(statement);
      if (!confined.events().isEmpty()) {
        throw new RefusedSql("A unit's settings change rows: " + statement);
      }
      setUp.add(confined.sql());
      if (statement.toUpperCase(Locale.ROOT).contains(NO_ESCAPES)) {
        setUp.add("SET sql_mode = REPLACE(@@sql_mode, '" + NO_ESCAPES + "', '')");
      }
    }
    return new ReplayPlan.Lane(unit, setUp);
  }

  /** What has been set on a unit's connection so far. */
  private static final class Prepared {
    @Nullable String database;
    @Nullable IsolationLevel level;
    long now;
    int lastStep;
  }

  private List<ReplayPlan.Action> actions(List<Confined> statements, boolean definitionsUseClock) {
    List<Witness.Step> steps = witness.steps();
    List<Prepared> connections =
        Stream.generate(Prepared::new).limit(witness.units().size()).toList();
    for (int index = 0; index < steps.size(); index++) {
      connections.get(steps.get(index).unit()).lastStep = index;
    }
    List<ReplayPlan.Action> actions = new ArrayList<>();
    for (int index = 0; index < steps.size(); index++) {
      Witness.Step step = steps.get(index);
      Confined statement = statements.get(index);
      Prepared connection = connections.get(step.unit());
      actions.add(
          new ReplayPlan.Action(
              index + 1,
              step,
              prepare(connection, step, statement, definitionsUseClock),
              statement.sql(),
              statement.names().contains("get_lock"),
              index == connection.lastStep));
    }
    return actions;
  }

  private List<String> prepare(
      Prepared connection, Witness.Step step, Confined statement, boolean definitionsUseClock) {
    List<String> preparation = new ArrayList<>();
    String database =
        Objects.requireNonNullElse(
            step.database() == null ? null : names.of(step.database()), names.at(0));
    if (!database.equals(connection.database)) {
      connection.database = database;
      preparation.add("USE " + database);
    }
    if (step.isolation() != connection.level) {
      connection.level = step.isolation();
      preparation.add("SET SESSION TRANSACTION ISOLATION LEVEL " + step.isolation().sql());
    }
    if (statement.names().contains("set") && statement.events().isEmpty()) {
      // The statement may set a level of its own, which the witness's overrides.
      connection.level = null;
    }
    boolean usesClock =
        !Collections.disjoint(statement.names(), CLOCK_FUNCTIONS)
            || (definitionsUseClock
                && !statement.isControl()
                && Collections.disjoint(statement.names(), LOOKING_BACK));
    if (usesClock && step.now() != connection.now) {
      connection.now = step.now();
      preparation.add("SET timestamp = UNIX_TIMESTAMP(" + inSessionZone(step.now()) + ")");
    }
    if (step.generatedKey() != 0) {
      preparation.add("SET insert_id = " + Long.toUnsignedString(step.generatedKey()));
    }
    return preparation;
  }

  /** The server's clock is read in its own time zone, which a session may have left. */
  private String inSessionZone(long now) {
    String time = Quoting.string(CLOCK.format(Instant.EPOCH.plus(now, ChronoUnit.MICROS)));
    String zone = Quoting.string(server.variables().getOrDefault("time_zone", "SYSTEM"));
    return setsTimeZone ? "CONVERT_TZ(" + time + ", " + zone + ", @@time_zone)" : time;
  }
}
