package dev.augur.predictor.screen;

import dev.augur.engine.evaluate.Row;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Pattern;
import dev.augur.predictor.conflict.Touch;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * For a family of patterns and some of its columns: the units that send it, by their values in
 * those columns. Each index is built when first asked. Thread-safe.
 */
final class PartnerIndex {
  private static final int[] NOBODY = {};

  private final Conflicts conflicts;
  private final Map<Key, Buckets> indexes = new ConcurrentHashMap<>();

  private record Key(Pattern pattern, long columns) {}

  /** Unit numbers in order; {@code unconfined} are those whose values are not known. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Buckets(Map<Long, int[]> byValues, int[] unconfined) {}

  private final Map<Pattern, Touch> examples = new ConcurrentHashMap<>();

  PartnerIndex(Conflicts conflicts) {
    this.conflicts = conflicts;
  }

  /** Gives each list of units that send {@code partner} for rows that the touch may meet. */
  void lookUp(Touch touch, Pattern partner, Consumer<int[]> found) {
    Touch example = examples.computeIfAbsent(partner, this::bestKnownTouch);
    long columns = touch.comparableColumns(example);
    long[] combinations = touch.combinations(columns);
    Buckets buckets = index(partner, combinations == null ? 0 : columns);
    for (long combination : combinations == null ? new long[1] : combinations) {
      found.accept(buckets.byValues.getOrDefault(combination, NOBODY));
    }
    found.accept(buckets.unconfined);
    long key = touch.keyColumns();
    if (key != 0 && (columns & key) != key && (example.knownColumns() & key) == key) {
      // A join or a range could meet any row. Those that it did meet are the likeliest.
      List<Row> rows = touch.recordedRows();
      for (Row row : rows.subList(0, Math.min(rows.size(), 16))) {
        found.accept(
            index(partner, key).byValues.getOrDefault(touch.combination(key, row), NOBODY));
      }
    }
  }

  private Touch bestKnownTouch(Pattern pattern) {
    List<Integer> users = conflicts.patterns().users(pattern);
    return users.stream()
        .limit(16)
        .flatMap(user -> conflicts.of(user).touches().stream())
        .filter(touch -> touch.pattern().leader() == pattern)
        .max(Comparator.comparingInt(touch -> Long.bitCount(touch.knownColumns())))
        .orElseThrow();
  }

  private Buckets index(Pattern pattern, long columns) {
    Key key = new Key(pattern, columns);
    Buckets known = indexes.get(key);
    return known != null ? known : indexes.computeIfAbsent(key, this::build);
  }

  private Buckets build(Key key) {
    Map<Long, UnitList> growing = new HashMap<>();
    UnitList unconfined = new UnitList();
    for (int user : conflicts.patterns().users(key.pattern)) {
      for (Touch touch : conflicts.of(user).touches()) {
        if (touch.pattern().leader() != key.pattern) {
          continue;
        }
        long[] combinations =
            (key.columns & ~touch.knownColumns()) == 0 ? touch.combinations(key.columns) : null;
        if (combinations == null) {
          unconfined.add(user);
        } else {
          for (long combination : combinations) {
            growing.computeIfAbsent(combination, unused -> new UnitList()).add(user);
          }
        }
      }
    }
    Map<Long, int[]> byValues = new HashMap<>(2 * growing.size());
    growing.forEach((combination, units) -> byValues.put(combination, units.toArray()));
    return new Buckets(byValues, unconfined.toArray());
  }
}
