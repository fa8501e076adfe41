package dev.augur.confirm.copy;

import dev.augur.trace.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * The rows of every table at one moment. It never changes, and shares tables with its relatives.
 */
public final class Contents {
  static final Contents EMPTY = new Contents(Map.of());

  private final Map<CopiedTable, Map<List<Cell>, List<Cell>>> tables;

  private Contents(Map<CopiedTable, Map<List<Cell>, List<Cell>>> tables) {
    this.tables = tables;
  }

  Map<List<Cell>, List<Cell>> rows(CopiedTable table) {
    return tables.getOrDefault(table, Map.of());
  }

  Contents withTables(Map<CopiedTable, Map<List<Cell>, List<Cell>>> replacements) {
    Map<CopiedTable, Map<List<Cell>, List<Cell>>> next = new HashMap<>(tables);
    next.putAll(replacements);
    return new Contents(next);
  }

  public Contents with(List<RowChange> changes) {
    Map<CopiedTable, Map<List<Cell>, List<Cell>>> changed = new HashMap<>();
    for (RowChange change : changes) {
      Map<List<Cell>, List<Cell>> rows =
          changed.computeIfAbsent(change.table(), table -> new LinkedHashMap<>(rows(table)));
      rows.compute(change.key(), (key, old) -> change.after());
    }
    return withTables(changed);
  }

  /** Takes earlier changes back, in the rows that nothing has changed since. */
  public Contents without(List<RowChange> changes) {
    return with(
        changes.stream()
            .filter(
                change -> Objects.equals(rows(change.table()).get(change.key()), change.after()))
            .map(RowChange::reversed)
            .toList());
  }

  /** What leads from here to there, table by table. */
  public List<RowChange> changesTo(Contents other) {
    List<RowChange> changes = new ArrayList<>();
    Set<CopiedTable> all = new TreeSet<>(tables.keySet());
    all.addAll(other.tables.keySet());
    for (CopiedTable table : all) {
      Map<List<Cell>, List<Cell>> before = rows(table);
      Map<List<Cell>, List<Cell>> after = other.rows(table);
      if (before != after) {
        before.forEach(
            (key, row) -> {
              if (!row.equals(after.get(key))) {
                changes.add(new RowChange(table, key, row, after.get(key)));
              }
            });
        after.forEach(
            (key, row) -> {
              if (!before.containsKey(key)) {
                changes.add(new RowChange(table, key, null, row));
              }
            });
      }
    }
    return changes;
  }
}
