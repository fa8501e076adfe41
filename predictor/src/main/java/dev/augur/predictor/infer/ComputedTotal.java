package dev.augur.predictor.infer;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Equalities;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The application loads a row's children, adds them up itself, and stores that in the row: lines of
 * 1 at 30 and 2 at 12, then {@code SET total = 54}. It may count or average them instead.
 */
final class ComputedTotal implements FlowRule {
  private static final Pattern AVERAGE = Pattern.compile("(?i)avg|average|mean|rating|score");

  private static final Pattern PRICE = Pattern.compile("(?i)total$|^total_?(price|amount)");

  /** Among more numbers, some product would fit by chance. */
  private static final int MOST_FACTORS = 8;

  @Override
  public @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier) {
    Expression.ColumnRef target = use.target();
    if (target == null
        || use.role() != LiteralUse.Role.ASSIGNED
        || !(step.command() instanceof Command.Update)
        || !NextInSeries.isQuantity(target)
        || literal.toDouble() == 0) {
      return null;
    }
    boolean averages = AVERAGE.matcher(target.column().name()).find();
    if (!averages && !StoredAggregate.namesTotal(target.column())) {
      return null;
    }
    int scale = Math.max(0, literal.toDecimal().scale());
    Table parent = target.access().table();
    for (Listing children : earlier.results()) {
      if (!listsChildren(children.origin.column().access(), parent, earlier)) {
        continue;
      }
      List<Total> totals = totalsOf(children, averages, scale, parent);
      for (Total total : totals) {
        Value value = total.valueIn(children.outcome);
        if (value != null && value.toDecimal().compareTo(literal.toDecimal()) == 0) {
          return new Flow(use.slot(), children.step, total, null);
        }
      }
      if (PRICE.matcher(target.column().name()).find() && showsOwnWrite(children, earlier)) {
        return withSurcharge(use, literal, children, totals);
      }
    }
    return null;
  }

  private static boolean showsOwnWrite(Listing listing, EarlierResponses earlier) {
    return listing.outcome.reads().stream().anyMatch(read -> earlier.isOwn(read.row()));
  }

  /** Tax and shipping come on top, so the nearest total below is taken. */
  private static @Nullable Flow withSurcharge(
      LiteralUse use, Value literal, Listing children, List<Total> totals) {
    return totals.stream()
        .filter(total -> !total.factors().isEmpty() && !total.averaged())
        .map(
            total ->
                new Flow(
                    use.slot(),
                    children.step,
                    total,
                    literal
                        .toDecimal()
                        .subtract(requireNonNull(total.valueIn(children.outcome)).toDecimal())))
        .filter(flow -> requireNonNull(flow.added()).signum() > 0)
        .min(Comparator.comparing(flow -> requireNonNull(flow.added())))
        .orElse(null);
  }

  private static boolean listsChildren(TableAccess access, Table parent, EarlierResponses earlier) {
    Equalities equalities = access.equalities();
    return equalities.intendedKey() == null
        && equalities.values().keySet().stream()
            .map(column -> earlier.parentOf(access.table(), access.table().columns().get(column)))
            .anyMatch(table -> table != null && table.name().equals(parent.name()));
  }

  private static List<Total> totalsOf(Listing children, boolean averages, int scale, Table parent) {
    List<Integer> numbers =
        children.siblings.stream()
            .filter(origin -> origin.column().access().table() != parent)
            .filter(origin -> NextInSeries.isQuantity(origin.column()))
            .filter(origin -> !References.holdsKeys(origin.column()))
            .map(Origin::output)
            .toList();
    List<Total> totals = new ArrayList<>();
    for (int one : numbers) {
      totals.add(new Total(List.of(one), averages, scale));
    }
    for (int one : numbers.size() > MOST_FACTORS || averages ? List.<Integer>of() : numbers) {
      numbers.stream()
          .filter(other -> other > one)
          .forEach(other -> totals.add(new Total(List.of(one, other), false, scale)));
    }
    if (!children.origin.aggregated()) {
      totals.add(new Total(List.of(), false, scale));
    }
    return totals;
  }
}
