package dev.augur.predictor.rerun;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.ServerMade;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares the store's results with recorded responses, and learns what the server made. */
final class Responses {
  /** Rows with unknown values are paired by trying each with each, so their number is bounded. */
  private static final int MOST_PAIRINGS = 1_000_000;

  private int wrongIndexedGuesses;

  /** How many guesses that an index may hold have turned out wrong. */
  int wrongIndexedGuesses() {
    return wrongIndexedGuesses;
  }

  boolean match(Result result, Response recorded) {
    if (result instanceof Result.Rows rows) {
      return recorded instanceof Response.Rows expected && matchRows(rows, expected.rows());
    }
    if (result instanceof Result.Count count) {
      return recorded instanceof Response.Count expected
          && (expected.affected() == count.affected()
              || expected.affected() == Response.Count.UNKNOWN);
    }
    return result instanceof Result.Failed failed
        && recorded instanceof Response.Failure expected
        && failed.code() == expected.code();
  }

  /** How they differ, without any value from the data, so that one sentence serves a shape. */
  static String difference(Result result, Response recorded) {
    String ours = describe(result.toResponse());
    String theirs = describe(recorded);
    return ours.equals(theirs)
        ? "the server gave other values than Augur's model of it"
        : "the server gave " + theirs + " where Augur's model of it gives " + ours;
  }

  private static String describe(Response response) {
    if (response instanceof Response.Rows rows) {
      return rows.rows().size() + (rows.rows().size() == 1 ? " row" : " rows");
    }
    if (response instanceof Response.Count count) {
      return count.affected() == Response.Count.UNKNOWN
          ? "success"
          : "a count of " + count.affected();
    }
    return response instanceof Response.Failure failure
        ? "error " + failure.code()
        : "several results";
  }

  private boolean matchRows(Result.Rows result, List<List<Cell>> recorded) {
    List<Value[]> rows = result.rows();
    if (rows.size() != recorded.size()) {
      return false;
    }
    int inOrder = 0;
    while (inOrder < rows.size()
        && fits(result.outputs(), rows.get(inOrder), recorded.get(inOrder))) {
      inOrder++;
    }
    List<List<Cell>> paired = inOrder == rows.size() ? recorded : pair(result, recorded);
    if (paired == null) {
      return false;
    }
    boolean consistent = true;
    for (int at = 0; at < rows.size(); at++) {
      consistent &= learn(result.outputs(), rows.get(at), paired.get(at));
    }
    return consistent;
  }

  /** The recorded rows in the order of the result's, or null if they are other rows. */
  private static @Nullable List<List<Cell>> pair(Result.Rows result, List<List<Cell>> recorded) {
    List<Output> outputs = result.outputs();
    BitSet unknown = new BitSet();
    for (Value[] row : result.rows()) {
      for (int at = 0; at < outputs.size(); at++) {
        if (isUnknown(row[at]) || row[at] instanceof Value.Real) {
          unknown.set(at);
        }
      }
    }
    Map<List<Cell>, Deque<List<Cell>>> byKnownCells = new HashMap<>();
    for (List<Cell> cells : recorded) {
      byKnownCells.computeIfAbsent(blank(cells, unknown), unused -> new ArrayDeque<>(1)).add(cells);
    }
    List<List<Cell>> spelled = result.toResponse().rows();
    List<List<Cell>> paired = new ArrayList<>(Collections.nCopies(recorded.size(), List.of()));
    int pairings = 0;
    // Rows that are wholly known choose first, as the others fit anything.
    for (boolean withUnknowns : new boolean[] {false, true}) {
      for (int at = 0; at < spelled.size(); at++) {
        Value[] row = result.rows().get(at);
        if (hasUnknown(row) != withUnknowns) {
          continue;
        }
        Deque<List<Cell>> alike = byKnownCells.get(blank(spelled.get(at), unknown));
        Iterator<List<Cell>> candidates =
            alike == null ? Collections.emptyIterator() : alike.iterator();
        while (paired.get(at).isEmpty()) {
          if (!candidates.hasNext() || pairings++ > MOST_PAIRINGS + recorded.size()) {
            return null;
          }
          List<Cell> candidate = candidates.next();
          if (fits(outputs, row, candidate)) {
            paired.set(at, candidate);
            candidates.remove();
          }
        }
      }
    }
    return paired;
  }

  private static List<Cell> blank(List<Cell> cells, BitSet unknown) {
    if (unknown.isEmpty() || unknown.length() > cells.size()) {
      return cells;
    }
    List<Cell> known = new ArrayList<>(cells);
    unknown.stream().forEach(at -> known.set(at, Cell.NULL));
    return known;
  }

  private static boolean hasUnknown(Value[] row) {
    return Arrays.stream(row).anyMatch(Responses::isUnknown);
  }

  private static boolean isUnknown(Value value) {
    return value instanceof ServerMade made && !made.isLearned();
  }

  private static boolean fits(List<Output> outputs, Value[] row, List<Cell> cells) {
    if (cells.size() != outputs.size()) {
      return false;
    }
    for (int at = 0; at < cells.size(); at++) {
      boolean fits =
          isUnknown(row[at])
              ? !(cells.get(at) instanceof Cell.Null)
              : same(outputs.get(at).type(), row[at], cells.get(at));
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private static boolean same(SqlType type, Value value, Cell recorded) {
    Cell spelled = type.toCell(value);
    if (spelled.equals(recorded)) {
      return true;
    }
    if (spelled instanceof Cell.Null || recorded instanceof Cell.Null) {
      return false;
    }
    // The binary protocol, and a parameter's type, can spell the same value in another way.
    return type.isString()
        ? Arrays.equals(Value.of(spelled).toBytes(), Value.of(recorded).toBytes())
        : type.toCell(type.fromCell(recorded)).equals(spelled)
            && type.compare(type.fromCell(recorded), type.fromCell(spelled)) == 0;
  }

  /** False if one unknown value would have to be two different ones. */
  private boolean learn(List<Output> outputs, Value[] row, List<Cell> cells) {
    boolean consistent = true;
    for (int at = 0; at < cells.size(); at++) {
      if (row[at] instanceof ServerMade made) {
        Output output = outputs.get(at);
        if (made.isLearned()) {
          consistent &= same(output.type(), made, cells.get(at));
        } else {
          if (isIndexed(output) && !same(output.type(), made, cells.get(at))) {
            wrongIndexedGuesses++;
          }
          made.learn(output.type().fromCell(cells.get(at)));
        }
      }
    }
    return consistent;
  }

  private static boolean isIndexed(Output output) {
    return !(output.expression() instanceof Expression.ColumnRef reference)
        || reference.access().table().indexes().stream()
            .anyMatch(index -> index.columns().contains(reference.column().position()));
  }
}
