package dev.augur.predictor.rerun;

import dev.augur.engine.store.State;
import dev.augur.trace.Trace;
import java.util.List;

/** Runs a trace on the store. */
public final class Rerun {
  private Rerun() {}

  public static RecordedRun of(Trace trace) {
    Statements statements = new Statements(trace);
    RecordedRun first = pass(trace, statements);
    // A row is indexed under the guess at what the server made, so a lookup by the true value
    // misses it. A second pass knows those values from the start.
    boolean again =
        statements.responses().learnedIndexedValue()
            && first.steps().stream().anyMatch(step -> step.fidelity() == Step.Fidelity.MISMATCH);
    return again ? pass(trace, statements) : first;
  }

  private static RecordedRun pass(Trace trace, Statements statements) {
    State start = State.of(trace.server(), trace.databases());
    Runner runner = new Runner(statements, start);
    OrderSearch search = new OrderSearch(statements, runner);
    List<Step> steps = search.run();
    State end = search.committed();
    end.sealKeys();
    return new RecordedRun(trace, start, steps, end);
  }
}
