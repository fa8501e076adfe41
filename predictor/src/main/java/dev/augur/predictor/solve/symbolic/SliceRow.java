package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.program.RowId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A row that some statement of the window may write, and what its cells may hold. Whether the row
 * exists is one more cell, after its columns.
 */
public final class SliceRow {
  static final Value PRESENT = Value.of(true);
  static final Value ABSENT = Value.of(false);

  private final RowId id;
  final Table table;
  final boolean existsAtStart;

  /** The starting version or, if there is none, the first that somebody inserts. */
  final Row template;

  private final Map<Integer, Map<ProgramTransaction, Candidates>> assigned = new HashMap<>();

  private final Set<ProgramTransaction> writers = new HashSet<>();

  /** The values that a cell may hold; or, once arithmetic is involved, any number. */
  static final class Candidates {
    /** Each with the fewest transactions that must write the row to bring it about. */
    final Map<Value, Integer> depths = new LinkedHashMap<>();

    boolean linear;

    Set<Value> values() {
      return depths.keySet();
    }

    /** Returns whether that is news. */
    boolean add(Value value, int depth) {
      Integer known = depths.get(value);
      depths.merge(value, depth, Math::min);
      return known == null || depth < known;
    }
  }

  SliceRow(RowId id, Table table, @Nullable Row initial, Row written) {
    this.id = id;
    this.table = table;
    existsAtStart = initial != null;
    template = initial == null ? written : initial;
  }

  public RowId id() {
    return id;
  }

  int existence() {
    return template.values().length;
  }

  /** Whether all versions agree on the cell. Under a collation, even parts of the key may not. */
  boolean isFixed(int cell) {
    return isFixed(table, cell);
  }

  static boolean isFixed(Table table, int cell) {
    Index clustered = table.clusteredIndex();
    return clustered != null
        && clustered.columns().contains(cell)
        && table.columns().get(cell).type().isInteger();
  }

  Value initial(int cell) {
    return cell == existence() ? (existsAtStart ? PRESENT : ABSENT) : template.values()[cell];
  }

  /** Returns whether that lets the cell hold anything new. */
  boolean allow(ProgramTransaction writer, int cell, SymbolicValue term, Depths depths) {
    Candidates own =
        assigned
            .computeIfAbsent(cell, unused -> new LinkedHashMap<>())
            .computeIfAbsent(writer, unused -> new Candidates());
    boolean grew = writers.add(writer);
    if (term instanceof SymbolicValue.Cases cases) {
      for (Map.Entry<Value, Formula> entry : cases.guards().entrySet()) {
        grew |= own.add(entry.getKey(), 1 + depths.neededFor(entry.getValue()));
      }
    } else {
      grew |= !own.linear;
      grew |= !term.is(Value.NULL).isFalse() && own.add(Value.NULL, 1);
      own.linear = true;
    }
    return grew;
  }

  /** What the cell holds at the start, or after some of the writers that pass the test. */
  Candidates candidates(int cell, Predicate<ProgramTransaction> wanted) {
    Candidates all = new Candidates();
    all.add(initial(cell), 0);
    int deepest = 0;
    for (ProgramTransaction writer : writers) {
      deepest += wanted.test(writer) ? 1 : 0;
    }
    for (Map.Entry<ProgramTransaction, Candidates> entry :
        assigned.getOrDefault(cell, Map.of()).entrySet()) {
      if (wanted.test(entry.getKey())) {
        all.linear |= entry.getValue().linear;
        for (Map.Entry<Value, Integer> value : entry.getValue().depths.entrySet()) {
          if (value.getValue() <= deepest) {
            all.add(value.getKey(), value.getValue());
          }
        }
      }
    }
    return all;
  }

  /** From the starting state to this version, or to none. */
  Change changeTo(Value @Nullable [] values) {
    return new Change(
        table,
        existsAtStart ? template : null,
        values == null ? null : new Row(template.key(), values, template.writer()));
  }
}
