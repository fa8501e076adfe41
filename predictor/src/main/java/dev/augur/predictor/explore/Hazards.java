package dev.augur.predictor.explore;

import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The errors, missed guards and deadlocks that a window's schedules meet, and its serial orders do
 * not.
 *
 * <p>A unit may get there behind a changed response, as long as it still finds rows just where it
 * found some: the application then most likely goes the same way.
 */
final class Hazards {
  private final int size;
  private final Set<Long> views = new HashSet<>();
  private final Set<Step> metSerially = new HashSet<>();
  private final Map<List<Step>, Execution> found = new LinkedHashMap<>();
  private final Set<List<Step>> handedOut = new HashSet<>();
  private boolean serialOrdersKnown = true;

  Hazards(int size) {
    this.size = size;
  }

  /** In how many different ways units were stopped. */
  int variety() {
    return views.size();
  }

  /** Those that have not been asked for yet. */
  List<Execution> takeNew() {
    List<Execution> fresh = new ArrayList<>();
    found.forEach(
        (steps, execution) -> {
          if (handedOut.add(steps)) {
            fresh.add(execution);
          }
        });
    return fresh;
  }

  void noteSerialStop(Interleaving run, int unit, Stop stop) {
    if (stop == Stop.HAZARD) {
      views.add(run.identityOf(unit));
      metSerially.add(run.lastMove().step());
    } else {
      serialOrdersKnown = false;
    }
  }

  /** The run's last move has met an error, or is a guarded write that missed. */
  void noteConflict(Interleaving run, int unit) {
    Step step = run.lastMove().step();
    boolean needsRace =
        !run.hasDiverged(unit)
            || (!run.hasStrayed(unit) && serialOrdersKnown && !metSerially.contains(step));
    if (views.add(run.identityOf(unit)) && needsRace) {
      keep(List.of(step), run);
    }
  }

  /** The run's last move would wait. */
  void noteWait(Interleaving blocked, int unit) {
    Interleaving run = blocked.hasStrayed(unit) ? null : HalfWayWait.follow(blocked);
    if (run == null) {
      return;
    }
    Step waiting = blocked.lastMove().step();
    Move last = run.lastMove();
    if (last.outcome().isBlocked()) {
      keep(unit < last.unit() ? List.of(waiting, last.step()) : List.of(last.step(), waiting), run);
    } else {
      noteConflict(run, unit);
    }
  }

  /** Every unit that could go on would wait. */
  void noteDeadlock(Interleaving run) {
    Interleaving stuck = run.fork();
    List<Step> waiting = new ArrayList<>();
    for (int unit = 0; unit < size; unit++) {
      if (run.isReady(unit)) {
        if (run.hasStrayed(unit) || stuck.advance(unit) != Stop.BLOCKED) {
          return;
        }
        waiting.add(stuck.lastMove().step());
      }
    }
    keep(waiting, stuck);
  }

  /** Of two ways to one hazard, the one that assumes nothing is kept. */
  private void keep(List<Step> steps, Interleaving run) {
    Execution known = found.get(steps);
    if (known == null || !known.certain()) {
      Execution execution = run.execution();
      if (known == null || execution.certain()) {
        found.put(steps, execution);
      }
    }
  }
}
