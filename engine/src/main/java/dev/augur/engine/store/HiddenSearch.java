package dev.augur.engine.store;

import dev.augur.engine.evaluate.KeyRange;
import dev.augur.engine.evaluate.Scan;
import dev.augur.engine.schema.Index;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.TableRows;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an index that the server does not have could answer a scan.
 *
 * @param columns those that the scan's range fixes, those of its other equalities, and then the
 *     rest of its index, so that rows with one key come in the scan's order
 * @param keys values for all but that rest
 */
record HiddenSearch(List<Integer> columns, List<Value[]> keys) {
  /** Passing over this many rows is as quick as searching an index. */
  static final int FEW_ROWS = 32;

  /** Null if no index would help. */
  static @Nullable HiddenSearch of(TableRows rows, KeyOrder order, Scan scan) {
    KeyRange range = scan.ranges().get(0);
    Index index = scan.index();
    boolean whole = range.low().length == 0 && range.high().length == 0;
    if (rows.size() < FEW_ROWS
        || scan.ranges().size() > 1
        || !(whole || range.isEquality())
        || order.isUniqueFor(range.low())) {
      return null;
    }
    List<Scan.Equality> equalities = scan.equalities();
    if (equalities.isEmpty() || (index != null && (index.hasPrefix() || index.hasDescending()))) {
      return null;
    }
    List<Integer> indexed = index == null ? List.of() : index.columns();
    int fixed = range.low().length;
    if (fixed > indexed.size()) {
      return null;
    }
    List<Integer> columns = new ArrayList<>(indexed.subList(0, fixed));
    List<Value> prefix = new ArrayList<>(Arrays.asList(range.low()));
    Scan.Equality last = equalities.get(0);
    for (Scan.Equality equality : equalities) {
      last = last.values().size() == 1 ? equality : last;
    }
    for (Scan.Equality equality : equalities) {
      if (equality != last && equality.values().size() == 1) {
        columns.add(equality.position());
        prefix.add(equality.values().get(0));
      }
    }
    columns.add(last.position());
    List<Value[]> keys = new ArrayList<>(last.values().size());
    for (Value value : last.values()) {
      Value[] key = prefix.toArray(new Value[columns.size()]);
      key[key.length - 1] = value;
      keys.add(key);
    }
    if (!order.isClustered()) {
      columns.addAll(indexed.subList(fixed, indexed.size()));
    }
    return new HiddenSearch(columns, keys);
  }
}
