package dev.augur.predictor.infer;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Parents;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code INSERT INTO cart} makes key 7, then {@code cart_id = 7}. A column that names no table,
 * such as {@code warehouse_id}, may equal a new key by chance. Taken for that key, it would send a
 * twin to another row and hide its race.
 */
final class GeneratedKey implements FlowRule {
  private static final Pattern OF_ANY_TABLE =
      Pattern.compile(
          "(?i)(object|entity|item|record|resource|ref|target|source|subject|parent|model|able)_?id$");

  private static final Pattern TYPE = Pattern.compile("(?i)_type$");
  private static final Pattern CLASS_PATH = Pattern.compile("^.*[:.\\\\]");

  /** Test data is full of smaller numbers. */
  private static final int SMALLEST_TELLING_KEY = 100;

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
    for (EarlierResponses.NewKey key : keys) {
      if (named == null
          ? mayHold(target, literal, key, earlier)
              && !namesOtherTable(step, key, earlier)
              && !findsOlderRow(step, target, literal, earlier)
          : named.name().equals(key.table().name())) {
        return new Flow(use.slot(), key.step(), new Flow.Key(key.ordinal()), null);
      }
    }
    return null;
  }

  /** Nothing points to the rows of a log, unless it can point to any table. */
  private static boolean mayHold(
      Expression.ColumnRef target,
      Value literal,
      EarlierResponses.NewKey key,
      EarlierResponses earlier) {
    Table table = target.access().table();
    Column column = target.column();
    return References.looksLikeKey(column)
        && !References.isKeyOf(table, column)
        && !earlier.wasSentUntold(column, literal)
        && (literal.toDouble() >= SMALLEST_TELLING_KEY
            || isOfAnyTable(table, column)
            || earlier.isReferredTo(key.table()));
  }

  private static boolean isOfAnyTable(Table table, Column column) {
    String type = column.name().replaceFirst("(?i)id$", "type");
    return OF_ANY_TABLE.matcher(column.name()).find()
        || table.columns().stream().anyMatch(other -> other.name().equalsIgnoreCase(type));
  }

  /** {@code watchable_type = 'Issue'} says whose key stands beside it. */
  private static boolean namesOtherTable(
      Step step, EarlierResponses.NewKey key, EarlierResponses earlier) {
    List<Table> named =
        earlier.literalUses(step).stream()
            .filter(
                use -> use.target() != null && TYPE.matcher(use.target().column().name()).find())
            .map(use -> step.call().literals().get(use.slot()).text())
            .map(
                type ->
                    Parents.named(
                        CLASS_PATH.matcher(type).replaceFirst(""),
                        key.table(),
                        step.before().catalog()))
            .filter(Objects::nonNull)
            .toList();
    return !named.isEmpty() && !named.contains(key.table());
  }

  /** A row that was there before the key was made cannot refer to it. */
  private static boolean findsOlderRow(
      Step step, Expression.ColumnRef target, Value literal, EarlierResponses earlier) {
    String spelling = Listing.spelling(literal);
    return step.outcome().reads().stream()
        .anyMatch(
            read ->
                read.access() == target.access()
                    && Listing.spelling(read.row().values()[target.column().position()])
                        .equals(spelling)
                    && !earlier.isOwn(read.row()));
  }
}
