package dev.augur.replay.plan;

import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells a table's rows as INSERT statements. */
public final class InsertSql {
  /** In characters: well under any server's {@code max_allowed_packet}. */
  private static final int BATCH_SIZE = 200_000;

  private InsertSql() {}

  public static List<String> of(String name, Database.Table table, Set<String> generatedColumns) {
    List<String> columns = table.columns();
    List<Integer> stored =
        IntStream.range(0, columns.size())
            .filter(position -> !generatedColumns.contains(Reach.lowerCase(columns.get(position))))
            .boxed()
            .toList();
    String head =
        stored.stream()
            .map(position -> Quoting.name(columns.get(position)))
            .collect(Collectors.joining(", ", "INSERT INTO " + name + " (", ") VALUES "));
    List<String> inserts = new ArrayList<>();
    StringBuilder batch = new StringBuilder();
    for (List<Cell> row : table.rows()) {
      StringJoiner values = new StringJoiner(", ", "(", ")");
      stored.forEach(position -> values.add(literal(row.get(position))));
      if (batch.length() > BATCH_SIZE) {
        inserts.add(batch.toString());
        batch.setLength(0);
      }
      batch.append(batch.length() == 0 ? head : ", ").append(values);
    }
    if (batch.length() > 0) {
      inserts.add(batch.toString());
    }
    return inserts;
  }

  /** A number from an edited trace may be any text, so it is quoted too. */
  private static String literal(Cell cell) {
    return cell instanceof Cell.Numeric number
        ? Quoting.string(number.text())
        : Quoting.literal(cell);
  }
}
