package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.NotModelled;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.Collision;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.explore.Exploration;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** One proposal, applied to a race's windows and searched again. */
final class Trial {
  private final Race race;
  private final Proposal proposal;
  private final Level level;
  private final State start;
  private final Redraft redraft;
  private final Map<Unit, Unit> rewritten = new HashMap<>();
  private final Set<Hazard.Kind> hazards = EnumSet.noneOf(Hazard.Kind.class);
  private State alteredStart;

  /** The change would have made the recorded run fail. */
  private static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** {@code level} is that of the analysis, which the rewritten statements carry as their own. */
  Trial(Race race, Proposal proposal, Level level) {
    this.race = race;
    this.proposal = proposal;
    this.level = level;
    start = race.execution().window().start();
    alteredStart = start;
    redraft = new Redraft();
  }

  /** The conflicts that the units can meet afterwards, on the race's tables. */
  Set<Hazard.Kind> hazards() {
    return hazards;
  }

  /**
   * Whether the recorded run would still have gone as it did, and no window holds a race on the
   * same rows.
   *
   * @param end the state in which the recording ended
   * @param search gives nothing for a window that holds such a race
   */
  boolean succeeds(
      List<Window> windows,
      State end,
      Function<Window, Optional<Exploration>> search,
      Conflicts conflicts) {
    try {
      if (proposal.schemaChange() != null) {
        alteredStart = alter(start);
        alter(end.catalog() == start.catalog() ? end : start);
      }
      for (Window window : windows) {
        Optional<Exploration> exploration =
            search.apply(
                window.narrowed(
                    altered(window.start()),
                    window.units().stream()
                        .map(unit -> rewritten.computeIfAbsent(unit, this::rewrite))
                        .toList()));
        if (exploration.isEmpty()) {
          return false;
        }
        exploration.get().hazards().stream()
            .map(hazard -> Collision.of(hazard, conflicts))
            .filter(
                collision -> !Collections.disjoint(collision.site().tables(), race.site().tables()))
            .forEach(collision -> hazards.add(collision.kind()));
      }
      return true;
    } catch (NotModelled | Unfit unfit) {
      return false;
    }
  }

  private State alter(State state) {
    Store store = new Store(state);
    Move any = race.move(0);
    Command command =
        new Command.SchemaStatement(
            requireNonNull(proposal.schemaChange()), any.step().statement().context().database());
    if (store.open(any.step().settings()).execute(any.call().withCommand(command)).result()
        instanceof Result.Failed) {
      throw new Unfit();
    }
    return store.committed();
  }

  /** Statements are bound to one catalog, so every state comes from the one that was altered. */
  private State altered(State state) {
    return alteredStart == start ? state : alteredStart.with(start.changesTo(state));
  }

  private Unit rewrite(Unit unit) {
    List<Redraft.Draft> drafts =
        proposal
            .rewrite()
            .apply(
                unit.steps().stream()
                    .map(step -> new Redraft.Draft(step, null, level.inStore(step.call().level())))
                    .toList());
    List<Step> steps = redraft.run(altered(unit.before()), unit.settings(), drafts);
    for (int at = 0; at < steps.size(); at++) {
      if (steps.get(at).outcome().result() instanceof Result.Failed
          && !(drafts.get(at).origin().outcome().result() instanceof Result.Failed)) {
        throw new Unfit();
      }
    }
    return unit.copy(unit.number(), unit.session(), steps);
  }
}
