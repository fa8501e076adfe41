package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Witness;
import dev.augur.predictor.window.Execution;
import dev.augur.trace.Event;
import dev.augur.trace.Trace;
import java.util.IdentityHashMap;
import java.util.stream.Stream;

/** Finds a statement's place in its trace. */
final class RecordedEvents {
  private final IdentityHashMap<Event, Integer> indexes = new IdentityHashMap<>();

  /** Only the statements of these executions can be asked for, since a trace may hold millions. */
  RecordedEvents(RecordedRun recording, Stream<Execution> executions) {
    Trace trace = recording.trace();
    executions
        .flatMap(execution -> execution.moves().stream())
        .forEach(move -> indexes.put(move.step().statement(), Witness.Step.SUPPLIED));
    for (int at = 0; !indexes.isEmpty() && at < trace.events().size(); at++) {
      indexes.replace(trace.events().get(at), recording.recordedIndex().applyAsInt(at));
    }
  }

  int indexOf(Step step) {
    return requireNonNull(indexes.get(step.statement()));
  }
}
