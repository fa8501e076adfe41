package dev.augur.predictor.infer;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A unit asks for the last of a series, for the names like one or for a counter that it advances,
 * and inserts the next into a unique key: {@code INV-0042} after {@code INV-0041}, or {@code
 * news-2} beside {@code news}. Told something else, it would pick another value, and its recorded
 * one proves nothing.
 *
 * @param slot the value's, in the INSERT
 * @param query an index into the unit's steps
 */
public record PickedValue(int slot, int query) {
  private static final Pattern COUNTER = Pattern.compile("[-_./ ]?(\\d+)$");

  /** A seat 2 or a user2 equals a counter by chance too often. */
  private static final Pattern SERIAL_NUMBER = Pattern.compile("\\d\\d$");

  /** How many statements may lie between asking and inserting. */
  private static final int FARTHEST = 64;

  /** Those of the unit's step at this position. */
  static List<PickedValue> allOf(Unit unit, int position, Inference inference) {
    Step step = unit.steps().get(position);
    List<Step> nearby =
        unit.steps()
            .subList(
                Math.max(0, position - FARTHEST),
                Math.min(unit.steps().size(), position + FARTHEST));
    Map<Long, Set<Row>> advanced = countersIn(nearby);
    List<PickedValue> picks = new ArrayList<>();
    for (LiteralUse use : inference.literalUses(step)) {
      Value literal = step.call().literals().get(use.slot());
      Expression.ColumnRef target = use.target();
      if (target == null
          || use.role() != LiteralUse.Role.ASSIGNED
          || literal.isNull()
          || target.column().type().isTemporal()
          || !References.endsUniqueKey(target)) {
        continue;
      }
      Set<Row> counters =
          SERIAL_NUMBER.matcher(literal.text()).find() && !References.holdsKeys(target)
              ? advanced.getOrDefault(counter(literal).longValue(), Set.of())
              : Set.of();
      for (int earlier = Math.max(0, position - FARTHEST); earlier < position; earlier++) {
        Step query = unit.steps().get(earlier);
        if (isPickedFrom(query, target, literal, inference)
            || (!counters.isEmpty()
                && query.outcome().reads().stream()
                    .anyMatch(read -> counters.contains(read.row())))) {
          picks.add(new PickedValue(use.slot(), earlier));
        }
      }
    }
    return picks;
  }

  private static boolean isPickedFrom(
      Step query, Expression.ColumnRef target, Value literal, Inference inference) {
    if (!(query.command() instanceof Command.Select select)) {
      return false;
    }
    for (TableAccess access : select.accesses()) {
      if (!access.table().name().equals(target.access().table().name())) {
        continue;
      }
      Expression.ColumnRef column = new Expression.ColumnRef(access, target.column());
      boolean alike = asksForAlike(column);
      if ((alike || asksForLast(select, column, inference.origins(query)))
          && query.outcome().reads().stream()
              .filter(read -> read.access() == access)
              .map(read -> read.row().values()[target.column().position()])
              .filter(taken -> !taken.isNull() && !taken.text().equals(literal.text()))
              .anyMatch(
                  taken ->
                      stem(taken).equals(stem(literal)) && (alike || isNext(literal, taken)))) {
        return true;
      }
    }
    return false;
  }

  /** The rows, as they were, in which these steps add one to a number: by its old and new value. */
  private static Map<Long, Set<Row>> countersIn(List<Step> nearby) {
    Map<Long, Set<Row>> counters = new HashMap<>();
    for (Step step : nearby) {
      for (Change change : step.outcome().writes()) {
        Row row = change.before();
        for (Column column : change.assigned()) {
          if (row != null
              && row.values()[column.position()] instanceof Value.Int before
              && change.row().values()[column.position()] instanceof Value.Int after
              && after.value() == before.value() + 1) {
            counters.computeIfAbsent(before.value(), unused -> new HashSet<>()).add(row);
            counters.computeIfAbsent(after.value(), unused -> new HashSet<>()).add(row);
          }
        }
      }
    }
    return counters;
  }

  private static boolean asksForLast(
      Command.Select select, Expression.ColumnRef column, List<Origin> origins) {
    return origins.stream()
        .anyMatch(
            origin ->
                origin.column().equals(column) && (origin.aggregated() || asksForLatest(select)));
  }

  static boolean asksForLatest(Command command) {
    return command instanceof Command.Select select
        && select.query() instanceof Query.Block block
        && !block.orderBy().isEmpty()
        && block.limit() != null;
  }

  private static boolean asksForAlike(Expression.ColumnRef column) {
    return column.access().conjuncts().stream()
        .anyMatch(
            conjunct ->
                conjunct.contains(
                    part ->
                        part instanceof Expression.Call like
                            && like.name().equals("LIKE")
                            && like.children().get(0).equals(column)));
  }

  private static boolean isNext(Value value, Value previous) {
    return counter(value).equals(counter(previous).add(BigInteger.ONE));
  }

  private static BigInteger counter(Value value) {
    Matcher found = COUNTER.matcher(value.text());
    return found.find() ? new BigInteger(found.group(1)) : BigInteger.ZERO;
  }

  private static String stem(Value value) {
    return COUNTER.matcher(value.text()).replaceFirst("");
  }
}
