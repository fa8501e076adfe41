package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.KeyRange;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.evaluate.RowVisitor;
import dev.augur.engine.evaluate.Scan;
import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.TableRows;
import dev.augur.engine.store.rows.Walk;
import dev.augur.engine.value.Value;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Reads rows without locking them. */
final class PlainScan {
  private final TableRows rows;
  private final Scan scan;
  private final RowVisitor visitor;
  private int rejected;

  private PlainScan(TableRows rows, Scan scan, RowVisitor visitor) {
    this.rows = rows;
    this.scan = scan;
    this.visitor = visitor;
  }

  static void run(TableRows rows, Scan scan, RowVisitor visitor) {
    new PlainScan(rows, scan, visitor).run();
  }

  private void run() {
    KeyOrder index = rows.layout().order(scan.index());
    HiddenSearch search = HiddenSearch.of(rows, index, scan);
    KeyOrder hidden = search == null ? null : rows.hiddenIndex(search.columns());
    if (search != null && hidden != null) {
      search(search, hidden, index);
      return;
    }
    List<KeyRange> ranges = scan.ranges();
    for (int at = 0; at < ranges.size(); at++) {
      if (!visit(index, ranges.get(scan.descending() ? ranges.size() - 1 - at : at))) {
        break;
      }
    }
    if (search != null && rejected >= HiddenSearch.FEW_ROWS) {
      rows.layout().noteWaste(search.columns(), (double) rejected / rows.size());
    }
  }

  private boolean visit(KeyOrder index, KeyRange range) {
    Cut low = index.bound(range.low(), range.lowInclusive(), false);
    if (index.isClustered() && range.isEquality() && index.isUniqueFor(range.low())) {
      Row row = rows.get(low.prefix());
      return row == null || offer(row);
    }
    Cut high = index.bound(range.high(), range.highInclusive(), true);
    boolean descending = scan.descending();
    Cut end = descending ? low : high;
    Walk walk = new Walk(rows, index, List.of(), descending ? high : low, descending);
    while (walk.advance() && (index.compare(end, walk.entry()) < 0) == descending) {
      if (!offer(requireNonNull(walk.row()))) {
        return false;
      }
    }
    return true;
  }

  private void search(HiddenSearch search, KeyOrder hidden, KeyOrder index) {
    if (search.keys().size() == 1) {
      Value[] key = search.keys().get(0);
      visit(hidden, new KeyRange(key, true, key, true));
      return;
    }
    NavigableSet<Row> found = new TreeSet<>(Comparator.comparing(index::entry, index));
    for (Value[] key : search.keys()) {
      Walk walk = new Walk(rows, hidden, List.of(), Cut.before(key), false);
      while (walk.advance() && hidden.compare(key, walk.entry()) == 0) {
        found.add(requireNonNull(walk.row()));
      }
    }
    for (Row row : scan.descending() ? found.descendingSet() : found) {
      if (!offer(row)) {
        return;
      }
    }
  }

  /** Returns whether the scan goes on. */
  private boolean offer(Row row) {
    if (scan.matches(row)) {
      return visitor.visit(row);
    }
    rejected++;
    return true;
  }
}
