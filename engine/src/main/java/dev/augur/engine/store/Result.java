package dev.augur.engine.store;

import dev.augur.engine.sql.Output;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The store's answer to a statement. */
public sealed interface Result {
  /** Success, with nothing to count. */
  Result OK = new Count(0, 0);

  /** Whether the application would see no difference, apart from order and generated keys. */
  boolean sameAs(Result other);

  /** The answer as the server would send it. A wait is the error in which it would end. */
  Response toResponse();

  /** A result set. Server-made values are still themselves, so that they can be learned. */
  record Rows(List<Output> outputs, List<Value[]> rows) implements Result {
    public List<String> names() {
      return outputs.stream().map(Output::name).toList();
    }

    public List<SqlType> types() {
      return outputs.stream().map(Output::type).toList();
    }

    @Override
    public boolean sameAs(Result other) {
      if (this == other) {
        return true;
      }
      if (!(other instanceof Rows that) || rows.size() != that.rows.size()) {
        return false;
      }
      int first = 0;
      while (first < rows.size() && Arrays.equals(rows.get(first), that.rows.get(first))) {
        first++;
      }
      int last = rows.size() - 1;
      while (last > first && Arrays.equals(rows.get(last), that.rows.get(last))) {
        last--;
      }
      if (first >= last) {
        return first > last;
      }
      Map<List<Value>, Integer> surplus = new HashMap<>();
      for (int at = first; at <= last; at++) {
        surplus.merge(Arrays.asList(rows.get(at)), 1, Integer::sum);
        surplus.merge(Arrays.asList(that.rows.get(at)), -1, Integer::sum);
      }
      return Collections.frequency(surplus.values(), 0) == surplus.size();
    }

    @Override
    public Response.Rows toResponse() {
      List<List<Cell>> spelled = new ArrayList<>(rows.size());
      for (Value[] row : rows) {
        Cell[] cells = new Cell[outputs.size()];
        for (int at = 0; at < cells.length; at++) {
          cells[at] = outputs.get(at).type().toCell(row[at]);
        }
        spelled.add(List.of(cells));
      }
      return new Response.Rows(names(), spelled);
    }

    @Override
    public String toString() {
      return Arrays.deepToString(rows.toArray());
    }
  }

  /** Success without rows. The generated key is what the server reports as such, or 0. */
  record Count(long affected, long generatedKey) implements Result {
    private static final Count ONE = new Count(1, 0);

    /** Without a key. Most statements affect one row, and share their result. */
    static Count of(long affected) {
      return affected == 1 ? ONE : new Count(affected, 0);
    }

    @Override
    public boolean sameAs(Result other) {
      return other instanceof Count that && affected == that.affected;
    }

    @Override
    public Response toResponse() {
      return new Response.Count(affected, generatedKey);
    }
  }

  /** An error. The statement's writes are undone, but it keeps its locks. */
  record Failed(int code, String message) implements Result {
    @Override
    public boolean sameAs(Result other) {
      return other instanceof Failed that && code == that.code;
    }

    @Override
    public Response toResponse() {
      return new Response.Failure(code, message);
    }
  }

  /**
   * The statement would wait, or a GET_LOCK or NOWAIT would be refused. Nothing has changed, and no
   * lock is kept.
   *
   * @param holder the number of the first session that it would wait for
   */
  record Blocked(int holder) implements Result {
    @Override
    public boolean sameAs(Result other) {
      return other instanceof Blocked;
    }

    @Override
    public Response toResponse() {
      return new Response.Failure(ErrorCodes.LOCK_WAIT_TIMEOUT, "Lock wait timeout exceeded");
    }
  }
}
