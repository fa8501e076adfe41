package dev.augur.predictor.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.certify.SerialOrders;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.DangerousStructure;
import dev.augur.predictor.solve.level.Isolation;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import dev.augur.predictor.solve.z3.Prover;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * All programs of three transactions on two rows, where each transaction reads some of the rows and
 * then writes some.
 */
final class SerializableSnapshotTest {
  private static final int READS = 0b0011;
  private static final int WRITES = 0b1100;
  private static final List<List<Integer>> COMMIT_ORDERS =
      List.of(
          List.of(0, 1, 2),
          List.of(0, 2, 1),
          List.of(1, 0, 2),
          List.of(1, 2, 0),
          List.of(2, 0, 1),
          List.of(2, 1, 0));

  private int writeSkews;
  private int readOnlyAnomalies;
  private int needlessAborts;

  @Test
  void everyExecutionThatItAdmitsIsSerializable() {
    for (int first = 1; first < 16; first++) {
      for (int second = first; second < 16; second++) {
        for (int third = second; third < 16; third++) {
          List<Integer> program = List.of(first, second, third);
          if (isCanonical(program)) {
            Window window = windowOf(program);
            boolean anomaly = false;
            for (List<Integer> order : COMMIT_ORDERS) {
              for (int snapshots = 0; snapshots < 6; snapshots++) {
                Execution execution =
                    underSnapshot(window, program, order, List.of(0, snapshots % 2, snapshots / 2));
                anomaly |= execution != null && isAnomaly(execution, program);
              }
            }
            assertThat(admitsCycle(window, Level.SERIALIZABLE_SNAPSHOT))
                .as("%s", program)
                .isFalse();
            assertThat(!anomaly || admitsCycle(window, Level.SNAPSHOT)).as("%s", program).isTrue();
          }
        }
      }
    }
    assertThat(writeSkews).isPositive();
    assertThat(readOnlyAnomalies).isPositive();
    assertThat(needlessAborts).isPositive();
  }

  /** One of two programs that differ only in which row is which. */
  private static boolean isCanonical(List<Integer> program) {
    int[] mirrored =
        program.stream()
            .mapToInt(bits -> (bits & 0b0101) << 1 | (bits & 0b1010) >> 1)
            .sorted()
            .toArray();
    return Arrays.compare(program.stream().mapToInt(bits -> bits).toArray(), mirrored) <= 0;
  }

  private static Window windowOf(List<Integer> program) {
    Scenario scenario = Scenario.schema(Programs.SCHEMA);
    int value = 10;
    for (int bits : program) {
      List<String> sql = new ArrayList<>();
      for (int bit = 0; bit < 4; bit++) {
        if ((bits >> bit & 1) == 1) {
          sql.add(
              (bit < 2 ? "SELECT a FROM t" : "UPDATE t SET a = " + value++)
                  + " WHERE id = "
                  + (1 + bit % 2));
        }
      }
      scenario.transaction(sql.toArray(String[]::new));
    }
    return Windows.of(scenario);
  }

  /** Each runs on the state after so many commits. Null if the first committer's win aborts one. */
  private static Execution underSnapshot(
      Window window, List<Integer> program, List<Integer> order, List<Integer> snapshots) {
    List<State> states = new ArrayList<>(List.of(window.start()));
    List<Move> moves = new ArrayList<>();
    for (int place = 0; place < order.size(); place++) {
      int unit = order.get(place);
      for (int concurrent : order.subList(snapshots.get(place), place)) {
        if ((program.get(unit) & program.get(concurrent) & WRITES) != 0) {
          return null;
        }
      }
      Session session =
          new Store(states.get(snapshots.get(place))).open(window.units().get(unit).settings());
      List<Change> writes = new ArrayList<>();
      for (Step step : window.units().get(unit).steps()) {
        Outcome outcome = session.execute(step.call());
        writes.addAll(outcome.writes());
        moves.add(new Move(unit, step, step.call(), outcome));
      }
      states.add(states.get(place).with(writes));
    }
    return new Execution(window, moves);
  }

  private boolean isAnomaly(Execution execution, List<Integer> program) {
    List<DangerousStructure> structures = DangerousStructures.find(execution);
    if (SerialOrders.find(execution, Deadline.never()).isPresent()) {
      needlessAborts += structures.size();
      return false;
    }
    assertThat(structures).as("%s", program).isNotEmpty();
    for (DangerousStructure structure : structures) {
      writeSkews += structure.reader() == structure.writer() ? 1 : 0;
      readOnlyAnomalies += structure.deferrableAvoids() ? 1 : 0;
      assertThat(structure.deferrableAvoids())
          .isEqualTo((program.get(structure.reader()) & ~READS) == 0);
    }
    return true;
  }

  /** Whether the level's constraints, without exclusion, let the partial commit order be cyclic. */
  private static boolean admitsCycle(Window window, Level level) {
    Program program = Program.of(window, level, Mode.RELAXED);
    SymbolicRun run = SymbolicRun.of(program, Isolation.readingOf(program), Deadline.never());
    Isolation isolation = Isolation.constrain(run);
    PartialCommitOrder order = new PartialCommitOrder(run);
    order.constrain(isolation);
    try (Prover prover = new Prover()) {
      prover.add(run.constraints.take(), Deadline.never());
      return prover.check(Formula.TRUE, Duration.ofMinutes(1)) != Prover.Answer.UNSATISFIABLE;
    }
  }
}
