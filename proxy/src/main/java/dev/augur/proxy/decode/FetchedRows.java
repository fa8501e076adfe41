package dev.augur.proxy.decode;

import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.ResultColumn;
import java.util.List;

/** The answers to {@code COM_STMT_FETCH}, which together are an earlier statement's rows. */
final class FetchedRows implements Exchange {
  private final DecodedSession session;
  private final int number;
  private final RowBuffer rows;
  private boolean ended;

  FetchedRows(DecodedSession session, int number, List<ResultColumn> columns) {
    this.session = session;
    this.number = number;
    this.rows = new RowBuffer(columns, true, session.shared().budget());
  }

  @Override
  public boolean fromServer(Payload payload) {
    if (payload.peek() == Packets.ERROR) {
      return true;
    }
    if (!Packets.endsRows(payload)) {
      rows.add(payload);
      return false;
    }
    if (!ended
        && (Packets.statusAfterRows(payload, session.capabilities()) & Packets.LAST_ROW_SENT)
            != 0) {
      session.shared().sink().fetched(number, rows.response());
      release();
    }
    return true;
  }

  void release() {
    ended = true;
    rows.release();
  }
}
