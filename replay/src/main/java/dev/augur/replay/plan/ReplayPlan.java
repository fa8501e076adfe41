package dev.augur.replay.plan;

import dev.augur.predictor.result.Witness;
import dev.augur.replay.sql.ProgramDefinition;
import dev.augur.replay.sql.ScratchNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Everything that is sent to replay one witness. All its SQL is confined to scratch databases.
 *
 * @param settings the recorded server's variables, as SET statements for every connection
 * @param sequences the statements that create them
 * @param tables only those that the steps can reach
 * @param views each after those that it reads
 * @param actions in the order of the interleaving
 */
public record ReplayPlan(
    ScratchNames names,
    List<Database> databases,
    List<String> settings,
    List<String> sequences,
    List<Table> tables,
    List<Program> programs,
    List<View> views,
    List<Lane> lanes,
    List<Action> actions) {
  /** For the connection that loads rows: they go in as they were, in any order. */
  public static final String LOADING =
      "SET "
          + ProgramDefinition.LOADING_FLAG
          + " = 1, foreign_key_checks = 0, default_storage_engine = InnoDB,"
          + " sql_mode = 'NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES,NO_ENGINE_SUBSTITUTION'";

  /** Not zero, which turns semi-consistent reads off and breaks MariaDB's SKIP LOCKED. */
  public static final String SHORT_WAITS =
      "SET innodb_lock_wait_timeout = 1, lock_wait_timeout = 1";

  /** Ends a unit. A connection that is merely closed lets go of its locks a moment later. */
  public static final List<String> RELEASE =
      List.of("ROLLBACK", "UNLOCK TABLES", "DO RELEASE_ALL_LOCKS()");

  /**
   * @param prefix how the scratch databases' names begin
   * @throws dev.augur.replay.sql.RefusedSql if the witness cannot be confined to them
   */
  public static ReplayPlan of(Witness witness, String prefix) {
    return new ReplayPlanner(witness, prefix).plan();
  }

  public List<Action> actionsOf(int unit) {
    return actions.stream().filter(action -> action.step().unit() == unit).toList();
  }

  /** The queries that show what a run has left. */
  public List<String> inspections() {
    return tables.stream()
        .filter(Table::written)
        .map(table -> "SELECT * FROM " + table.name())
        .toList();
  }

  /** A stored program keeps the {@code sql_mode} that it is created under. */
  public List<String> programCreation() {
    List<String> statements = new ArrayList<>();
    if (!programs.isEmpty()) {
      settings.stream()
          .filter(setting -> setting.startsWith("SET sql_mode"))
          .forEach(statements::add);
      programs.forEach(
          program -> statements.addAll(List.of("USE " + program.database(), program.create())));
      statements.add(LOADING);
    }
    return statements;
  }

  /** All that follows the creation of the databases, for a server that has nothing else of ours. */
  public List<String> startingState() {
    List<String> statements = new ArrayList<>(sequences);
    for (Table table : tables) {
      statements.add(table.create());
      statements.addAll(table.inserts());
    }
    statements.addAll(programCreation());
    views.forEach(view -> statements.addAll(List.of("USE " + view.database(), view.create())));
    return statements;
  }

  /** Each scratch database's name, and the recorded name that it stands for. */
  public Map<String, String> recordedNames() {
    Map<String, String> recorded = new TreeMap<>();
    for (int index = 0; index < names.databases().size(); index++) {
      recorded.put(names.at(index), names.databases().get(index));
    }
    return recorded;
  }

  /** A scratch database. Its name needs no quoting. */
  public record Database(String name, String create) {}

  /**
   * A table and its starting rows.
   *
   * @param name qualified and quoted
   * @param written whether a run may change its rows
   */
  public record Table(
      String database, String name, String create, List<String> inserts, boolean written) {}

  /** A stored function or trigger, which is created with its database as the default. */
  public record Program(String database, String create, String drop) {}

  /** A view, which is created with its database as the default. */
  public record View(String database, String name, String create) {}

  /** A unit, and the statements that prepare its new connection. */
  public record Lane(Witness.Unit unit, List<String> setUp) {}

  /**
   * One step. It is sent in the same way in the interleaving and in every serial order.
   *
   * @param number its place in the interleaving, from 1
   * @param preparation sets the default database, the level, the clock and the next key
   * @param isLast whether its unit ends with it
   */
  public record Action(
      int number,
      Witness.Step step,
      List<String> preparation,
      String sql,
      boolean asksForNamedLock,
      boolean isLast) {}
}
