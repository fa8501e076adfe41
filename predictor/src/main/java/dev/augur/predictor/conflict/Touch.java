package dev.augur.predictor.conflict;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * One statement's use of one table: a {@link Pattern}, and the rows that its literals confine it
 * to.
 */
public final class Touch {
  private static final int MOST_COMBINATIONS = 4096;

  final Pattern pattern;
  final Step step;

  /** An index into its unit's steps. */
  final int position;

  final IsolationLevel level;

  /** Whether it locks what it reads until its transaction ends. */
  final boolean locks;

  /** The columns that its conditions fix. */
  private final long pinned;

  /** Those, and the columns that never change in the rows that it names. */
  private final long known;

  /** By column, once it is compared. Most touches of a long trace never are. */
  private volatile @Nullable AtomicReferenceArray<int @Nullable []> hashes;

  private final long site;

  Touch(
      Pattern pattern,
      Step step,
      int position,
      IsolationLevel level,
      boolean inTransaction,
      long constantColumns) {
    this.pattern = pattern;
    this.step = step;
    this.position = position;
    this.level = level;
    locks = pattern.lockMode.at(level, !inTransaction) != LockMode.NONE;
    long mask = 0;
    for (int column : pattern.pins.keySet()) {
      mask |= 1L << column;
    }
    pinned = mask;
    known =
        mask
            | (namedRows().isEmpty()
                ? 0
                : pattern.inserts && !pattern.observes
                    ? -1L >>> -maskedColumns()
                    : namedColumns(constantColumns));
    site =
        pattern.kindColumns.isEmpty() ? pattern.site : Hashes.mix(pattern.site, kinds().hashCode());
  }

  private int maskedColumns() {
    return Math.min(Pattern.MASKED_COLUMNS, pattern.table.columns().size());
  }

  private List<Row> namedRows() {
    if (!pattern.namesRows) {
      return List.of();
    }
    List<Row> rows = new ArrayList<>(1);
    if (pattern.inserts) {
      for (Change change : step.outcome().writes()) {
        if (change.table() == pattern.table && change.after() != null) {
          rows.add(change.after());
        }
      }
    }
    rows.addAll(recordedRows());
    return rows;
  }

  /** An insert that may meet a duplicate is confined only where one unique key decides that. */
  private long namedColumns(long constantColumns) {
    if (!pattern.inserts) {
      return constantColumns;
    }
    List<Index> keys = new ArrayList<>();
    for (Index index : pattern.table.indexes()) {
      boolean generated =
          pattern.table.columns().get(index.columns().get(0)).autoIncrement()
              && step.command() instanceof Command.Insert insert
              && insert.columns().stream().noneMatch(Column::autoIncrement);
      if (index.unique() && !generated) {
        keys.add(index);
      }
    }
    long mask = 0;
    for (int column :
        keys.size() == 1 && !keys.get(0).hasPrefix() ? keys.get(0).columns() : List.<Integer>of()) {
      mask |= column < Pattern.MASKED_COLUMNS ? 1L << column : 0;
    }
    return mask;
  }

  /** The rows that it matched in the recording. */
  public List<Row> recordedRows() {
    List<Row> rows = new ArrayList<>(1);
    for (Read read : step.outcome().reads()) {
      if (read.access() == pattern.access) {
        rows.add(read.row());
      }
    }
    return rows;
  }

  /** An index into its unit's steps. */
  public int position() {
    return position;
  }

  public Pattern pattern() {
    return pattern;
  }

  /** Its code site, as a number. */
  public long site() {
    return site;
  }

  boolean locksGaps() {
    return LockMode.locksGapsAt(level);
  }

  /** An insert that failed in the recording has looked at the table too. */
  boolean observes() {
    return pattern.observes || step.outcome().result() instanceof Result.Failed;
  }

  /** The kinds of row that it names, as {@code column=value}. */
  public List<String> kinds() {
    Set<String> kinds = new TreeSet<>();
    for (int column : pattern.kindColumns) {
      List<Value> names =
          pattern.pins.containsKey(column) || pattern.namesRows ? values(column) : List.of();
      if (names.size() == 1) {
        kinds.add(pattern.table.columns().get(column).name() + "=" + KindOfRow.of(names.get(0)));
      }
    }
    return List.copyOf(kinds);
  }

  /** The columns by which this touch and another can be told to concern different rows. */
  public long comparableColumns(Touch other) {
    return (pinned | other.pinned) & known & other.known;
  }

  public long knownColumns() {
    return known;
  }

  /** Whether the two share no value in one of their {@link #comparableColumns} but these. */
  boolean isApartFrom(Touch other, long ignored) {
    for (long rest = comparableColumns(other) & ~ignored; rest != 0; rest &= rest - 1) {
      int column = Long.numberOfTrailingZeros(rest);
      if (!intersect(hashes(column), other.hashes(column))) {
        return true;
      }
    }
    return false;
  }

  boolean hasOneValue(int column) {
    return column < Pattern.MASKED_COLUMNS
        && (known >>> column & 1) != 0
        && hashes(column).length == 1;
  }

  /**
   * One hash for each combination of its values in some known columns, or null if there are too
   * many.
   */
  public long @Nullable [] combinations(long columns) {
    long[] combined = {0};
    for (long rest = columns; rest != 0; rest &= rest - 1) {
      int[] own = hashesAnew(Long.numberOfTrailingZeros(rest));
      if (combined.length > 1 && (long) combined.length * own.length > MOST_COMBINATIONS) {
        return null;
      }
      long[] longer = new long[combined.length * own.length];
      for (int at = 0; at < longer.length; at++) {
        longer[at] = Hashes.mix(combined[at / own.length], own[at % own.length]);
      }
      combined = longer;
    }
    return combined;
  }

  /** What {@link #combinations} gives for a touch of just this row. */
  public long combination(long columns, Row row) {
    long combined = 0;
    for (long rest = columns; rest != 0; rest &= rest - 1) {
      int column = Long.numberOfTrailingZeros(rest);
      combined = Hashes.mix(combined, hash(column, row.values()[column]));
    }
    return combined;
  }

  /** The columns of the table's clustered key. */
  public long keyColumns() {
    Index key = pattern.table.clusteredIndex();
    long mask = 0;
    for (int column : key == null ? List.<Integer>of() : key.columns()) {
      mask |= column < Pattern.MASKED_COLUMNS ? 1L << column : 0;
    }
    return mask;
  }

  private int[] hashes(int column) {
    AtomicReferenceArray<int @Nullable []> all = hashes;
    if (all == null) {
      all = new AtomicReferenceArray<>(maskedColumns());
      hashes = all;
    }
    int[] own = all.get(column);
    if (own == null) {
      own = hashesAnew(column);
      all.set(column, own);
    }
    return own;
  }

  /** Sorted and distinct. Values that collide only seem to overlap, which is safe. */
  private int[] hashesAnew(int column) {
    List<Value> values = values(column);
    return values.size() == 1
        ? new int[] {hash(column, values.get(0))}
        : values.stream().mapToInt(value -> hash(column, value)).sorted().distinct().toArray();
  }

  private int hash(int column, Value value) {
    return value.isNull()
        ? 0
        : pattern.table.columns().get(column).type().key(value.current()).hashCode();
  }

  private List<Value> values(int column) {
    List<Value> values = new ArrayList<>(1);
    Pattern.Pin pin = pattern.pins.get(column);
    if (pin == null) {
      namedRows().forEach(row -> values.add(row.values()[column]));
      return values;
    }
    for (Expression candidate : pin.candidates()) {
      values.add(
          pin.comparer()
              .asLeft(
                  candidate instanceof Expression.Literal literal
                      ? step.call().literals().get(literal.slot())
                      : ((Expression.Constant) candidate).value()));
    }
    return values;
  }

  private static boolean intersect(int[] some, int[] others) {
    if (some.length == 1 && others.length == 1) {
      return some[0] == others[0];
    }
    for (int hash : some.length <= others.length ? some : others) {
      if (Arrays.binarySearch(some.length <= others.length ? others : some, hash) >= 0) {
        return true;
      }
    }
    return false;
  }
}
