package dev.augur.predictor.visit;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.State;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.LiteralUse;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.visit.Domains.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a unit is about: the identifying values that it names, and the rows that it found there.
 * Thread-safe.
 */
final class Subjects {
  /** Of a long result only the first rows count. */
  private static final int ROWS_OF_STATEMENT = 32;

  private static final int MOST_ROWS = 512;

  /** The values that came with the request, and not from a response, in order of first use. */
  final Map<Domain, Map<String, Value>> brought = new LinkedHashMap<>();

  /** As they were before the unit, with the rows that they refer to. */
  final Set<Found> rows = new LinkedHashSet<>();

  /** For each step, the domain of each slot that holds one of {@link #brought}. */
  final List<Map<Integer, Domain>> slots = new ArrayList<>();

  private final State before;
  private final Domains domains;
  private final Map<Domain, List<Value>> byDomain = new ConcurrentHashMap<>();

  record Found(Table table, Row row) {}

  Subjects(Unit unit, Domains domains, Inference inference) {
    this.domains = domains;
    before = unit.before();
    ValueFlow flow = inference.valueFlow(unit);
    for (Step step : unit.steps()) {
      Map<Integer, Domain> own = new HashMap<>();
      List<Flow> received = flow.into(slots.size());
      for (LiteralUse use : inference.literalUses(step)) {
        Value value = step.call().literals().get(use.slot());
        Domain domain = domainOf(use);
        if (domain != null
            && received.stream().noneMatch(each -> each.slot() == use.slot())
            && addBrought(domain, value)) {
          own.put(use.slot(), domain);
        }
      }
      slots.add(own);
      step.outcome().reads().stream()
          .limit(ROWS_OF_STATEMENT)
          .filter(
              read -> before.catalog().table(read.access().table().name()) == read.access().table())
          .forEach(
              read ->
                  add(
                      read.access().table(),
                      before.row(read.access().table().name(), read.row().key())));
    }
  }

  /** Those that it brought, then those that its rows hold. */
  List<Value> valuesOf(Domain domain) {
    return byDomain.computeIfAbsent(domain, this::findValues);
  }

  private List<Value> findValues(Domain domain) {
    Map<String, Value> values = new LinkedHashMap<>(brought.getOrDefault(domain, Map.of()));
    for (Found found : rows) {
      Value value =
          found.table == domain.table()
              ? found.row.values()[domain.column().position()]
              : Value.NULL;
      if (!value.isNull()) {
        values.putIfAbsent(value.text(), value);
      }
    }
    return List.copyOf(values.values());
  }

  private @Nullable Domain domainOf(LiteralUse use) {
    Expression.ColumnRef target = use.target();
    return target == null || use.role() == LiteralUse.Role.BOUND
        ? null
        : domains.of(target.access().table(), target.column(), before.catalog());
  }

  /** A key without a row, such as one that the unit goes on to insert, stands for nothing. */
  private boolean addBrought(Domain domain, Value value) {
    Row row = value.isNull() ? null : domain.rowIn(before, value);
    if (value.isNull() || (domain.isKey() && row == null)) {
      return false;
    }
    brought
        .computeIfAbsent(domain, unused -> new LinkedHashMap<>())
        .putIfAbsent(value.text(), value);
    add(domain.table(), row);
    return true;
  }

  private void add(Table table, @Nullable Row row) {
    if (row == null || rows.size() >= MOST_ROWS || !rows.add(new Found(table, row))) {
      return;
    }
    for (Column column : table.columns()) {
      Domain domain = domains.of(table, column, before.catalog());
      Value value = row.values()[column.position()];
      if (domain != null && !value.isNull()) {
        add(domain.table(), domain.rowIn(before, value));
      }
    }
  }
}
