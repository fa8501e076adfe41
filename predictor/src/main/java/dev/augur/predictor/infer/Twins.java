package dev.augur.predictor.infer;

import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A unit's copy, on a connection of its own: the double submit. */
public final class Twins {
  /**
   * Added to the numbers of a twin's steps, session and self, which puts them above all recorded
   * ones.
   */
  private static final int OFFSET = 1 << 30;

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
    Map<Value, Value> fresh = freshValues.replacementsFor(unit);
    List<List<Value>> withOwnKeys = freshKeys.literalsFor(unit);
    List<Step> steps = new ArrayList<>();
    for (Step step : unit.steps()) {
      List<Value> literals =
          withOwnKeys.get(steps.size()).stream()
              .map(literal -> fresh.getOrDefault(literal, literal))
              .toList();
      steps.add(
          step.with(
              step.call().twin(step.number() + OFFSET).withLiterals(literals), step.outcome()));
    }
    return unit.copy(
        unit.number() + OFFSET,
        unit.session() + OFFSET,
        Rehearsal.of(unit.before(), unit.settings(), steps, inference.valueFlow(unit)));
  }
}
