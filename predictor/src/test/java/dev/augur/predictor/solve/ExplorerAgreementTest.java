package dev.augur.predictor.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explore.Explorer;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the solver against the explorer, which tries every schedule, at InnoDB's levels. */
final class ExplorerAgreementTest {
  private static final int FIRST = Integer.getInteger("augur.seed", 0);
  private static final int PROGRAMS = Integer.getInteger("augur.programs", 60);

  @ParameterizedTest
  @EnumSource(names = {"READ_UNCOMMITTED", "READ_COMMITTED", "REPEATABLE_READ", "SERIALIZABLE"})
  void bothSearchesGiveTheSameVerdict(Level level) {
    List<String> wrong = new ArrayList<>();
    int violations = 0;
    int refused = 0;
    for (int count = FIRST; count < FIRST + PROGRAMS; count++) {
      List<String> log = new ArrayList<>();
      Window window = Windows.of(scenario(1_000_000L * level.ordinal() + count, log));
      for (Mode mode : Mode.values()) {
        Equivalence equivalence = Equivalence.values()[(count + mode.ordinal()) % 2];
        List<Execution> explored = explore(window, level, mode, equivalence);
        Solution solution =
            Solver.solve(window, level, mode, equivalence, Deadline.never(), any -> true);
        boolean found = !solution.violations().isEmpty();
        if (solution.status() == Solution.Status.NOT_ENCODABLE) {
          refused++;
        } else if (found == explored.isEmpty()
            || !(found || solution.status() == Solution.Status.EXHAUSTED)) {
          wrong.add(
              mode
                  + " "
                  + equivalence
                  + " solver "
                  + found
                  + " "
                  + solution.reason()
                  + "\n"
                  + String.join("\n", log)
                  + "\n"
                  + (found ? solution.violations() : explored)
                      .stream()
                          .limit(1)
                          .flatMap(each -> each.moves().stream())
                          .map(
                              move ->
                                  move.unit()
                                      + " "
                                      + move.sql()
                                      + " "
                                      + move.outcome().result()
                                      + "\n")
                          .toList());
        }
        violations += found ? 1 : 0;
      }
    }
    System.out.println(
        level
            + ": "
            + 2 * PROGRAMS
            + " comparisons, "
            + violations
            + " with a violation, "
            + refused
            + " not encodable, "
            + wrong.size()
            + " wrong");
    assertThat(wrong).isEmpty();
    assertThat(violations).isGreaterThan(2 * refused);
  }

  /** The explorer runs all of a window's units, so it gets each set that session order allows. */
  private static List<Execution> explore(
      Window window, Level level, Mode mode, Equivalence equivalence) {
    Conflicts conflicts = new Conflicts(window.units(), level, new Inference(true));
    List<Execution> violations = new ArrayList<>();
    for (int members = 1; members < 1 << window.size(); members++) {
      BitSet chosen = BitSet.valueOf(new long[] {members});
      if (chosen.stream()
          .allMatch(
              later ->
                  IntStream.range(0, later)
                      .allMatch(
                          earlier -> chosen.get(earlier) || !window.precedes(earlier, later)))) {
        Window part =
            new Window(window.start(), chosen.stream().mapToObj(window.units()::get).toList());
        violations.addAll(
            new Explorer(part, conflicts, mode, equivalence, Deadline.never())
                .explore(Long.MAX_VALUE)
                .violations());
      }
    }
    return violations;
  }

  /**
   * Transactions and requests, with locking reads, a secondary index and SQL beyond the paper's.
   */
  private static Scenario scenario(long seed, List<String> log) {
    Random random = new Random(new java.util.SplittableRandom(seed).nextLong());
    Scenario scenario =
        Scenario.schema(
            Programs.SCHEMA.replace("a INT NOT NULL, b INT NOT NULL", "a INT, b INT, KEY (b)"));
    if (random.nextBoolean()) {
      scenario.countingChangedRows();
    }
    List<Reference.Script> scripts = new Programs(seed).scripts();
    for (Reference.Script script : scripts.subList(0, Math.min(3, scripts.size()))) {
      List<String> sql = new ArrayList<>();
      script.operations().forEach(operation -> sql.add(vary(operation.sql(), random)));
      if (random.nextInt(4) == 0) {
        if (random.nextBoolean()) {
          sql.add(0, "SELECT GET_LOCK('one', 0)");
          sql.add("SELECT RELEASE_LOCK('one')");
        }
        log.add("request " + sql);
        scenario.request(sql.toArray(String[]::new));
      } else {
        sql.add(0, "BEGIN");
        sql.add(random.nextInt(10) == 0 ? "ROLLBACK" : "COMMIT");
        log.add(script.session() + " " + sql);
        scenario.on("session " + script.session(), sql.toArray(String[]::new));
      }
    }
    return scenario;
  }

  private static String vary(String sql, Random random) {
    int choice = random.nextInt(8);
    if (sql.startsWith("SELECT")) {
      return sql + (choice == 0 ? " FOR UPDATE" : choice == 1 ? " LOCK IN SHARE MODE" : "");
    }
    if (sql.startsWith("INSERT")) {
      return choice < 3
          ? sql + " ON DUPLICATE KEY UPDATE a = a + 1"
          : choice == 3 ? sql.replace("INSERT", "REPLACE") : sql;
    }
    if (choice == 1) {
      return sql.replaceFirst("SET (.) = \\d ", "SET $1 = NULL ");
    }
    return choice == 0 ? sql + " ORDER BY a, id LIMIT 1" : sql;
  }
}
