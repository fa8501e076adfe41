package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a preferred response that no computed row has matched yet. */
final class WantedRows {
  private final List<Output> outputs;
  private final int size;
  private final Map<List<Object>, Deque<List<Cell>>> byKey = new LinkedHashMap<>();

  WantedRows(List<Output> outputs, Response.Rows preferred) {
    this.outputs = outputs;
    size = preferred.rows().size();
    for (List<Cell> row : preferred.rows()) {
      List<Object> key = new ArrayList<>();
      for (int at = 0; at < row.size(); at++) {
        key.add(key(at, row.get(at)));
      }
      byKey.computeIfAbsent(key, unused -> new ArrayDeque<>()).add(row);
    }
  }

  int size() {
    return size;
  }

  boolean contains(Value[] row) {
    return matches(row) != null;
  }

  /** Adds to {@code into} up to {@code most} of the rows, each of which uses up a wanted row. */
  void take(List<Value[]> rows, long most, List<Value[]> into) {
    for (int at = 0; at < rows.size() && into.size() < most; at++) {
      Deque<List<Cell>> matches = matches(rows.get(at));
      if (matches != null) {
        into.add(reordered(rows.get(at), matches.remove()));
      }
    }
  }

  /** A value that the server made is only a guess, so it matches any cell. */
  private @Nullable Deque<List<Cell>> matches(Value[] row) {
    List<Object> key = new ArrayList<>();
    for (int at = 0; at < row.length; at++) {
      key.add(key(at, outputs.get(at).type().toCell(row[at])));
    }
    Deque<List<Cell>> same = byKey.get(key);
    if (same != null && !same.isEmpty()) {
      return same;
    }
    if (Arrays.stream(row).noneMatch(WantedRows::isGuess)) {
      return null;
    }
    for (Map.Entry<List<Object>, Deque<List<Cell>>> entry : byKey.entrySet()) {
      if (!entry.getValue().isEmpty()
          && IntStream.range(0, row.length)
              .allMatch(at -> isGuess(row[at]) || key.get(at).equals(entry.getKey().get(at)))) {
        return entry.getValue();
      }
    }
    return null;
  }

  private static boolean isGuess(Value value) {
    return value instanceof ServerMade made && !made.isLearned();
  }

  private Object key(int position, Cell cell) {
    String separator = separatorOfUnorderedList(position);
    if (separator == null || !(cell instanceof Cell.Text text)) {
      return cell;
    }
    return Arrays.stream(text.text().split(Pattern.quote(separator), -1)).sorted().toList();
  }

  private Value[] reordered(Value[] row, List<Cell> wanted) {
    Value[] reordered = row.clone();
    for (int at = 0; at < row.length; at++) {
      if (separatorOfUnorderedList(at) != null) {
        reordered[at] = outputs.get(at).type().fromCell(wanted.get(at));
      }
    }
    return reordered;
  }

  private @Nullable String separatorOfUnorderedList(int position) {
    return outputs.get(position).expression() instanceof Expression.AggregateCall aggregate
            && aggregate.name().equals("GROUP_CONCAT")
            && aggregate.orderBy().isEmpty()
        ? aggregate.separator()
        : null;
  }
}
