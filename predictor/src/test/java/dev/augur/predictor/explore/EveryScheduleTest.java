package dev.augur.predictor.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.certify.SerialOrders;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the explorer, which skips most places to pause, against a search that skips none. */
final class EveryScheduleTest {
  private static final int FIRST = Integer.getInteger("augur.seed", 0);
  private static final int PROGRAMS = Integer.getInteger("augur.programs", 80);
  private static final String DEADLOCK = "deadlock";

  /** Each # becomes a small number. */
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT n FROM peg WHERE id = #",
          "SELECT SUM(n) FROM peg WHERE rail >= #",
          "SELECT n FROM peg WHERE id = # FOR UPDATE",
          "SELECT id FROM peg WHERE rail = # LOCK IN SHARE MODE",
          "SELECT id FROM peg WHERE id >= # LIMIT 1 FOR UPDATE SKIP LOCKED",
          "UPDATE peg SET n = n + # WHERE id = #",
          "UPDATE peg SET n = 7# WHERE id = #",
          "UPDATE peg SET rail = # WHERE id = #",
          "DELETE FROM peg WHERE rail = #",
          "INSERT IGNORE INTO peg VALUES (#, #, 0)");

  @ParameterizedTest
  @EnumSource(names = {"READ_UNCOMMITTED", "READ_COMMITTED", "REPEATABLE_READ", "SERIALIZABLE"})
  void theExplorerLosesNoViolationAndNoDeadlock(Level level) {
    int eventful = 0;
    for (int seed = FIRST; seed < FIRST + PROGRAMS; seed++) {
      List<String> log = new ArrayList<>();
      List<Unit> units =
          scenario(new Random(1_000_003L * seed + level.ordinal()), log).units().all();
      Window window = new Window(units.get(0).before(), units);
      Conflicts conflicts = new Conflicts(units, level, new Inference(false));
      Set<String> all = new EverySchedule(window, conflicts).endings;

      assertThat(explored(window, conflicts)).as("seed %d: %s", seed, log).containsAll(all);
      eventful += all.isEmpty() ? 0 : 1;
    }
    assertThat(eventful).isGreaterThan(PROGRAMS / 10);
  }

  private static Scenario scenario(Random random, List<String> log) {
    Scenario scenario =
        Scenario.schema(
            "CREATE TABLE peg (id INT PRIMARY KEY, rail INT, n INT, KEY (rail));"
                + " INSERT INTO peg VALUES (1, 1, 10), (2, 3, 20), (4, 4, 40)");
    int units = random.nextInt(8) == 0 ? 3 : 2;
    for (int unit = 0; unit < units; unit++) {
      String[] statements =
          IntStream.range(0, units == 3 ? 1 + unit % 2 : 2 + random.nextInt(3))
              .mapToObj(unused -> statement(random))
              .toArray(String[]::new);
      boolean atomic = random.nextInt(4) > 0;
      log.add((atomic ? "transaction " : "request ") + List.of(statements));
      scenario = atomic ? scenario.transaction(statements) : scenario.request(statements);
    }
    return scenario;
  }

  private static String statement(Random random) {
    String sql = STATEMENTS.get(random.nextInt(STATEMENTS.size()));
    while (sql.contains("#")) {
      sql = sql.replaceFirst("#", String.valueOf(1 + random.nextInt(4)));
    }
    return sql;
  }

  private static Set<String> explored(Window window, Conflicts conflicts) {
    Exploration exploration =
        new Explorer(window, conflicts, Mode.RELAXED, Deadline.never()).exploreAll(Long.MAX_VALUE);
    Set<String> endings = new TreeSet<>();
    exploration.violations().forEach(violation -> endings.add(endingOf(violation)));
    for (Execution hazard : exploration.hazards()) {
      if (hazard.moves().get(hazard.moves().size() - 1).outcome().isBlocked()) {
        endings.add(DEADLOCK);
      }
    }
    return endings;
  }

  /** What each unit is told, and the rows that are left. */
  private static String endingOf(Execution execution) {
    return new TreeSet<>(execution.units())
            .stream()
                .map(
                    unit ->
                        execution.movesOf(unit).stream()
                            .map(Move::outcome)
                            .map(outcome -> outcome.result().toString())
                            .toList()
                            .toString())
                .collect(Collectors.joining(" "))
        + execution.end().contentHash();
  }

  /** Lets any unit run after any statement. */
  private static final class EverySchedule {
    final Set<String> endings = new TreeSet<>();
    private final Set<String> examined = new TreeSet<>();
    private final SerialRuns runs = new SerialRuns();
    private final Equivalence equivalence;
    private final int size;

    EverySchedule(Window window, Conflicts conflicts) {
      size = window.size();
      equivalence = Equivalence.under(conflicts.inference());
      List<Script> scripts = Script.allOf(window, conflicts);
      search(
          new Interleaving(
              new Interleaving.Rules(
                  window, scripts, conflicts.inference(), Mode.RELAXED, new Course())));
    }

    private void search(Interleaving run) {
      int ready = 0;
      int waiting = 0;
      for (int unit = 0; unit < size; unit++) {
        if (run.isReady(unit)) {
          ready++;
          Interleaving further = run.fork();
          Stop stop = further.step(unit);
          waiting += stop == Stop.BLOCKED && !run.hasStrayed(unit) ? 1 : 0;
          if (stop == null) {
            search(further);
          }
        }
      }
      if (size == 2 && waiting == 2) {
        endings.add(DEADLOCK);
      } else if (ready == 0) {
        Execution execution = run.execution();
        if (examined.add(endingOf(execution))
            && SerialOrders.find(execution, runs, equivalence, Deadline.never()).isEmpty()) {
          endings.add(endingOf(execution));
        }
      }
    }
  }
}
