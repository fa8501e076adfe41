package dev.augur.proxy.decode;

import dev.augur.proxy.session.SessionState;
import dev.augur.proxy.wire.Capability;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.ResultColumn;
import dev.augur.proxy.wire.Undecodable;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the answer to a query or an execution: any number of counts and result sets. */
abstract class Results implements Exchange {
  private static final int MOST_COLUMNS = 0xffff;

  private enum Expecting {
    RESULT,
    LOCAL_FILE,
    COLUMN,
    END_OF_COLUMNS,
    ROW
  }

  final DecodedSession session;
  private final @Nullable Prepared prepared;
  private final List<Answer> results = new ArrayList<>(1);
  private final List<RowBuffer> buffers = new ArrayList<>(1);
  private Expecting expecting = Expecting.RESULT;
  private List<ResultColumn> columns = List.of();
  private int columnCount;

  /**
   * The results of a prepared statement are binary, and may leave out columns it has sent before.
   */
  Results(DecodedSession session, @Nullable Prepared prepared) {
    this.session = session;
    this.prepared = prepared;
  }

  /** Takes all the results. If the answer was cut off, the last one is unseen. */
  abstract void ended(List<Answer> all);

  /** Offers a result without rows, and returns whether it opened a cursor. */
  boolean opensCursor(List<ResultColumn> described, int status) {
    return false;
  }

  @Override
  public final boolean fromServer(Payload payload) {
    if (Packets.isProgress(payload, session.capabilities())) {
      return false;
    }
    if (payload.peek() == Packets.ERROR) {
      return add(Packets.failure(payload, session.state().characterSet()), SessionState.NO_STATUS);
    }
    return switch (expecting) {
      case RESULT, LOCAL_FILE -> result(payload);
      case COLUMN -> column(payload);
      case END_OF_COLUMNS -> {
        expecting = Expecting.ROW;
        yield endsInCursor(Packets.statusAfterRows(payload, session.capabilities()));
      }
      case ROW -> row(payload);
    };
  }

  /** The content of a {@code LOAD DATA LOCAL} file ends with an empty packet. */
  @Override
  public final boolean fromClient(int sequence, Payload payload) {
    boolean content = expecting == Expecting.LOCAL_FILE;
    if (content && payload.remaining() == 0) {
      expecting = Expecting.RESULT;
    }
    return content;
  }

  @Override
  public final void abandon(String reason) {
    add(new Response.Unseen(reason), SessionState.NO_STATUS);
  }

  private boolean result(Payload payload) {
    if (payload.peek() == Packets.OK) {
      Packets.Ok ok = Packets.ok(payload);
      return add(new Response.Count(ok.affected(), ok.generatedKey()), ok.status());
    }
    if (payload.peek() == Packets.LOCAL_FILE) {
      expecting = Expecting.LOCAL_FILE;
      return false;
    }
    long count = payload.lengthEncoded();
    if (count <= 0 || count > MOST_COLUMNS) {
      throw new Undecodable("a result has an impossible number of columns");
    }
    columnCount = (int) count;
    boolean optional =
        session.agreedOn(Capability.CACHED_METADATA)
            || session.agreedOn(Capability.OPTIONAL_METADATA);
    if (optional && payload.int1() == 0) {
      columns =
          prepared == null
              ? Collections.nCopies(columnCount, ResultColumn.UNDESCRIBED)
              : prepared.columns();
      if (columns.size() != columnCount) {
        throw new Undecodable("the columns of a prepared statement were never described");
      }
      beginRows();
    } else {
      columns = new ArrayList<>();
      expecting = Expecting.COLUMN;
    }
    return false;
  }

  private boolean column(Payload payload) {
    columns.add(session.column(payload));
    if (columns.size() == columnCount) {
      if (prepared != null) {
        prepared.describe(columns);
      }
      beginRows();
    }
    return false;
  }

  private void beginRows() {
    buffers.add(new RowBuffer(columns, prepared != null, session.shared().budget()));
    expecting =
        session.agreedOn(Capability.DEPRECATE_EOF) ? Expecting.ROW : Expecting.END_OF_COLUMNS;
  }

  private boolean row(Payload payload) {
    RowBuffer rows = buffers.get(buffers.size() - 1);
    if (!Packets.endsRows(payload)) {
      rows.add(payload);
      return false;
    }
    int status = Packets.statusAfterRows(payload, session.capabilities());
    return endsInCursor(status) || add(rows.response(), status);
  }

  private boolean endsInCursor(int status) {
    boolean opened = opensCursor(columns, status);
    if (opened) {
      buffers.forEach(RowBuffer::release);
    }
    return opened;
  }

  private boolean add(Response response, int status) {
    results.add(new Answer(response, status));
    expecting = Expecting.RESULT;
    if (status != SessionState.NO_STATUS && (status & Packets.MORE_RESULTS) != 0) {
      return false;
    }
    buffers.forEach(RowBuffer::release);
    ended(results);
    return true;
  }
}
