package dev.augur.predictor.rerun;

import dev.augur.engine.store.State;
import dev.augur.trace.Trace;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Runs a trace on the store. */
public final class Rerun {
  private Rerun() {}

  public static RecordedRun of(Trace trace) {
    return of(trace, () -> {});
  }

  /** The checkpoint is run every few dozen statements, and may throw to give up. */
  public static RecordedRun of(Trace trace, Runnable checkpoint) {
    ProgramCalls programs = new ProgramCalls(true);
    RecordedRun run =
        settled(
            trace, new KnownStatements(trace, programs, checkpoint), IntUnaryOperator.identity());
    ProgramCalls.Expansion expansion = programs.expand(trace);
    return expansion == null
        ? run
        : settled(
            expansion.trace(),
            new KnownStatements(expansion.trace(), new ProgramCalls(false), checkpoint),
            expansion.recordedIndex());
  }

  private static RecordedRun settled(
      Trace trace, KnownStatements statements, IntUnaryOperator recordedIndex) {
    RecordedRun first = pass(trace, statements, recordedIndex);
    // A row is indexed under the guess at what the server made, so a lookup by the true value
    // misses it. A second pass knows those values from the start.
    boolean again =
        statements.responses().wrongIndexedGuesses() > 0
            && first.steps().stream().anyMatch(step -> step.fidelity() == Step.Fidelity.MISMATCH);
    return again ? pass(trace, statements, recordedIndex) : first;
  }

  private static RecordedRun pass(
      Trace trace, KnownStatements statements, IntUnaryOperator recordedIndex) {
    State start = State.of(trace.server(), trace.databases());
    OrderSearch search = new OrderSearch(statements, new Runner(statements, start));
    List<Step> steps = search.run();
    State end = search.committed();
    end.sealKeys();
    return new RecordedRun(trace, start, steps, end, Census.of(steps), recordedIndex);
  }
}
