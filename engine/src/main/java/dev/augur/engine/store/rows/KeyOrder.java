package dev.augur.engine.store.rows;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.store.tree.Probe;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one index, and their order. An entry of a secondary index holds its columns and
 * then the row's clustered key; that of the clustered index is the key alone. Compared by identity.
 */
public final class KeyOrder implements Comparator<Value[]> {
  private final String name;
  private final int[] positions;
  private final int[] prefixLengths;
  private final SqlType[] types;
  private final boolean[] descending;
  private final boolean unique;
  private final boolean clustered;

  /** What each server-made value was when first indexed, as its entry cannot move later. */
  private final Map<ServerMade, Value> pinned = new ConcurrentHashMap<>();

  private KeyOrder(Table table, Index index, @Nullable KeyOrder clusteredOrder) {
    name = index.name();
    positions = index.columns().stream().mapToInt(Integer::intValue).toArray();
    prefixLengths = index.prefixLengths().stream().mapToInt(Integer::intValue).toArray();
    unique = index.unique();
    clustered = clusteredOrder == null;
    List<SqlType> all = new ArrayList<>();
    index.columns().forEach(position -> all.add(table.columns().get(position).type()));
    if (clusteredOrder != null) {
      all.addAll(List.of(clusteredOrder.types));
    }
    types = all.isEmpty() ? new SqlType[] {SqlType.BIGINT} : all.toArray(SqlType[]::new);
    descending = new boolean[types.length];
    for (int part = 0; part < positions.length; part++) {
      descending[part] = index.descending().get(part);
    }
    if (clusteredOrder != null) {
      System.arraycopy(
          clusteredOrder.descending, 0, descending, positions.length, clusteredOrder.types.length);
    }
  }

  static KeyOrder clustered(Table table) {
    Index index = table.clusteredIndex();
    return new KeyOrder(table, index == null ? unnamed(List.of()) : index, null);
  }

  KeyOrder secondary(Table table, Index index) {
    return new KeyOrder(table, index, this);
  }

  static Index unnamed(List<Integer> columns) {
    int count = columns.size();
    return new Index(
        "",
        columns,
        Collections.nCopies(count, 0),
        Collections.nCopies(count, false),
        false,
        false);
  }

  public String name() {
    return name;
  }

  public boolean isClustered() {
    return clustered;
  }

  public boolean isUnique() {
    return unique;
  }

  /** The row's entry. */
  public Value[] entry(Row row) {
    if (clustered) {
      return row.key();
    }
    Value[] entry = new Value[types.length];
    for (int part = 0; part < positions.length; part++) {
      Value value = row.values()[positions[part]];
      if (value instanceof ServerMade made) {
        value = pinned.computeIfAbsent(made, ServerMade::current);
      }
      entry[part] = prefix(part, value);
    }
    System.arraycopy(row.key(), 0, entry, positions.length, row.key().length);
    return entry;
  }

  /** The indexed part of a row's values. For the clustered index, that is the row's key. */
  public Value[] columnsOf(Value[] values) {
    Value[] columns = new Value[positions.length];
    for (int part = 0; part < positions.length; part++) {
      columns[part] = prefix(part, values[positions[part]].current());
    }
    return columns;
  }

  /** The key of the row that an entry leads to. */
  public Value[] clusteredKey(Value[] entry) {
    if (clustered) {
      return entry;
    }
    // Arrays.copyOfRange is a reflective call without the optimizing compiler.
    Value[] key = new Value[entry.length - positions.length];
    System.arraycopy(entry, positions.length, key, 0, key.length);
    return key;
  }

  /** Whether the index's own columns differ, byte for byte, as InnoDB tests. */
  public boolean changes(Value[] before, Value[] after) {
    for (int part = 0; part < positions.length; part++) {
      int at = positions[part];
      if (!before[at].equals(after[at])
          && (prefixLengths[part] == 0
              || !prefix(part, before[at]).equals(prefix(part, after[at])))) {
        return true;
      }
    }
    return false;
  }

  /** Whether a write deletes an entry or inserts one. */
  public boolean isTouchedBy(@Nullable Row before, @Nullable Row after) {
    return before == null
        || after == null
        || !Arrays.equals(before.key(), after.key())
        || (!clustered && changes(before.values(), after.values()));
  }

  /** Whether at most one row can have these values in the index's first columns. */
  public boolean isUniqueFor(Value[] values) {
    if (!unique || values.length < positions.length) {
      return false;
    }
    for (int part = 0; part < positions.length; part++) {
      if (values[part].isNull()) {
        return false;
      }
    }
    return true;
  }

  /** Where a range starts or ends. An index on a prefix cannot leave out the bound itself. */
  public Cut bound(Value[] values, boolean inclusive, boolean isHigh) {
    Value[] cut = values;
    for (int part = 0; part < Math.min(values.length, positions.length); part++) {
      if (prefixLengths[part] > 0 && !values[part].isNull()) {
        cut = cut == values ? values.clone() : cut;
        cut[part] = prefix(part, values[part]);
        if (!inclusive) {
          return new Cut(Arrays.copyOf(cut, part + 1), isHigh);
        }
      }
    }
    return new Cut(cut, inclusive == isHigh);
  }

  private Value prefix(int part, Value value) {
    int length = prefixLengths[part];
    if (length == 0 || value.isNull()) {
      return value;
    }
    if (types[part].isBinaryString()) {
      byte[] bytes = value.toBytes();
      return bytes.length <= length ? value : new Value.Bytes(Arrays.copyOf(bytes, length));
    }
    String text = value.text();
    return text.length() <= length || text.codePointCount(0, text.length()) <= length
        ? value
        : Value.of(text.substring(0, text.offsetByCodePoints(0, length)));
  }

  boolean holdsGuesses() {
    return !pinned.isEmpty();
  }

  /** Compares as many columns as both have, each in the direction in which the index holds it. */
  @Override
  public int compare(Value[] left, Value[] right) {
    int length = Math.min(left.length, right.length);
    for (int part = 0; part < length; part++) {
      int order = types[part].compare(left[part], right[part]);
      if (order != 0) {
        return descending[part] ? -Integer.signum(order) : order;
      }
    }
    return 0;
  }

  /** Never zero. */
  public int compare(Cut cut, Value[] entry) {
    int order = compare(cut.prefix(), entry);
    return order != 0 ? order : cut.side();
  }

  public int compare(Cut left, Cut right) {
    int order = compare(left.prefix(), right.prefix());
    int longer = left.prefix().length - right.prefix().length;
    if (order != 0) {
      return order;
    }
    return longer == 0 ? left.side() - right.side() : longer < 0 ? left.side() : -right.side();
  }

  public Probe<Value[]> at(Value[] entry) {
    return other -> compare(entry, other);
  }

  public Probe<Value[]> at(Cut cut) {
    return entry -> compare(cut, entry);
  }

  @Override
  public String toString() {
    return name;
  }
}
