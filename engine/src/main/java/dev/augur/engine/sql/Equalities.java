package dev.augur.engine.sql;

import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The columns that one mention of a table fixes to given values.
 *
 * @param values by column position: the literals or constants of which the column must equal one
 * @param inexact the positions whose equality is not {@linkplain Equality#isExact exact}
 * @param uniqueKey the shortest unique index through which at most one row can match
 * @param intendedKey the shortest unique index whose columns each have one value. The application
 *     means one row by it, even if a conversion lets more match
 */
public record Equalities(
    Map<Integer, List<Expression>> values,
    Set<Integer> inexact,
    @Nullable Index uniqueKey,
    @Nullable Index intendedKey) {
  static Equalities of(Table table, List<Expression> conjuncts) {
    Map<Integer, List<Expression>> values = new TreeMap<>();
    Set<Integer> inexact = new TreeSet<>();
    for (Expression conjunct : conjuncts) {
      Equality equality = Equality.of(conjunct);
      if (equality != null) {
        int position = equality.column().column().position();
        if (values.putIfAbsent(position, equality.candidates()) == null && !equality.isExact()) {
          inexact.add(position);
        }
      }
    }
    return new Equalities(
        Collections.unmodifiableMap(values),
        Collections.unmodifiableSet(inexact),
        shortestKey(table, values, inexact),
        shortestKey(table, values, Set.of()));
  }

  private static @Nullable Index shortestKey(
      Table table, Map<Integer, List<Expression>> values, Set<Integer> excluded) {
    return table.indexes().stream()
        .filter(
            index ->
                index.unique()
                    && Collections.disjoint(index.columns(), excluded)
                    && index.columns().stream()
                        .allMatch(column -> values.getOrDefault(column, List.of()).size() == 1))
        .min(Comparator.comparingInt(index -> index.columns().size()))
        .orElse(null);
  }
}
