package dev.augur.predictor.infer;

import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** The flows within one unit. */
public final class ValueFlow {
  /** For statements that are taken literally. */
  static final ValueFlow NONE = new ValueFlow(List.of(), List.of(), Set.of());

  private final List<Step> steps;
  private final List<List<Flow>> flows;

  /** The flows by which a value that one row shows is stored in another. */
  private final Set<Flow> copies;

  private ValueFlow(List<Step> steps, List<List<Flow>> flows, Set<Flow> copies) {
    this.steps = steps;
    this.flows = flows;
    this.copies = copies;
  }

  static ValueFlow of(Unit unit, Inference inference) {
    EarlierResponses earlier = new EarlierResponses(unit, inference);
    List<List<Flow>> flows = new ArrayList<>();
    Set<Flow> copies = Collections.newSetFromMap(new IdentityHashMap<>(0));
    for (Step step : unit.steps()) {
      List<Flow> into = new ArrayList<>(0);
      for (LiteralUse use : inference.literalUses(step)) {
        Value literal = step.call().literals().get(use.slot());
        for (FlowRule rule : literal.isNull() ? List.<FlowRule>of() : FlowRule.ALL) {
          Flow flow = rule.find(use, literal, step, earlier);
          if (flow != null) {
            into.add(flow);
            if (rule instanceof SameColumn && use.role() == LiteralUse.Role.ASSIGNED) {
              copies.add(flow);
            }
            break;
          }
        }
      }
      if (!into.isEmpty()) {
        inference.fixedLists(step).forEach(list -> list.dropPartial(into));
      }
      flows.add(into);
      earlier.addNext(inference.origins(step));
    }
    return new ValueFlow(unit.steps(), flows, copies);
  }

  /**
   * The same, without the copies that are none. If one of these units stores the same value with
   * the same statement although nothing told it, the value is a constant of the code, such as
   * 'done'.
   */
  public ValueFlow beside(List<ValueFlow> others) {
    if (copies.isEmpty()) {
      return this;
    }
    List<List<Flow>> kept = new ArrayList<>();
    for (Step step : steps) {
      kept.add(
          into(kept.size()).stream()
              .filter(
                  flow ->
                      !copies.contains(flow)
                          || others.stream()
                              .noneMatch(other -> other.sendsUntold(step, flow.slot())))
              .toList());
    }
    return new ValueFlow(steps, kept, copies);
  }

  private boolean sendsUntold(Step like, int slot) {
    for (int at = 0; at < steps.size(); at++) {
      Step step = steps.get(at);
      if (step.bound().shape().equals(like.bound().shape())
          && step.call().literals().get(slot).equals(like.call().literals().get(slot))
          && into(at).stream().noneMatch(flow -> flow.slot() == slot)) {
        return true;
      }
    }
    return false;
  }

  /** The flows into the unit's step at this index. */
  public List<Flow> into(int step) {
    return flows.isEmpty() ? List.of() : flows.get(step);
  }

  /**
   * What the application sends for a step.
   *
   * @param predicted the outcomes of the unit's earlier steps, by index
   * @return {@code call} itself if no literal changes
   */
  public Call recompute(int step, Call call, IntFunction<Outcome> predicted) {
    List<Value> literals = call.literals();
    for (Flow flow : into(step)) {
      Outcome recorded = steps.get(flow.step()).outcome();
      Value literal = literals.get(flow.slot());
      Value value = flow.recompute(literal, recorded, predicted.apply(flow.step()));
      if (!value.equals(literal)) {
        literals = literals == call.literals() ? new ArrayList<>(literals) : literals;
        literals.set(flow.slot(), value);
      }
    }
    return literals == call.literals() ? call : call.withLiterals(literals);
  }
}
