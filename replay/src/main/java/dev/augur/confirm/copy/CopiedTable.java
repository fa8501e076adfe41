package dev.augur.confirm.copy;

import static java.util.stream.Collectors.joining;

import dev.augur.trace.Cell;
import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of the scratch copy.
 *
 * @param name as the application knows it
 * @param qualified its name on the server, quoted
 * @param columns without the generated ones
 * @param key the positions of the primary key's columns; empty if it has none
 * @param counter the position of the auto-increment column, or -1
 * @param counterType that column's type, such as {@code int}
 */
public record CopiedTable(
    String name,
    String qualified,
    List<String> columns,
    List<Integer> key,
    int counter,
    String counterType)
    implements Comparable<CopiedTable> {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CopiedTable table && qualified.equals(table.qualified);
  }

  @Override
  public int hashCode() {
    return qualified.hashCode();
  }

  @Override
  public int compareTo(CopiedTable other) {
    return qualified.compareTo(other.qualified);
  }

  /** The rows by key. Without a key, a row is known by all its cells, and which copy it is. */
  Map<List<Cell>, List<Cell>> index(List<List<Cell>> rows) {
    Map<List<Cell>, List<Cell>> indexed = new LinkedHashMap<>();
    Map<List<Cell>, Integer> copies = new HashMap<>();
    for (List<Cell> row : rows) {
      List<Cell> identity =
          new ArrayList<>(key.isEmpty() ? row : key.stream().map(row::get).toList());
      if (key.isEmpty()) {
        identity.add(new Cell.Text(copies.merge(row, 1, Integer::sum).toString()));
      }
      indexed.put(identity, row);
    }
    return indexed;
  }

  String allColumns() {
    return names(IntStream.range(0, columns.size()).boxed());
  }

  String names(Stream<Integer> positions) {
    return positions.map(columns::get).map(Quoting::name).collect(joining(", "));
  }
}
