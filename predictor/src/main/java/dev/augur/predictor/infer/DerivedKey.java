package dev.augur.predictor.infer;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A unit works out a new row's key, from a counter or a maximum, and goes on to name the row by it:
 * in the key's column, in one that refers to it, or in a key's column anywhere if the number is
 * distinctive. Each use has the same source.
 */
final class DerivedKey implements FlowRule {
  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    Map<Table, Flow> keys = target == null ? Map.of() : earlier.derivedKeysEqualTo(literal);
    for (Map.Entry<Table, Flow> key : keys.entrySet()) {
      if (names(requireNonNull(target), literal, key.getKey(), earlier)) {
        Flow first = key.getValue();
        return new Flow(use.slot(), first.step(), first.source(), first.added());
      }
    }
    return null;
  }

  private static boolean names(
      Expression.ColumnRef target, Value literal, Table keyed, EarlierResponses earlier) {
    Table table = target.access().table();
    Table parent = earlier.parentOf(table, target.column());
    if (parent != null || References.isKeyOf(table, target.column())) {
      return keyed.name().equals((parent == null ? table : parent).name());
    }
    Long number = Advance.wholeNumber(literal);
    return target.column().name().toLowerCase(Locale.ROOT).endsWith("id")
        && (target.column().name().equalsIgnoreCase(requireNonNull(keyed.keyColumn()).name())
            || (number != null && DistinctiveValue.isDistinctive(Value.of(number))));
  }
}
