package dev.augur.predictor.infer;

import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where the rows of a recorded result are in another run of the same query. */
final class RowMatches {
  /** Looking through the rows this often costs about as much as indexing them. */
  private static final int SEARCHES_BEFORE_INDEX = 8;

  private final List<Value[]> recorded;
  private final List<Value[]> rows;
  private final List<Integer> identity;
  private final Map<List<Value>, Value[]> index = new HashMap<>();
  private int searches;

  /** For each recorded row that has gone, the new row that takes its place, in order. */
  private @Nullable Map<Integer, Value[]> replacements;

  private RowMatches(List<Value[]> recorded, List<Value[]> rows, List<Integer> identity) {
    this.recorded = recorded;
    this.rows = rows;
    this.identity = identity;
  }

  /** The matches that have been worked out so far. */
  static final class Known {
    private final IdentityHashMap<Result.Rows, Map<List<Integer>, RowMatches>> byResult =
        new IdentityHashMap<>(0);

    RowMatches of(Result.Rows recorded, Result.Rows predicted, List<Integer> identity) {
      return byResult
          .computeIfAbsent(recorded, unused -> new HashMap<>())
          .computeIfAbsent(
              identity, unused -> new RowMatches(recorded.rows(), predicted.rows(), identity));
    }
  }

  /**
   * Rows are the same if they agree on the outputs in {@code identity}, or on all if it is empty.
   */
  static boolean agree(Value[] one, Value[] other, List<Integer> identity) {
    for (int at = 0; at < identity.size(); at++) {
      if (!one[identity.get(at)].equals(other[identity.get(at)])) {
        return false;
      }
    }
    return !identity.isEmpty() || Arrays.equals(one, other);
  }

  private List<Value> key(Value[] row) {
    return identity.isEmpty()
        ? Arrays.asList(row)
        : identity.stream().map(output -> row[output]).toList();
  }

  Value @Nullable [] same(int row) {
    Value[] wanted = recorded.get(row);
    if (searches++ < SEARCHES_BEFORE_INDEX) {
      for (Value[] each : rows) {
        if (agree(wanted, each, identity)) {
          return each;
        }
      }
      return null;
    }
    if (index.isEmpty()) {
      rows.forEach(each -> index.putIfAbsent(key(each), each));
    }
    return index.get(key(wanted));
  }

  Value @Nullable [] replacement(int row) {
    if (replacements == null) {
      replacements = findReplacements();
    }
    return replacements.get(row);
  }

  private Map<Integer, Value[]> findReplacements() {
    Map<Integer, Value[]> found = new HashMap<>();
    Set<List<Value>> old = recorded.stream().map(this::key).collect(Collectors.toSet());
    Iterator<Value[]> newcomers = rows.stream().filter(row -> !old.contains(key(row))).iterator();
    for (int row = 0; row < recorded.size() && newcomers.hasNext(); row++) {
      if (same(row) == null) {
        found.put(row, newcomers.next());
      }
    }
    return found;
  }
}
