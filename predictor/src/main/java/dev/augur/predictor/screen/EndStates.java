package dev.augur.predictor.screen;

import dev.augur.engine.store.State;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.slice.Rehearsals;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Move;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The states that units leave when they run alone. Windows that begin with the same unit mostly run
 * the same others first, so each is remembered. Thread-safe.
 */
final class EndStates {
  private static final int MOST_REMEMBERED = 10_000;

  private final Inference inference;
  private final Map<Run, Optional<State>> known = new ConcurrentHashMap<>();

  private record Run(Unit unit, State start, boolean asRecorded) {}

  EndStates(Inference inference) {
    this.inference = inference;
  }

  /** The state after the unit, if it gets its recorded responses from this one. */
  @Nullable State asRecorded(Unit unit, State start) {
    return recall(new Run(unit, start, true));
  }

  /**
   * The state after a unit that is told other values than it was, but finds rows just where it did.
   * It may have read a count that a member of the window has not yet raised.
   */
  @Nullable State alike(Unit unit, State start) {
    return inference.isLiteral() ? null : recall(new Run(unit, start, false));
  }

  private @Nullable State recall(Run run) {
    if (!run.unit.modelled()) {
      return null;
    }
    if (known.size() >= MOST_REMEMBERED) {
      known.clear();
    }
    return known.computeIfAbsent(run, this::endOf).orElse(null);
  }

  private Optional<State> endOf(Run run) {
    return run.asRecorded
        ? rerun(run.unit, run.start)
        : Rehearsals.alike(run.unit, run.start, inference)
            .flatMap(alike -> rerun(alike, run.start));
  }

  private static Optional<State> rerun(Unit unit, State start) {
    List<Move> moves =
        unit.steps().stream().map(step -> new Move(0, step, step.call(), step.outcome())).toList();
    SerialRuns.Run run = new SerialRuns().of(start, unit, moves);
    return run.gives(moves) ? Optional.of(run.end()) : Optional.empty();
  }
}
