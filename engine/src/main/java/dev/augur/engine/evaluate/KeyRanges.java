package dev.augur.engine.evaluate;

import dev.augur.engine.function.Comparer;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Evaluates the ranges of a plan. They may hold more rows than match, but never fewer. */
final class KeyRanges {
  /** The most combinations of lists that are spelled out. The columns past that stay free. */
  private static final int MOST_RANGES = 100_000;

  private static final List<KeyRange> WHOLE = List.of(KeyRange.ALL);

  private final Evaluation run;
  private final Table table;
  private final Index index;

  private KeyRanges(Evaluation run, Table table, Index index) {
    this.run = run;
    this.table = table;
    this.index = index;
  }

  /** Disjoint and in the order of the index. There are none if no row can match. */
  static List<KeyRange> of(Evaluation run, Table table, Plan.Read read) {
    if (read.index() == null || read.ranges().isEmpty()) {
      return WHOLE;
    }
    KeyRanges builder = new KeyRanges(run, table, table.extended(read.index()));
    if (read.ranges().size() == 1) {
      return builder.evaluate(read.ranges().get(0));
    }
    List<KeyRange> all = new ArrayList<>();
    read.ranges().forEach(range -> all.addAll(builder.evaluate(range)));
    return builder.merge(all);
  }

  /** The values that the lookup's column may hold: of its type, ascending and distinct. */
  static List<Value> values(Evaluation run, Plan.Lookup lookup) {
    if (lookup.isSingle()) {
      Value value = single(run, lookup);
      return value == null ? List.of() : List.of(value);
    }
    TreeSet<Value> values = new TreeSet<>(lookup.type());
    for (Plan.Key key : lookup.keys()) {
      add(values, convert(run.evaluate(key.value()), key.comparer(), lookup.nullMatches()));
    }
    if (lookup.subquery() != null) {
      Comparer comparer = lookup.subquery().comparers().get(0);
      for (Value[] row : Queries.table(run, lookup.subquery().query()).rows()) {
        add(values, convert(row[0], comparer, false));
      }
    }
    return List.copyOf(values);
  }

  private static void add(Set<Value> values, @Nullable Value value) {
    if (value != null) {
      values.add(value);
    }
  }

  private static @Nullable Value single(Evaluation run, Plan.Lookup lookup) {
    Plan.Key key = lookup.keys().get(0);
    return convert(run.evaluate(key.value()), key.comparer(), lookup.nullMatches());
  }

  /** Null if no value of the column can be compared with this one. */
  private static @Nullable Value convert(Value value, Comparer comparer, boolean nullMatches) {
    if (value.isNull()) {
      return nullMatches ? Value.NULL : null;
    }
    Value converted = comparer.asLeft(value.current());
    return converted.isNull() ? null : converted;
  }

  private List<KeyRange> evaluate(Plan.Range range) {
    List<Plan.Lookup> lookups = range.prefix();
    Value[] point = new Value[lookups.size()];
    int fixed = 0;
    for (; fixed < point.length && lookups.get(fixed).isSingle(); fixed++) {
      Value value = single(run, lookups.get(fixed));
      if (value == null) {
        return List.of();
      }
      point[fixed] = value;
    }
    if (fixed == point.length && range.limits().isEmpty()) {
      return List.of(KeyRange.equalTo(point));
    }
    List<Value[]> prefixes = List.<Value[]>of(Arrays.copyOf(point, fixed));
    for (int at = fixed; at < point.length; at++) {
      List<Value> values = values(run, lookups.get(at));
      if (prefixes.size() > 1 && (long) prefixes.size() * values.size() > MOST_RANGES) {
        return limited(prefixes, List.of());
      }
      prefixes = product(prefixes, values, index.descending().get(at));
    }
    return limited(prefixes, range.limits());
  }

  private static List<Value[]> product(
      List<Value[]> prefixes, List<Value> values, boolean descending) {
    List<Value[]> longer = new ArrayList<>();
    for (Value[] prefix : prefixes) {
      for (int at = 0; at < values.size(); at++) {
        longer.add(append(prefix, values.get(descending ? values.size() - 1 - at : at)));
      }
    }
    return longer;
  }

  private List<KeyRange> limited(List<Value[]> prefixes, List<Plan.Limit> limits) {
    List<KeyRange> ranges = new ArrayList<>(prefixes.size());
    for (Value[] prefix : prefixes) {
      KeyRange range = KeyRange.equalTo(prefix);
      for (Plan.Limit limit : limits) {
        Value value = convert(run.evaluate(limit.key().value()), limit.key().comparer(), false);
        if (value == null) {
          return List.of();
        }
        KeyRange bounded = rangeOf(prefix, limit.kind(), value);
        range =
            intersect(range, index.descending().get(prefix.length) ? bounded.reversed() : bounded);
      }
      if (compare(range.low(), !range.lowInclusive(), range.high(), range.highInclusive()) < 0) {
        ranges.add(range);
      }
    }
    return ranges;
  }

  /** NULL sorts first but meets no bound, so a range without a lower bound starts after it. */
  private KeyRange rangeOf(Value[] prefix, Plan.Limit.Kind kind, Value value) {
    Value[] bound = append(prefix, value);
    return switch (kind) {
      case ABOVE -> new KeyRange(bound, false, prefix, true);
      case AT_LEAST -> new KeyRange(bound, true, prefix, true);
      case BELOW -> new KeyRange(append(prefix, Value.NULL), false, bound, false);
      case AT_MOST -> new KeyRange(append(prefix, Value.NULL), false, bound, true);
      case LIKE -> LikeRange.of(prefix, typeAt(prefix.length), value);
    };
  }

  private KeyRange intersect(KeyRange one, KeyRange other) {
    KeyRange low = compareLows(one, other) >= 0 ? one : other;
    KeyRange high = compareHighs(one, other) <= 0 ? one : other;
    return new KeyRange(low.low(), low.lowInclusive(), high.high(), high.highInclusive());
  }

  private List<KeyRange> merge(List<KeyRange> ranges) {
    ranges.sort(this::compareLows);
    List<KeyRange> merged = new ArrayList<>();
    for (KeyRange next : ranges) {
      KeyRange last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last == null
          || compare(last.high(), last.highInclusive(), next.low(), !next.lowInclusive()) <= 0) {
        merged.add(next);
      } else if (compareHighs(last, next) < 0) {
        merged.set(
            merged.size() - 1,
            new KeyRange(last.low(), last.lowInclusive(), next.high(), next.highInclusive()));
      }
    }
    return merged;
  }

  private int compareLows(KeyRange one, KeyRange other) {
    return compare(one.low(), !one.lowInclusive(), other.low(), !other.lowInclusive());
  }

  private int compareHighs(KeyRange one, KeyRange other) {
    return compare(one.high(), one.highInclusive(), other.high(), other.highInclusive());
  }

  /** Compares two places in the index, each just before or just after all entries with a prefix. */
  private int compare(Value[] one, boolean afterOne, Value[] other, boolean afterOther) {
    for (int at = 0; at < one.length && at < other.length; at++) {
      int order = typeAt(at).compare(one[at], other[at]);
      if (order != 0) {
        return index.descending().get(at) ? -Integer.signum(order) : order;
      }
    }
    if (one.length == other.length) {
      return Boolean.compare(afterOne, afterOther);
    }
    return (one.length < other.length ? afterOne : !afterOther) ? 1 : -1;
  }

  private SqlType typeAt(int part) {
    return table.columns().get(index.columns().get(part)).type();
  }

  static Value[] append(Value[] prefix, Value value) {
    Value[] longer = Arrays.copyOf(prefix, prefix.length + 1);
    longer[prefix.length] = value;
    return longer;
  }
}
