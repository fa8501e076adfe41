package dev.augur.predictor.infer;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number of a row that was looked up is stored in a column of like name, as it was read or as the
 * unit's own update leaves it: {@code balance} reads 100 and is raised by 25, then {@code
 * balance_after} is 125. The 25 is the request's own, wherever it is stored.
 */
final class CarriedNumber implements FlowRule {
  private static final Pattern WORD_BREAK = Pattern.compile("_+|(?<=[a-z])(?=[A-Z])");
  private static final Pattern MONEY = Pattern.compile("(?i)total|amount|balance|price|cost|due");

  private static final Pattern SERIAL = Pattern.compile("(?i)(^|_)(number|no|nr|seq|serial)$");

  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    if (target == null
        || use.role() != LiteralUse.Role.ASSIGNED
        || !NextInSeries.isQuantity(target)
        || References.holdsKeys(target)
        || ClockStamps.isTime(literal)) {
      return null;
    }
    BigDecimal stored = literal.toDecimal();
    for (Listing listing : earlier.lookedUpNumbers()) {
      Expression.ColumnRef source = listing.origin.column();
      if (source.access().table() != target.access().table()
          && ((carries(listing, stored, earlier) && areAlike(source.column(), target.column()))
              || (showsDraw(listing, stored, earlier)
                  && SERIAL.matcher(target.column().name()).find()))) {
        BigDecimal added = stored.subtract(listing.value(0).toDecimal());
        return listing.flow(use.slot(), 0, added.signum() == 0 ? null : added);
      }
    }
    return null;
  }

  /** The unit has read back the counter that it advanced, whatever its column is called. */
  private static boolean showsDraw(Listing listing, BigDecimal stored, EarlierResponses earlier) {
    return listing.value(0).toDecimal().compareTo(stored) == 0
        && earlier.draws().stream()
            .anyMatch(
                draw ->
                    draw.step() < listing.step
                        && draw.advance().column().equals(listing.origin.column().column())
                        && draw.advance().table() == listing.origin.column().access().table());
  }

  private static boolean carries(Listing listing, BigDecimal stored, EarlierResponses earlier) {
    Column column = listing.origin.column().column();
    for (Change change : earlier.updatesOf(listing.origin.column().access().table())) {
      BigDecimal before = requireNonNull(change.before()).values()[column.position()].toDecimal();
      BigDecimal after = change.row().values()[column.position()].toDecimal();
      if (before.compareTo(after) != 0 && listing.rowFor(change.row()) == 0) {
        BigDecimal moved = after.subtract(before);
        boolean counts = moved.compareTo(BigDecimal.ONE) == 0 && Advance.namesCounter(column);
        return (counts || moved.abs().compareTo(stored.abs()) != 0)
            && (before.compareTo(stored) == 0 || after.compareTo(stored) == 0);
      }
    }
    // With no update to show that the unit cares for the number, a small one is chance.
    return stored.compareTo(BigDecimal.TEN) > 0
        && listing.value(0).toDecimal().compareTo(stored) == 0;
  }

  private static boolean areAlike(Column source, Column target) {
    List<String> words = wordsOf(source);
    return (MONEY.matcher(source.name()).find() && MONEY.matcher(target.name()).find())
        || wordsOf(target).contains(words.get(words.size() - 1));
  }

  private static List<String> wordsOf(Column column) {
    return WORD_BREAK
        .splitAsStream(column.name())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }
}
