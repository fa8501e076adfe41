package dev.augur.predictor.infer;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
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
        int told = into.size();
        for (FlowRule rule : literal.isNull() ? List.<FlowRule>of() : FlowRule.ALL) {
          Flow flow = rule.find(use, literal, step, earlier);
          if (flow != null) {
            into.add(flow);
            if (isNewKey(use, step) && !(rule instanceof DerivedKey)) {
              earlier.addDerivedKey(requireNonNull(use.target()).access().table(), literal, flow);
            }
            if (rule instanceof SameColumn && use.role() == LiteralUse.Role.ASSIGNED) {
              copies.add(flow);
            }
            break;
          }
        }
        Expression.ColumnRef target = use.target();
        if (into.size() == told && target != null && References.looksLikeKey(target.column())) {
          earlier.addUntold(target.column(), literal);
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

  private static boolean isNewKey(LiteralUse use, Step step) {
    Expression.ColumnRef target = use.target();
    return step.command() instanceof Command.Insert
        && use.role() == LiteralUse.Role.ASSIGNED
        && target != null
        && References.isKeyOf(target.access().table(), target.column());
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
    Set<Sent> untold = new HashSet<>();
    others.forEach(other -> other.addUntold(untold));
    List<List<Flow>> kept = new ArrayList<>();
    for (Step step : steps) {
      kept.add(
          into(kept.size()).stream()
              .filter(
                  flow -> !copies.contains(flow) || !untold.contains(Sent.of(step, flow.slot())))
              .toList());
    }
    return new ValueFlow(steps, kept, copies);
  }

  /** A literal in one slot of one shape. */
  private record Sent(Shape shape, int slot, Value value) {
    static Sent of(Step step, int slot) {
      return new Sent(step.bound().shape(), slot, step.call().literals().get(slot));
    }
  }

  private void addUntold(Set<Sent> untold) {
    for (int at = 0; at < steps.size(); at++) {
      Step step = steps.get(at);
      BitSet told = slotsTold(at);
      for (int slot = 0; step.writes() && slot < step.call().literals().size(); slot++) {
        if (!told.get(slot)) {
          untold.add(Sent.of(step, slot));
        }
      }
    }
  }

  /** The slots of the step at this index that a flow fills. */
  BitSet slotsTold(int step) {
    BitSet told = new BitSet();
    into(step).forEach(flow -> told.set(flow.slot()));
    return told;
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
    if (into(step).isEmpty()) {
      return call;
    }
    List<Value> literals = call.literals();
    RowMatches.Known matches = new RowMatches.Known();
    for (Flow flow : into(step)) {
      Outcome recorded = steps.get(flow.step()).outcome();
      Value literal = literals.get(flow.slot());
      Value value = flow.recompute(literal, recorded, predicted.apply(flow.step()), matches);
      if (!value.equals(literal)) {
        literals = literals == call.literals() ? new ArrayList<>(literals) : literals;
        literals.set(flow.slot(), value);
      }
    }
    return literals == call.literals() ? call : call.withLiterals(literals);
  }
}
