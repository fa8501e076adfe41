package dev.augur.proxy.decode;

import dev.augur.proxy.wire.DecodingBudget;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.ResultColumn;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one result while they arrive. If the heap cannot hold them, they are dropped. */
final class RowBuffer {
  private static final int HEAP_PER_CELL = 64;

  private final List<ResultColumn> columns;
  private final boolean binary;
  private final DecodingBudget budget;
  private @Nullable List<List<Cell>> rows = new ArrayList<>();
  private long taken;

  RowBuffer(List<ResultColumn> columns, boolean binary, DecodingBudget budget) {
    this.columns = columns;
    this.binary = binary;
    this.budget = budget;
  }

  void add(Payload payload) {
    if (rows == null) {
      return;
    }
    long size = payload.remaining() + (long) HEAP_PER_CELL * columns.size();
    if (budget.take(size)) {
      taken += size;
      rows.add(
          binary
              ? ResultColumn.binaryRow(payload, columns)
              : ResultColumn.textRow(payload, columns));
    } else {
      release();
    }
  }

  Response response() {
    if (rows == null) {
      return new Response.Unseen("the result was too large for the recorder's heap");
    }
    String[] names = new String[columns.size()];
    for (int index = 0; index < names.length; index++) {
      names[index] = columns.get(index).name();
    }
    return new Response.Rows(List.of(names), rows);
  }

  void release() {
    budget.giveBack(taken);
    taken = 0;
    rows = null;
  }
}
