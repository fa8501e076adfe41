package dev.augur.predictor.infer;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A new row continues a series: {@code MAX(number)} or the latest row gives 41, then 42 is inserted
 * into that column.
 */
final class NextInSeries implements FlowRule {
  private static final Pattern FLAG = Pattern.compile("(?i:is|has)_|(is|has)[A-Z]");
  private static final double SMALLEST_EPOCH = 1e9;

  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    if (target == null) {
      return null;
    }
    for (Listing listing : earlier.showing(target.access().table(), target.column())) {
      if (listing.result.rows().size() == 1 && (listing.origin.aggregated() || listing.ordered)) {
        return isSum(listing) ? null : flowWithConstant(use, literal, listing, 0);
      }
    }
    return null;
  }

  /** An amount that is inserted after the amounts have been added up is a new one. */
  private static boolean isSum(Listing listing) {
    return listing
        .result
        .outputs()
        .get(listing.origin.output())
        .expression()
        .contains(
            part -> part instanceof Expression.AggregateCall call && call.name().equals("SUM"));
  }

  /** The flow by which an assigned number is the listed one plus a constant. */
  static @Nullable Flow flowWithConstant(LiteralUse use, Value literal, Listing listing, int row) {
    Value source = listing.value(row);
    if (use.role() != LiteralUse.Role.ASSIGNED
        || source.isNull()
        || !isQuantity(listing.origin.column())) {
      return null;
    }
    if (source.toDouble() <= 0 && literal.toDouble() >= SMALLEST_EPOCH) {
      // An unset time is given the clock's reading, not that much more.
      return null;
    }
    BigDecimal added = literal.toDecimal().subtract(source.toDecimal());
    return listing.flow(use.slot(), row, added.signum() == 0 ? null : added);
  }

  /** Nobody adds to a flag or to a reference. */
  static boolean isQuantity(Expression.ColumnRef shown) {
    Column column = shown.column();
    boolean flag =
        (column.type().kind() == SqlType.Kind.TINYINT && column.type().length() == 1)
            || FLAG.matcher(column.name()).lookingAt();
    boolean reference =
        References.looksLikeKey(column) && !References.isKeyOf(shown.access().table(), column);
    return column.type().isNumeric() && !flag && !reference;
  }
}
