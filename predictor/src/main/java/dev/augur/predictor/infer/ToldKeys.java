package dev.augur.predictor.infer;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Read;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.Units;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A unit that names a key which another generated cannot have started first: it had to be told the
 * key. A key is an auto-increment value, one drawn from a sequence, or a random token. Thread-safe.
 *
 * <p>Small numbers are everywhere in test data, so a number counts only where it is compared with
 * or stored in the key's own column, or a column that {@link References refers} to it. The rule
 * does not fire for a key that the unit has looked up for itself, or read from a reference to it,
 * as it might not have found it.
 */
public final class ToldKeys {
  private record Source(TableName table, int unit) {}

  private record Key(int scope, String text) {}

  private final List<Unit> units;
  private final SequenceKeys sequences;
  private final Inference inference;
  private final Map<Key, List<Source>> sources = new HashMap<>();
  private final Map<Integer, Set<Integer>> tellers = new HashMap<>();
  private final Set<Key> named = new HashSet<>();
  private final FreshValues tokens;
  private boolean indexed;

  public ToldKeys(RecordedRun recording, Units units, Inference inference) {
    this.units = units.all();
    this.inference = inference;
    sequences = inference.sequenceKeys(recording);
    tokens = new FreshValues(recording, inference);
  }

  /** Whether the later unit uses a key of the earlier one, itself or through other units. */
  public synchronized boolean usesKeyOf(Unit later, Unit earlier) {
    if (!indexed) {
      units.forEach(this::index);
      indexed = true;
    }
    Set<Integer> seen = new HashSet<>();
    Deque<Integer> pending = new ArrayDeque<>(List.of(later.number()));
    while (!pending.isEmpty()) {
      for (int teller : tellers.computeIfAbsent(pending.pop(), this::tellersOf)) {
        if (teller == earlier.number()) {
          return true;
        }
        if (teller > earlier.number() && seen.add(teller)) {
          pending.push(teller);
        }
      }
    }
    return false;
  }

  private void index(Unit unit) {
    for (Step step : unit.steps()) {
      Set<String> given = step.outcome().writes().isEmpty() ? Set.of() : givenKeys(step);
      for (Change change : step.outcome().writes()) {
        if (change.before() == null) {
          indexInsertion(unit, change.table(), change.row(), given);
        }
      }
      indexTokens(unit, step);
    }
  }

  /** A random-looking value is made by the unit that stores it before anyone has named it. */
  private void indexTokens(Unit unit, Step step) {
    for (LiteralUse use : inference.literalUses(step)) {
      Value value = step.call().literals().get(use.slot());
      if (FreshValues.looksRandom(value)
          && named.add(new Key(unit.scope(), value.text()))
          && use.role() == LiteralUse.Role.ASSIGNED
          && !tokens.wasShownBefore(value, step)) {
        add(unit, requireNonNull(use.target()).access().table(), value);
      }
    }
  }

  /** The auto-increment values that the application chose itself. */
  private Set<String> givenKeys(Step step) {
    Set<String> given = new HashSet<>();
    for (LiteralUse use : inference.literalUses(step)) {
      if (use.role() == LiteralUse.Role.ASSIGNED
          && requireNonNull(use.target()).column().autoIncrement()) {
        given.add(step.call().literals().get(use.slot()).text());
      }
    }
    return given;
  }

  private void indexInsertion(Unit unit, Table table, Row row, Set<String> given) {
    Column counter = counterOf(table);
    if (counter != null && !given.contains(row.values()[counter.position()].text())) {
      add(unit, table, row.values()[counter.position()]);
    }
    for (Index index : table.indexes()) {
      Value value = row.values()[index.columns().get(0)].current();
      // The server made this one, so no statement names it.
      if (index.unique()
          && FreshValues.looksRandom(value)
          && row.values()[index.columns().get(0)] instanceof ServerMade) {
        add(unit, table, value);
      }
    }
  }

  private @Nullable Column counterOf(Table table) {
    Column counter = table.autoIncrementColumn();
    return counter == null ? sequences.drawnKeyOf(table) : counter;
  }

  private void add(Unit unit, Table table, Value key) {
    sources
        .computeIfAbsent(new Key(unit.scope(), key.text()), unused -> new ArrayList<>(1))
        .add(new Source(table.name(), unit.number()));
  }

  private Set<Integer> tellersOf(int number) {
    Unit unit = units.get(number);
    Set<Integer> found = new HashSet<>();
    Set<Source> lookedUp = new HashSet<>();
    ValueFlow flows = inference.valueFlow(unit);
    int position = 0;
    for (Step step : unit.steps()) {
      BitSet received = flows.slotsTold(position++);
      for (LiteralUse use : inference.literalUses(step)) {
        Value value = step.call().literals().get(use.slot());
        for (Source source : sourcesOf(unit, value)) {
          if (source.unit() < number
              && !lookedUp.contains(source)
              && !received.get(use.slot())
              && names(use, value, source.table(), step.before().catalog())) {
            found.add(source.unit());
          }
        }
      }
      for (Read read : step.outcome().reads()) {
        addKeysIn(unit, read, step.before().catalog(), lookedUp);
      }
    }
    return found;
  }

  /** Adds the sources of the row's own key, and of the references that the statement read in it. */
  private void addKeysIn(Unit unit, Read read, Catalog catalog, Set<Source> lookedUp) {
    Table table = read.access().table();
    Column counter = counterOf(table);
    for (Column column : table.columns()) {
      Table keyed =
          column.equals(counter)
              ? table
              : read.access().uses(column) ? inference.parentOf(table, column, catalog) : null;
      if (keyed != null) {
        sourcesOf(unit, read.row().values()[column.position()]).stream()
            .filter(source -> source.table().equals(keyed.name()))
            .forEach(lookedUp::add);
      }
    }
  }

  private List<Source> sourcesOf(Unit unit, Value key) {
    return sources.getOrDefault(new Key(unit.scope(), key.text()), List.of());
  }

  private boolean names(LiteralUse use, Value value, TableName keyed, Catalog catalog) {
    Expression.ColumnRef target = use.target();
    if (target == null || use.role() == LiteralUse.Role.BOUND) {
      return false;
    }
    Table own = target.access().table();
    Table referred =
        target.column().equals(counterOf(own))
            ? own
            : inference.parentOf(own, target.column(), catalog);
    // Two units may store the same hash. Only one that looks a token up must have been given it.
    return (FreshValues.looksRandom(value)
            && (use.role() == LiteralUse.Role.COMPARED || References.holdsKeys(target)))
        || (referred != null && referred.name().equals(keyed));
  }
}
