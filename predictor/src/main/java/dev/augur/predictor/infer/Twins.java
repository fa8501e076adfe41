package dev.augur.predictor.infer;

import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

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
    return unit.copy(
        unit.number() + OFFSET,
        unit.session() + OFFSET,
        rehearse(unit, Collections.nCopies(unit.steps().size(), Map.of())));
  }

  /** Its {@link Colleague}s that do all that the unit did. The {@code twin} is its exact copy. */
  public List<Unit> colleaguesOf(Unit unit, Unit twin) {
    Colleague colleague = new Colleague(unit, twin, inference, freshValues);
    List<Unit> copies = new ArrayList<>();
    for (Set<Colleague.Swap> swaps : colleague.swaps()) {
      List<Step> steps = rehearse(unit, colleague.arguments(swaps));
      if (!Colleague.keepsOwnRow(swaps, steps)
          && IntStream.range(0, steps.size())
              .allMatch(at -> faresAlike(steps.get(at), unit.steps().get(at)))) {
        copies.add(
            twin.from(unit.before(), steps)
                .assuming(
                    swaps.stream()
                        .map(swap -> swap.column().column().name())
                        .collect(
                            Collectors.joining(
                                " and ",
                                Finding.OTHER_ARGUMENTS,
                                ", since a unique key would refuse the same."))));
      }
    }
    return copies;
  }

  private static boolean faresAlike(Step one, Step other) {
    Result result = one.outcome().result();
    return result.getClass() == other.outcome().result().getClass()
        && one.outcome().writes().isEmpty() == other.outcome().writes().isEmpty()
        && !(result instanceof Result.Rows rows
            && other.outcome().result() instanceof Result.Rows recorded
            && rows.rows().isEmpty() != recorded.rows().isEmpty());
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
    List<Step> steps = rehearse(unit, arguments);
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

  private List<Step> rehearse(Unit unit, List<Map<Integer, Value>> arguments) {
    Map<Value, Value> fresh = freshValues.replacementsFor(unit);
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
