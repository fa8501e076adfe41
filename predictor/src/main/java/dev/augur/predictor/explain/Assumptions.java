package dev.augur.predictor.explain;

import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.Total;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What an execution takes for granted about the application, a sentence each. */
final class Assumptions {
  private static final int MOST_FLOWS = 4;

  private Assumptions() {}

  static List<String> of(Execution execution, Narration wording, Inference inference) {
    Set<String> sentences = new LinkedHashSet<>(execution.window().assumptions());
    for (int index : wording.lanes()) {
      Unit unit = execution.window().units().get(index);
      sentences.addAll(unit.inferences());
      if (Twins.isTwin(unit)) {
        sentences.add(
            wording.unit(index)
                + " is a copy of the same "
                + unit.kind().label()
                + " on another connection: the application can run it twice at once.");
      }
      List<Move> own = execution.movesOf(index);
      if (!new Execution(execution.window(), own).certain()) {
        Move changed = own.stream().filter(Move::divergent).findFirst().orElseThrow();
        sentences.add(
            wording.unit(index)
                + " goes on to send its recorded statements, although its response at step "
                + step(execution, changed)
                + " has changed.");
      }
      flows(execution, unit, own, inference).stream().limit(MOST_FLOWS).forEach(sentences::add);
    }
    return List.copyOf(sentences);
  }

  private static List<String> flows(
      Execution execution, Unit unit, List<Move> own, Inference inference) {
    ValueFlow flows = inference.valueFlow(unit);
    List<String> sentences = new ArrayList<>();
    for (Move move : own) {
      List<Value> recorded = move.step().call().literals();
      for (Flow flow :
          recorded.equals(move.call().literals())
              ? List.<Flow>of()
              : flows.into(unit.steps().indexOf(move.step()))) {
        Value sent = move.call().literals().get(flow.slot());
        BigDecimal added = flow.added();
        if (!sent.equals(recorded.get(flow.slot()))) {
          sentences.add(
              "The "
                  + Narration.value(recorded.get(flow.slot()))
                  + " at step "
                  + step(execution, move)
                  + (flow.source() instanceof Total ? " is computed" : " comes")
                  + " from the response at step "
                  + step(execution, own.get(flow.step()))
                  + (added == null
                      ? ""
                      : (added.signum() > 0 ? " plus " : " minus ") + added.abs().toPlainString())
                  + ", and so becomes "
                  + Narration.value(sent)
                  + ".");
        }
      }
    }
    return sentences;
  }

  private static int step(Execution execution, Move move) {
    return execution.moves().indexOf(move) + 1;
  }
}
