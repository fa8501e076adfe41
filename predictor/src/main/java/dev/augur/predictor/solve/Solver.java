package dev.augur.predictor.solve;

import dev.augur.engine.value.NotModelled;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.solve.history.Certifier;
import dev.augur.predictor.solve.history.History;
import dev.augur.predictor.solve.history.HistoryRun;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.program.NotEncodable;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.z3.Prover;
import dev.augur.predictor.solve.z3.Z3Unavailable;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.predictor.window.Window;
import dev.augur.trace.InputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The paper's loop: ask Z3 for a cyclic history, run it, and rule out its view if that is serial.
 */
public final class Solver {
  /** Once the verdict is settled, this many models without a new violation end the search. */
  private static final int PATIENCE = 30;

  /** Cycles of more units are searched for all at once. */
  private static final int LONGEST_STAGE = 4;

  private final Deadline deadline;
  private final Predicate<Execution> accepts;
  private final List<Execution> violations = new ArrayList<>();
  private final Set<PartialCommitOrder.Conflict> reported = new HashSet<>();
  private final Certifier certifier;
  private long assertions;
  private long iterations;
  private long views;
  private long generation;
  private long solving;
  private int fruitless;
  private int ruledOut;

  private Solver(Equivalence equivalence, Deadline deadline, Predicate<Execution> accepts) {
    this.deadline = deadline;
    this.accepts = accepts;
    certifier = new Certifier(equivalence, deadline);
  }

  /**
   * Finds the window's distinct violations. Statements are taken literally, and an execution in
   * which one meets a new error is none.
   *
   * @param accepts may turn down a certified violation, and the search goes on
   */
  public static Solution solve(
      Window window,
      Level level,
      Mode mode,
      Equivalence equivalence,
      Deadline deadline,
      Predicate<Execution> accepts) {
    Solver solver = new Solver(equivalence, deadline, accepts);
    try {
      long began = System.nanoTime();
      Encoding encoding = new Encoding(Program.of(window, level, mode), equivalence, deadline);
      solver.generation = System.nanoTime() - began;
      if (!encoding.partialCommitOrder.mayHaveCycle()) {
        return solver.end(Solution.Status.EXHAUSTED, "");
      }
      try (Prover prover = new Prover()) {
        return solver.search(encoding, prover);
      }
    } catch (NotEncodable | NotModelled beyond) {
      return solver.end(Solution.Status.NOT_ENCODABLE, String.valueOf(beyond.getMessage()));
    } catch (Z3Unavailable unavailable) {
      if (level.isPortable()) {
        throw new InputException(
            unavailable.getMessage() + ". InnoDB's levels can be searched without it", unavailable);
      }
      return solver.end(Solution.Status.UNKNOWN, String.valueOf(unavailable.getMessage()));
    } catch (OutOfTime late) {
      return solver.end(
          Solution.Status.TIMED_OUT,
          "time ran out after "
              + solver.views
              + " views were ruled out"
              + (solver.ruledOut == 0
                  ? ""
                  : ", and all other cycles of up to " + solver.ruledOut + " units"));
    }
  }

  private Solution search(Encoding encoding, Prover prover) {
    // Short cycles come first, so that a long one never stands for a code site that has a short
    // one.
    int longest = 2;
    // Before those come the cycles of one conflict, so that which of them show is not up to Z3.
    Formula pairs = encoding.partialCommitOrder.isNoLongerThan(longest);
    Formula shortEnough = pairs.and(encoding.partialCommitOrder.hasSingleConflict());
    boolean single = true;
    while (fruitless < PATIENCE) {
      deadline.check();
      long began = System.nanoTime();
      prover.add(encoding.run.constraints.take(), deadline);
      assertions = prover.assertions();
      generation += System.nanoTime() - began;
      Prover.Answer answer = check(prover, shortEnough);
      if (answer == Prover.Answer.UNSATISFIABLE && single) {
        single = false;
        shortEnough = pairs;
        continue;
      }
      if (answer == Prover.Answer.UNSATISFIABLE) {
        if (shortEnough.isTrue()) {
          return end(Solution.Status.EXHAUSTED, "");
        }
        ruledOut = longest;
        // Mostly no longer cycle is left either, and one refutation then saves those of each
        // length.
        if (longest == 2 && check(prover, Formula.TRUE) == Prover.Answer.UNSATISFIABLE) {
          return end(Solution.Status.EXHAUSTED, "");
        }
        longest = longest < LONGEST_STAGE ? longest + 1 : Integer.MAX_VALUE;
        shortEnough = encoding.partialCommitOrder.isNoLongerThan(longest);
        continue;
      }
      if (answer == Prover.Answer.UNKNOWN) {
        deadline.check();
        return end(Solution.Status.UNKNOWN, "Z3 gave up: " + prover.reasonUnknown());
      }
      iterations++;
      fruitless += violations.isEmpty() ? 0 : 1;
      String contradiction = examine(encoding, prover.model());
      if (contradiction != null) {
        return end(
            Solution.Status.UNKNOWN, "the store contradicts the constraints " + contradiction);
      }
    }
    return end(Solution.Status.ENOUGH, PATIENCE + " more models gave no new violation");
  }

  private Prover.Answer check(Prover prover, Formula assumption) {
    long asked = System.nanoTime();
    Prover.Answer answer = prover.check(assumption, deadline.remaining());
    solving += System.nanoTime() - asked;
    return answer;
  }

  /** Certifies the model or rules it out. Returns null unless it shows the constraints wrong. */
  private @Nullable String examine(Encoding encoding, Model model) {
    History history = encoding.historyIn(model);
    HistoryRun run =
        certifier.run(
            history,
            history.program().window().start(),
            (statement, result) -> encoding.foresees(model, statement, result));
    ProgramStatement stuck = run.stuck();
    if (stuck != null) {
      return encoding.learn(model, history, run, stuck)
          ? null
          : "at " + stuck.step().bound().shape().text();
    }
    if (!run.isFeasible()) {
      return "on what the level allows";
    }
    boolean serializable = certifier.isSerializable(run);
    boolean racesAnyway = !serializable && !certifier.hasSerialResponses(run);
    if (!encoding.forbidView(model, run, serializable, racesAnyway) && serializable) {
      return "on the responses";
    }
    views++;
    if (!serializable) {
      report(encoding.partialCommitOrder, model, history, run);
    }
    return null;
  }

  private void report(PartialCommitOrder order, Model model, History history, HistoryRun run) {
    Execution violation =
        new HistoryShrinker(history, run, certifier).shrink(order.cycleIn(model, history.units()));
    if (!accepts.test(violation)) {
      return;
    }
    BitSet units = new BitSet();
    violation.units().forEach(units::set);
    Set<PartialCommitOrder.Conflict> fresh = order.cyclicConflicts(units, model);
    fresh.removeAll(reported);
    if (reported.addAll(fresh) || violations.isEmpty()) {
      violations.add(violation);
      order.forbidCyclesOf(fresh);
      fruitless = 0;
    }
  }

  private Solution end(Solution.Status status, String reason) {
    return new Solution(
        violations,
        status,
        reason,
        assertions,
        iterations,
        Duration.ofNanos(generation),
        Duration.ofNanos(solving));
  }
}
