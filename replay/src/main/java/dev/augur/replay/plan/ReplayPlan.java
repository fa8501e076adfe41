package dev.augur.replay.plan;

import dev.augur.predictor.result.Witness;
import dev.augur.replay.sql.ScratchNames;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Everything that is sent to replay one witness. All its SQL is confined to scratch databases.
 *
 * @param settings the recorded server's variables, as SET statements for every connection
 * @param tables only those that the steps can reach
 * @param views each after those that it reads
 * @param actions in the order of the interleaving
 */
public record ReplayPlan(
    ScratchNames names,
    List<Database> databases,
    List<String> settings,
    List<Table> tables,
    List<View> views,
    List<Lane> lanes,
    List<Action> actions) {
  /** For the connection that loads rows: they go in as they were, in any order. */
  public static final String LOADING =
      "SET foreign_key_checks = 0, default_storage_engine = InnoDB,"
          + " sql_mode = 'NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES,NO_ENGINE_SUBSTITUTION'";

  /** Not zero, which turns semi-consistent reads off and breaks MariaDB's SKIP LOCKED. */
  public static final String SHORT_WAITS =
      "SET innodb_lock_wait_timeout = 1, lock_wait_timeout = 1";

  /** Ends a unit. A connection that is merely closed lets go of its locks a moment later. */
  public static final List<String> RELEASE =
      List.of("ROLLBACK", "UNLOCK TABLES", "DO RELEASE_ALL_LOCKS()");

  /**
   * @param prefix how the scratch databases' names begin
   * @throws dev.augur.replay.sql.Refusal if the witness cannot be confined to them
   */
  public static ReplayPlan of(Witness witness, String prefix) {
    return new ReplayPlanner(witness, prefix).plan();
  }

  public List<Action> actionsOf(int unit) {
    return actions.stream().filter(action -> action.step().unit() == unit).toList();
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
