package dev.augur.proxy.decode;

import dev.augur.proxy.wire.Capability;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.ResultColumn;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.util.List;

/** {@code COM_STMT_EXECUTE}. */
final class PreparedExecution extends Results {
  private static final int CURSOR_TYPES = 0x07;

  private final long sent;
  private final Prepared prepared;
  private final boolean wantsCursor;
  private final List<Cell> parameters;

  PreparedExecution(DecodedSession session, long sent, Prepared prepared, Payload payload) {
    super(session, prepared);
    this.sent = sent;
    this.prepared = prepared;
    wantsCursor = (payload.int1() & CURSOR_TYPES) != 0;
    payload.skip(4);
    parameters =
        prepared
            .parameters()
            .execution(
                payload,
                session.agreedOn(Capability.QUERY_ATTRIBUTES),
                session.state().characterSet());
    prepared.replaceCursor(null);
  }

  @Override
  boolean opensCursor(List<ResultColumn> described, int status) {
    if (!wantsCursor || (status & Packets.CURSOR_EXISTS) == 0) {
      return false;
    }
    Answer sofar =
        new Answer(
            new Response.Unseen("the client did not fetch all of the cursor's rows"), status);
    int number =
        session
            .shared()
            .sink()
            .openCursor(session.statement(sent, prepared.sql(), parameters, sofar));
    prepared.replaceCursor(new FetchedRows(session, number, described));
    return true;
  }

  @Override
  void ended(List<Answer> all) {
    session.record(sent, prepared.sql(), parameters, Answer.joined(all));
  }
}
