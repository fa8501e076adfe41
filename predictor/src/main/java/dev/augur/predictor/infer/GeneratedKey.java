package dev.augur.predictor.infer;

import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code INSERT INTO cart} makes key 7, then {@code cart_id = 7}. */
final class GeneratedKey implements FlowRule {
  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    List<EarlierResponses.NewKey> keys = target == null ? List.of() : earlier.keysEqualTo(literal);
    if (target == null || keys.isEmpty()) {
      return null;
    }
    Table table = target.access().table();
    Table named =
        target.column().autoIncrement() ? table : earlier.parentOf(table, target.column());
    // A column such as object_id may hold the key of any table.
    boolean anyTable =
        named == null
            && References.looksLikeKey(target.column())
            && !References.isKeyOf(table, target.column());
    for (EarlierResponses.NewKey key : keys) {
      if (anyTable || (named != null && named.name().equals(key.table().name()))) {
        return new Flow(use.slot(), key.step(), new Flow.Key(key.ordinal()), null);
      }
    }
    return null;
  }
}
