package dev.augur.predictor.infer;

import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A unit's copy, on a connection of its own: the double submit. */
public final class Twins {
  /**
   * Added to the numbers of a twin's steps, session and self, which puts them above all recorded
   * ones.
   */
  private static final int OFFSET = 1 << 30;

  /** A test that shows a limit sends the refused request soon after the last accepted one. */
  private static final int FURTHEST_REFUSAL = 16;

  private final Inference inference;
  private final FreshValues freshValues;
  private final FreshKeys freshKeys;

  public Twins(RecordedRun recording, Inference inference) {
    this.inference = inference;
    freshValues = new FreshValues(recording, inference);
    freshKeys = new FreshKeys(recording, inference);
  }

  public static boolean isTwin(Unit unit) {
    return unit.number() >= OFFSET;
  }

  /** The number of the recorded unit that this one is, or copies. */
  public static int recordedNumber(Unit unit) {
    return unit.number() % OFFSET;
  }

  /** What the application would have sent and been told, had the copy run in the unit's place. */
  public Unit of(Unit unit) {
    return copy(unit, freshValues.replacementsFor(unit));
  }

  /** A copy that has its own random keys also where the unit looks them up first, if it does. */
  public Optional<Unit> withOwnKeys(Unit unit) {
    Map<Value, Value> fresh = freshValues.replacementsOfMergedKeys(unit);
    if (fresh.isEmpty()) {
      return Optional.empty();
    }
    fresh.putAll(freshValues.replacementsFor(unit));
    return Optional.of(copy(unit, fresh));
  }

  private Unit copy(Unit unit, Map<Value, Value> fresh) {
    return unit.copy(
        unit.number() + OFFSET,
        unit.session() + OFFSET,
        rehearse(unit, fresh, Collections.nCopies(unit.steps().size(), Map.of())));
  }

  /**
   * A copy with the arguments of a later unit that the recording shows being refused, if there is
   * one and its arguments differ. It is numbered as that unit's twin.
   *
   * @param all the recorded units, in order
   */
  public Optional<Unit> ofRefused(Unit unit, List<Unit> all) {
    return all.subList(unit.number() + 1, all.size()).stream()
        .limit(FURTHEST_REFUSAL)
        .filter(later -> later.scope() == unit.scope())
        .flatMap(later -> Refusal.of(unit, later).stream())
        .findFirst()
        .flatMap(this::goingOn);
  }

  private Optional<Unit> goingOn(Refusal refusal) {
    List<Map<Integer, Value>> arguments = refusal.otherLiterals(inference);
    if (arguments.stream().allMatch(Map::isEmpty)) {
      return Optional.empty();
    }
    Unit unit = refusal.passed();
    Unit refused = refusal.refused();
    List<Step> steps = rehearse(unit, freshValues.replacementsFor(unit), arguments);
    return steps.stream().anyMatch(step -> step.outcome().result() instanceof Result.Failed)
        ? Optional.empty()
        : Optional.of(
            new Unit(
                refused.number() + OFFSET,
                refused.name(),
                refused.session() + OFFSET,
                unit.kind(),
                steps,
                unit.before(),
                unit.settings(),
                unit.scope(),
                unit.keepsSessionOrder(),
                unit.modelled(),
                List.of(
                    "The "
                        + refused.name()
                        + " was refused in the recording. Had it passed its check, it would have gone on as the "
                        + unit.name()
                        + " did, with its own values."),
                unit.code(),
                refused.request()));
  }

  private List<Step> rehearse(
      Unit unit, Map<Value, Value> fresh, List<Map<Integer, Value>> arguments) {
    List<List<Value>> withOwnKeys = freshKeys.literalsFor(unit);
    List<Step> steps = new ArrayList<>();
    for (Step step : unit.steps()) {
      List<Value> literals =
          withOwnKeys.get(steps.size()).stream()
              .map(literal -> fresh.getOrDefault(literal, literal))
              .collect(Collectors.toCollection(ArrayList::new));
      arguments.get(steps.size()).forEach(literals::set);
      steps.add(
          step.with(
              step.call().twin(step.number() + OFFSET).withLiterals(literals), step.outcome()));
    }
    return Rehearsal.of(unit.before(), unit.settings(), steps, inference.valueFlow(unit));
  }
}
