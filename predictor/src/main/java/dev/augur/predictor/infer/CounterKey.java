package dev.augur.predictor.infer;

import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * A unit advances a counter from 20 to 21, and inserts 20 or 21 into another table's unique key. Of
 * a larger step, it inserts the numbers in turn. Below ten, equal numbers count only if the counter
 * has a table to itself. The number may end a text, as in {@code CUST-00021}.
 */
final class CounterKey implements FlowRule {
  private static final long SMALLEST_TELLING = 10;

  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    if (target == null
        || earlier.draws().isEmpty()
        || use.role() != LiteralUse.Role.ASSIGNED
        || !(step.command() instanceof Command.Insert)) {
      return null;
    }
    Matcher serial = Flow.SERIAL.matcher(literal instanceof Value.Text ? literal.text() : "");
    boolean inText = serial.matches();
    Long key = inText ? Long.valueOf(serial.group(2)) : Advance.wholeNumber(literal);
    Table table = target.access().table();
    if (key == null
        || !References.namesItsOwnRow(target)
        || earlier.parentOf(table, target.column()) != null) {
      return null;
    }
    for (EarlierResponses.Draw draw : earlier.draws()) {
      Advance advance = draw.advance();
      boolean drawn =
          key >= advance.from()
              && key <= advance.to()
              && (key <= advance.from() + 1
                  || key == advance.to()
                  || earlier.hasDerivedKey(table, key - 1));
      if (drawn
          && !(inText && isReadUnlocked(draw, earlier))
          && advance.table() != table
          && (advance.dedicated() || key >= SMALLEST_TELLING)) {
        BigDecimal added = key == advance.to() ? null : BigDecimal.valueOf(key - advance.to());
        return new Flow(use.slot(), draw.step(), new Flow.Advanced(advance.column()), added);
      }
    }
    return null;
  }

  /** The text is then built from what was read, which makes it a {@link PickedValue}. */
  private static boolean isReadUnlocked(EarlierResponses.Draw draw, EarlierResponses earlier) {
    return earlier.showing(draw.advance().table(), draw.advance().column()).stream()
        .anyMatch(
            listing ->
                listing.step < draw.step()
                    && listing.origin.column().access().lockMode() == LockMode.NONE);
  }
}
