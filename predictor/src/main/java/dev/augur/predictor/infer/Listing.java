package dev.augur.predictor.infer;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Index;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One output of one result. */
final class Listing {
  final int step;
  final Origin origin;
  final Result.Rows result;

  /** Whether the query sorts, as one that asks for the latest row does. */
  final boolean ordered;

  final Outcome outcome;
  final List<Origin> siblings;
  private final List<Step> steps;
  private @Nullable Map<String, Integer> rowsByValue;
  private final SameRows sameRows;
  private @Nullable Boolean batch;

  /** What the outputs from one table of one result have in common, once it is needed. */
  static final class SameRows {
    private @Nullable Map<List<Value>, Integer> rowsByKey;
    private @Nullable List<Integer> identity;
  }

  Listing(int step, Origin origin, List<Origin> siblings, List<Step> steps, SameRows sameRows) {
    this.sameRows = sameRows;
    Step sent = steps.get(step);
    this.steps = steps;
    this.step = step;
    this.origin = origin;
    this.siblings = siblings;
    outcome = sent.outcome();
    ordered =
        sent.command() instanceof Command.Select select
            && select.query() instanceof Query.Block block
            && !block.orderBy().isEmpty();
    result = (Result.Rows) outcome.result();
  }

  Value value(int row) {
    return result.rows().get(row)[origin.output()];
  }

  /** The first row that shows the value, or -1. */
  int rowShowing(Value value) {
    if (result.rows().size() == 1) {
      return spelling(value(0)).equals(spelling(value)) ? 0 : -1;
    }
    if (rowsByValue == null) {
      rowsByValue = new HashMap<>();
      for (int row = 0; row < result.rows().size(); row++) {
        rowsByValue.putIfAbsent(spelling(value(row)), row);
      }
    }
    return rowsByValue.getOrDefault(spelling(value), -1);
  }

  /** The row of the result that shows the given row of the table, or -1. */
  int rowFor(Row stored) {
    if (sameRows.rowsByKey == null) {
      sameRows.rowsByKey = findRowsByKey();
    }
    return sameRows.rowsByKey.getOrDefault(Arrays.asList(stored.key()), -1);
  }

  private Map<List<Value>, Integer> findRowsByKey() {
    List<Origin> shown = siblings.stream().filter(this::isOfSameRow).toList();
    Map<List<Value>, Integer> byCells = new HashMap<>();
    for (int row = 0; row < result.rows().size(); row++) {
      Value[] cells = result.rows().get(row);
      byCells.putIfAbsent(shown.stream().map(each -> cells[each.output()]).toList(), row);
    }
    Map<List<Value>, Integer> byKey = new HashMap<>();
    for (Read read : outcome.reads()) {
      if (read.access() == origin.column().access()) {
        Value[] values = read.row().values();
        List<Value> cells =
            shown.stream().map(each -> values[each.column().column().position()]).toList();
        byKey.putIfAbsent(Arrays.asList(read.row().key()), byCells.getOrDefault(cells, -1));
      }
    }
    return byKey;
  }

  private boolean isOfSameRow(Origin other) {
    return !other.aggregated() && other.column().access() == origin.column().access();
  }

  Flow flow(int slot, int row, @Nullable BigDecimal added) {
    if (sameRows.identity == null) {
      sameRows.identity = findIdentity();
    }
    return new Flow(
        slot,
        step,
        new Flow.Shown(result, row, origin.output(), sameRows.identity, isBatch()),
        added);
  }

  private List<Integer> findIdentity() {
    Index key = origin.column().access().table().clusteredIndex();
    List<Integer> identity = new ArrayList<>();
    for (Origin shown : siblings) {
      if (key != null
          && isOfSameRow(shown)
          && key.columns().contains(shown.column().column().position())) {
        identity.add(shown.output());
      }
    }
    return identity;
  }

  /** Whether the query asks for the first few rows, and the unit goes on to name each of them. */
  private boolean isBatch() {
    if (batch == null) {
      batch =
          result.rows().size() > 1
              && steps.get(step).command() instanceof Command.Select select
              && select.query() instanceof Query.Block block
              && block.limit() != null
              && steps
                      .subList(
                          step + 1,
                          Math.min(
                              steps.size(),
                              step + EarlierResponses.REMEMBERED * result.rows().size()))
                      .stream()
                      .flatMap(later -> later.call().literals().stream())
                      .map(this::rowShowing)
                      .filter(row -> row >= 0)
                      .distinct()
                      .count()
                  == result.rows().size();
    }
    return batch;
  }

  /** The same text for a value and for the literal that an application would write for it. */
  static String spelling(Value value) {
    if (value.isNull()) {
      return "\0";
    }
    String text = value.text();
    int end = text.length();
    if (end > 0 && text.charAt(end - 1) == '0' && text.indexOf('.') >= 0) {
      while (text.charAt(end - 1) == '0') {
        end--;
      }
      end -= text.charAt(end - 1) == '.' ? 1 : 0;
    }
    return text.substring(0, end);
  }
}
