package dev.augur.engine.schema;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A B-tree index on columns.
 *
 * @param columns their positions in the table
 * @param prefixLengths for each column, how many characters are indexed, or 0 for all
 * @param descending for each column
 * @param implicit whether the server added it for a foreign key, and so drops it for a better one
 */
public record Index(
    String name,
    List<Integer> columns,
    List<Integer> prefixLengths,
    List<Boolean> descending,
    boolean unique,
    boolean implicit) {
  public static final String PRIMARY = "PRIMARY";

  public Index {
    columns = List.copyOf(columns);
    prefixLengths = List.copyOf(prefixLengths);
    descending = List.copyOf(descending);
  }

  public boolean isPrimary() {
    return name.equals(PRIMARY);
  }

  public boolean hasPrefix() {
    return Collections.frequency(prefixLengths, 0) < prefixLengths.size();
  }

  Index followedBy(Index other) {
    return new Index(
        name,
        concat(columns, other.columns),
        concat(prefixLengths, other.prefixLengths),
        concat(descending, other.descending),
        unique,
        implicit);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  boolean holdsWhole(int position) {
    int part = columns.indexOf(position);
    return part >= 0 && prefixLengths.get(part) == 0;
  }

  public boolean hasDescending() {
    return descending.contains(true);
  }

  /** Whether its first columns are the given ones, whole, as a foreign key needs. */
  public boolean startsWith(List<Integer> positions) {
    int count = positions.size();
    return count <= columns.size()
        && columns.subList(0, count).equals(positions)
        && Collections.frequency(prefixLengths.subList(0, count), 0) == count;
  }
}
