package dev.augur.predictor.rerun;

import dev.augur.engine.store.State;
import dev.augur.predictor.result.Coverage;
import dev.augur.trace.Trace;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A trace that has been run on the store.
 *
 * @param trace with the statements of each stored program in the place of its call
 * @param steps one for each statement, in an order that gives the recorded responses
 * @param end what was committed when the recording ended
 * @param recordedIndex from the index of an event of {@code trace} to its index in the recording
 */
public record RecordedRun(
    Trace trace,
    State start,
    List<Step> steps,
    State end,
    Census census,
    IntUnaryOperator recordedIndex) {
  /** The step with this {@link Step#number}. */
  public Step step(int number) {
    return steps.get(number - 1);
  }

  /** How many statements read or write tables, and how many of those are modelled. */
  public Coverage coverage() {
    return census.coverage();
  }
}
