package dev.augur.predictor.solve.history;

import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.certify.SerialOrders;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.solve.program.Probes;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.window.Deadline;
import java.util.function.BiPredicate;

/** Runs and judges one window's histories. They are much alike, so it remembers what it has run. */
public final class Certifier {
  private final Equivalence equivalence;
  private final Deadline deadline;
  private final SerialRuns serialRuns = new SerialRuns();
  private final Probes probes;

  public Certifier(Equivalence equivalence, Deadline deadline) {
    this.equivalence = equivalence;
    this.deadline = deadline;
    probes = new Probes(deadline);
  }

  /**
   * Runs until the end, or until a statement would wait, meets a new error or fails the test.
   *
   * @param expected the test of each statement's result
   */
  public HistoryRun run(
      History history, State start, BiPredicate<ProgramStatement, Result> expected) {
    HistoryRun run =
        history.program().level().isPortable()
            ? new PortableRun(history, start, probes)
            : new InnoDbRun(history, start);
    run.proceed(expected);
    return run;
  }

  public boolean isSerializable(HistoryRun run) {
    return SerialOrders.find(run.execution(), serialRuns, equivalence, deadline).isPresent();
  }

  public boolean hasSerialResponses(HistoryRun run) {
    return SerialOrders.find(run.execution(), serialRuns, Equivalence.RESPONSES, deadline)
        .isPresent();
  }
}
