package dev.augur.predictor.infer;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Read;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row is read, then the same column of the same row is tested or set: {@code SET version = 8
 * WHERE version = 7}. Only an assigned number may differ, by a constant.
 */
final class SameRow implements FlowRule {
  private static final Pattern EXPIRY = Pattern.compile("(?i)expir|until|deadline|timeout");
  private static final Pattern FAILURES =
      Pattern.compile("(?i)^(?!.*(left|remain)).*(retr(y|ies)|attempt|fail)");
  private static final int SECONDS_IN_AN_HOUR = 3600;

  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    if (target == null || use.role() == LiteralUse.Role.BOUND) {
      return null;
    }
    List<Listing> listings = earlier.showing(target.access().table(), target.column());
    Row stored = listings.isEmpty() ? null : onlyRowOf(step, target.access());
    if (stored == null && !listings.isEmpty()) {
      stored = earlier.rowsOfArms(step).get(use.slot());
    }
    for (Listing listing : listings) {
      int row = stored == null || listing.origin.aggregated() ? -1 : listing.rowFor(stored);
      if (row < 0) {
        continue;
      }
      Flow flow = NextInSeries.flowWithConstant(use, literal, listing, row);
      if (flow != null
          && (slides(target.column(), listing.value(row), literal)
              || resets(target.column(), flow, literal))) {
        return null;
      }
      if (flow != null || listing.rowShowing(literal) == row) {
        return flow != null ? flow : listing.flow(use.slot(), row, null);
      }
    }
    return null;
  }

  /**
   * Whether an expiry is set anew from the clock. One that is extended, as a subscription is, moves
   * by whole hours.
   */
  private static boolean slides(Column column, Value old, Value next) {
    return EXPIRY.matcher(column.name()).find()
        && ClockStamps.isTime(old)
        && ClockStamps.isTime(next)
        && (next.toLong() - old.toLong()) % SECONDS_IN_AN_HOUR != 0;
  }

  /** A count of failures only grows, until a success sets it to 0. */
  private static boolean resets(Column column, Flow flow, Value next) {
    return flow.added() != null && next.toDouble() == 0 && FAILURES.matcher(column.name()).find();
  }

  private static @Nullable Row onlyRowOf(Step step, TableAccess access) {
    Row only = null;
    for (Read read : step.outcome().reads()) {
      if (read.access() == access) {
        if (only != null) {
          return null;
        }
        only = read.row();
      }
    }
    return only;
  }
}
