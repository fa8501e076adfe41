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
    sequences = new SequenceKeys(recording);
    this.inference = inference;
  }

  /** The literals of each of the unit's steps, as its twin would send them. */
  List<List<Value>> literalsFor(Unit unit) {
    Map<Key, Value> sent = new HashMap<>();
    List<List<Value>> all = new ArrayList<>();
    for (Step step : unit.steps()) {
      List<Value> literals = new ArrayList<>(step.call().literals());
      for (LiteralUse use : inference.literalUses(step)) {
        Expression.ColumnRef target = use.target();
        if (target == null || !(literals.get(use.slot()) instanceof Value.Int recorded)) {
          continue;
        }
        Table table = target.access().table();
        boolean own = target.column().equals(sequences.drawnKeyOf(table));
        Table keyed =
            own ? table : inference.parentOf(table, target.column(), step.before().catalog());
        if (keyed != null) {
          // A key that the unit names before it inserts the row came from somewhere else.
          boolean drawn =
              own
                  && step.command() instanceof Command.Insert
                  && use.role() == LiteralUse.Role.ASSIGNED;
          literals.set(
              use.slot(),
              sent.computeIfAbsent(
                  new Key(keyed.name(), recorded.value()),
                  unused -> drawn ? sequences.insteadOf(table, recorded) : recorded));
        }
      }
      all.add(literals);
    }
    return all;
  }
}
