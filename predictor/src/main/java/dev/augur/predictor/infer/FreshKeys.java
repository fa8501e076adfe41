package dev.augur.predictor.infer;

import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A twin draws keys of its own from a sequence. With the recorded ones it would die of a duplicate
 * key, and hide the race. They are small numbers, so they are replaced only in the key's column and
 * in those that refer to it.
 */
final class FreshKeys {
  private record Key(TableName table, long value) {}

  private final SequenceKeys sequences;
  private final Inference inference;

  FreshKeys(RecordedRun recording, Inference inference) {
    sequences = inference.sequenceKeys(recording);
    this.inference = inference;
  }

  /** The literals of each of the unit's steps, as its twin would send them. */
  List<List<Value>> literalsFor(Unit unit) {
    Map<Key, Long> sent = new HashMap<>();
    ValueFlow flows = inference.valueFlow(unit);
    List<List<Value>> all = new ArrayList<>();
    for (Step step : unit.steps()) {
      List<Value> literals = new ArrayList<>(step.call().literals());
      BitSet counted = new BitSet();
      flows.into(all.size()).stream()
          .filter(flow -> flow.source() instanceof Flow.Advanced)
          .forEach(flow -> counted.set(flow.slot()));
      for (LiteralUse use : inference.literalUses(step)) {
        Expression.ColumnRef target = use.target();
        Value recorded = literals.get(use.slot());
        Long number = Advance.wholeNumber(recorded);
        if (target == null || number == null) {
          continue;
        }
        Table table = target.access().table();
        boolean own = target.column().equals(sequences.drawnKeyOf(table));
        Table keyed =
            own ? table : inference.parentOf(table, target.column(), step.before().catalog());
        if (keyed != null) {
          // A key that the unit names before it inserts the row came from somewhere else.
          // One from a counter that it advances itself follows that counter.
          boolean drawn =
              own
                  && step.command() instanceof Command.Insert
                  && use.role() == LiteralUse.Role.ASSIGNED
                  && !counted.get(use.slot());
          long key =
              sent.computeIfAbsent(
                  new Key(keyed.name(), number),
                  unused -> drawn ? sequences.insteadOf(table, number) : number);
          if (key != number) {
            literals.set(
                use.slot(),
                recorded instanceof Value.Text ? Value.of(Long.toString(key)) : Value.of(key));
          }
        }
      }
      all.add(literals);
    }
    return all;
  }
}
