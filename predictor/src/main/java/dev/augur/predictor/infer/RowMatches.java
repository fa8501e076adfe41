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
  private final Map<List<Value>, Value[]> predicted = new HashMap<>();

  /** For each recorded row that has gone, the new row that takes its place, in order. */
  private final Map<Integer, Value[]> replacements = new HashMap<>();

  private final List<Value[]> recorded;
  private final List<Integer> identity;

  /**
   * Rows are the same if they agree on the outputs in {@code identity}, or on all if it is empty.
   */
  private RowMatches(List<Value[]> recorded, List<Value[]> rows, List<Integer> identity) {
    this.recorded = recorded;
    this.identity = identity;
    rows.forEach(row -> predicted.putIfAbsent(key(row, identity), row));
    Set<List<Value>> old =
        recorded.stream().map(row -> key(row, identity)).collect(Collectors.toSet());
    Iterator<Value[]> newcomers =
        rows.stream().filter(row -> !old.contains(key(row, identity))).iterator();
    for (int row = 0; row < recorded.size() && newcomers.hasNext(); row++) {
      if (same(row) == null) {
        replacements.put(row, newcomers.next());
      }
    }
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

  static List<Value> key(Value[] row, List<Integer> identity) {
    return identity.isEmpty()
        ? Arrays.asList(row)
        : identity.stream().map(output -> row[output]).toList();
  }

  Value @Nullable [] same(int row) {
    return predicted.get(key(recorded.get(row), identity));
  }

  Value @Nullable [] replacement(int row) {
    return replacements.get(row);
  }
}
