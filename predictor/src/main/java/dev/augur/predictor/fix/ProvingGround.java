package dev.augur.predictor.fix;

import dev.augur.engine.value.NotModelled;
import dev.augur.predictor.explain.Collision;
import dev.augur.predictor.explore.Exploration;
import dev.augur.predictor.explore.Explorer;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tries proposals on the windows of one defect. */
final class ProvingGround {
  private final Defect defect;
  private final Fixes.Means means;
  private final List<Window> windows = new ArrayList<>();
  private final Map<Unit, List<Redraft.Draft>> statements = new HashMap<>();
  private final Predicate<Execution> unwanted;
  private Function<Unit, List<Step>> excerpt;
  private boolean toleratesRaces;

  /**
   * A violation is {@code unwanted} if it is the defect's race, or as bad a one on the same rows.
   */
  ProvingGround(Defect defect, Fixes.Means means, Predicate<Execution> unwanted) {
    this.defect = defect;
    this.means = means;
    this.unwanted = unwanted;
    excerpt = new Excerpt(defect)::of;
    Window window = defect.execution().window();
    windows.add(window.narrowed(window.start(), defect.units()));
    Twins twins = means.twins();
    if (twins != null
        && defect.hazard() == null
        && defect.units().stream().noneMatch(Twins::isTwin)) {
      defect.units().stream()
          .filter(Unit::writes)
          .forEach(unit -> windows.add(new Window(unit.before(), List.of(unit, twins.of(unit)))));
    }
  }

  /** Whether the defect shows again with nothing changed. If not, any remedy would seem to work. */
  boolean reproduces() {
    if (showsUnchanged()) {
      return true;
    }
    statements.clear();
    excerpt = Unit::steps;
    return showsUnchanged();
  }

  private boolean showsUnchanged() {
    Proposal nothing = Proposal.ofStatements(Fix.Kind.TRANSACTION, "", List.of(), drafts -> drafts);
    try {
      Window window = trial(nothing).applyTo(windows.get(0));
      Optional<List<Execution>> exploration = search(window, unwanted);
      if (defect.hazard() == null) {
        return exploration.isEmpty();
      }
      // A race that is there already has its own finding, and is not the remedy's doing.
      toleratesRaces = exploration.isEmpty();
      return hazardsIn(exploration.orElseGet(() -> search(window, any -> false).orElseThrow()))
          .contains(defect.hazard());
    } catch (Trial.Unfit | NotModelled unfit) {
      return false;
    }
  }

  /**
   * The hazards that the units can meet after the change, or nothing if the defect is still there
   * or the recorded run would have failed.
   */
  Optional<Set<Hazard.Kind>> after(Proposal proposal) {
    Set<Hazard.Kind> hazards = EnumSet.noneOf(Hazard.Kind.class);
    hazards.addAll(proposal.risks());
    try {
      Trial trial = trial(proposal);
      for (Window window : windows) {
        Optional<List<Execution>> exploration =
            search(trial.applyTo(window), toleratesRaces ? any -> false : unwanted);
        if (exploration.isEmpty()) {
          return Optional.empty();
        }
        hazards.addAll(hazardsIn(exploration.get()));
      }
    } catch (Trial.Unfit | NotModelled unfit) {
      return Optional.empty();
    }
    boolean stays =
        defect.hazard() != null
            && (hazards.contains(defect.hazard()) || hazards.contains(Hazard.Kind.DEADLOCK));
    return stays ? Optional.empty() : Optional.of(hazards);
  }

  /** The rewritten statements carry the level of the analysis as their own. */
  private Trial trial(Proposal proposal) {
    return new Trial(
        defect,
        proposal,
        unit ->
            statements.computeIfAbsent(
                unit,
                unused ->
                    excerpt.apply(unit).stream()
                        .map(
                            step ->
                                new Redraft.Draft(
                                    step, null, means.level().inStore(step.call().level())))
                        .toList()),
        means.deadline());
  }

  /** The hazards that the window holds, or nothing if it holds such a violation. */
  private Optional<List<Execution>> search(Window window, Predicate<Execution> stopsAt) {
    Explorer explorer = new Explorer(window, means.conflicts(), Mode.RELAXED, means.deadline());
    explorer.keepAllViolations();
    // A race may need both units to pause, and harmless violations must not keep it from being
    // found.
    return explorer
        .exploreWithout(stopsAt, 0)
        .flatMap(
            splits -> {
              Exploration rest = explorer.rest(means.effort());
              return rest.violations().stream().anyMatch(stopsAt)
                  ? Optional.empty()
                  : Optional.of(
                      Stream.concat(splits.hazards().stream(), rest.hazards().stream()).toList());
            });
  }

  private List<Hazard.Kind> hazardsIn(List<Execution> hazards) {
    return hazards.stream()
        .map(hazard -> Collision.of(hazard, means.conflicts()))
        .filter(
            collision ->
                collision.kind() == Hazard.Kind.DEADLOCK
                    || !Collections.disjoint(collision.site().tables(), defect.site().tables()))
        .map(Collision::kind)
        .toList();
  }
}
