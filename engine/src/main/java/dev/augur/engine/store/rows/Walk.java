package dev.augur.engine.store.rows;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.store.tree.Tree;
import dev.augur.engine.store.tree.TreeCursor;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps through an index from a cut. Besides the entries of the given rows it meets marks: entries
 * that are in the index although their rows cannot be seen, being deleted or not yet committed.
 */
public final class Walk {
  private final TableRows rows;
  private final KeyOrder index;
  private final int direction;
  private final @Nullable TreeCursor<Row> byKey;
  private final @Nullable TreeCursor<Value[]> byEntry;
  private final List<TreeCursor<Value[]>> marks;
  private Value[] entry = Cut.START.prefix();
  private boolean live;
  private @Nullable Row row;

  public Walk(
      TableRows rows, KeyOrder index, List<Tree<Value[]>> marked, Cut from, boolean descending) {
    this.rows = rows;
    this.index = index;
    direction = descending ? -1 : 1;
    byKey = index.isClustered() ? rows.rowsFrom(from, descending) : null;
    byEntry = index.isClustered() ? null : rows.entries(index).from(index.at(from), descending);
    marks = marked.isEmpty() ? List.of() : new ArrayList<>(marked.size());
    for (Tree<Value[]> entries : marked) {
      marks.add(entries.from(index.at(from), descending));
    }
  }

  /** Moves to the next entry, if there is one. */
  public boolean advance() {
    Row nextRow = byKey == null ? null : byKey.peek();
    Value[] next = nextRow != null ? nextRow.key() : byEntry == null ? null : byEntry.peek();
    live = next != null;
    for (int at = 0; at < marks.size(); at++) {
      Value[] mark = marks.get(at).peek();
      if (mark != null && (next == null || direction * index.compare(mark, next) < 0)) {
        next = mark;
        live = false;
      }
    }
    if (next == null) {
      return false;
    }
    for (int at = 0; at < marks.size(); at++) {
      Value[] mark = marks.get(at).peek();
      if (mark != null && index.compare(mark, next) == 0) {
        marks.get(at).next();
      }
    }
    if (live) {
      requireNonNull(byKey == null ? byEntry : byKey).next();
    }
    entry = next;
    row = live ? nextRow : null;
    return true;
  }

  public Value[] entry() {
    return entry;
  }

  /** The current entry's row, or null at a mark. */
  public @Nullable Row row() {
    if (live && row == null) {
      row = rows.get(index.clusteredKey(entry));
    }
    return row;
  }
}
