package dev.augur.predictor.visit;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.State;
import dev.augur.engine.value.Value;
import dev.augur.predictor.visit.Domains.Domain;
import dev.augur.predictor.visit.Subjects.Found;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The guest's first order becomes the host's first order, its second the second, and so on. */
final class KeyMapping {
  private final Subjects guest;
  private final Domains domains;
  private final Map<Domain, Map<String, Value>> counterparts = new HashMap<>();

  KeyMapping(Subjects guest, Subjects host, Domains domains) {
    this.guest = guest;
    this.domains = domains;
    guest.brought.keySet().forEach(domain -> pair(domain, host));
    for (Found found : guest.rows) {
      Column key = found.table().keyColumn();
      if (key != null) {
        pair(new Domain(found.table(), key), host);
      }
    }
  }

  private void pair(Domain domain, Subjects host) {
    counterparts.computeIfAbsent(
        domain,
        unused -> {
          Map<String, Value> pairs = new HashMap<>();
          Iterator<Value> theirs = host.valuesOf(domain).iterator();
          for (Value own : guest.valuesOf(domain)) {
            if (theirs.hasNext()) {
              pairs.put(own.text(), theirs.next());
            }
          }
          return pairs;
        });
  }

  /** What the guest's step at this position sends to the host's rows. */
  List<Value> literals(int position, List<Value> recorded) {
    List<Value> literals = new ArrayList<>(recorded);
    guest
        .slots
        .get(position)
        .forEach(
            (slot, domain) -> {
              Value literal = recorded.get(slot);
              Value counterpart = counterpartOf(domain, literal);
              // The slot keeps its type: a driver that quotes one number quotes them all.
              if (counterpart != null && literal instanceof Value.Text) {
                literals.set(slot, Value.of(counterpart.text()));
              } else if (counterpart != null) {
                literals.set(
                    slot,
                    literal instanceof Value.Bytes
                        ? new Value.Bytes(counterpart.toBytes())
                        : counterpart);
              }
            });
    return literals;
  }

  /** The host's state with those of the guest's rows that have no counterpart, parents first. */
  State withOwnRows(State host) {
    State state = host;
    List<Found> missing = new ArrayList<>(guest.rows);
    missing.removeIf(
        found ->
            host.catalog().table(found.table().name()) != found.table()
                || hasCounterpart(found, host.catalog()));
    for (int left = -1; left != missing.size(); ) {
      left = missing.size();
      for (Iterator<Found> each = missing.iterator(); each.hasNext(); ) {
        Found found = each.next();
        Row row = mapped(found, state);
        if (row != null) {
          each.remove();
          if (state.row(found.table().name(), row.key()) == null) {
            state = state.with(List.of(new Change(found.table(), null, row)));
          }
        }
      }
    }
    return state;
  }

  private boolean hasCounterpart(Found found, Catalog catalog) {
    for (Index index : found.table().indexes()) {
      Column column = found.table().columns().get(index.columns().get(0));
      Domain domain = domains.of(found.table(), column, catalog);
      if (index.unique()
          && index.columns().size() == 1
          && domain != null
          && domain.table() == found.table()
          && counterpartOf(domain, found.row().values()[column.position()]) != null) {
        return true;
      }
    }
    return false;
  }

  /** Null while a row that it refers to is missing. */
  private @Nullable Row mapped(Found found, State state) {
    Table table = found.table();
    Value[] values = found.row().values().clone();
    for (Column column : table.columns()) {
      Domain domain = domains.of(table, column, state.catalog());
      Value value = values[column.position()];
      if (domain != null && !value.isNull()) {
        Value counterpart = counterpartOf(domain, value);
        if (counterpart != null) {
          values[column.position()] = column.type().assign(counterpart, state.catalog().dialect());
        } else if (domain.table() != table && domain.rowIn(state, value) == null) {
          return null;
        }
      }
    }
    Index clustered = table.clusteredIndex();
    Value[] key =
        clustered == null
            ? found.row().key()
            : clustered.columns().stream().map(position -> values[position]).toArray(Value[]::new);
    return new Row(key, values, 0);
  }

  private @Nullable Value counterpartOf(Domain domain, Value value) {
    return value.isNull() ? null : counterparts.getOrDefault(domain, Map.of()).get(value.text());
  }
}
