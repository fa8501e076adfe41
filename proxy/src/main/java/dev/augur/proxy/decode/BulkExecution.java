package dev.augur.proxy.decode;

import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.Undecodable;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MariaDB's {@code COM_STMT_BULK_EXECUTE}: many sets of parameters, and one answer. */
final class BulkExecution extends Results {
  private static final int SEND_UNIT_RESULTS = 64;

  private final long sent;
  private final String sql;
  private final boolean unitResults;
  private final @Nullable List<List<Cell>> sets;

  BulkExecution(DecodedSession session, long sent, Prepared prepared, Payload payload) {
    super(session, prepared);
    int flags = payload.int2();
    this.sent = sent;
    this.sql = prepared.sql();
    this.unitResults = (flags & SEND_UNIT_RESULTS) != 0;
    this.sets = prepared.parameters().bulk(payload, flags, session.state().characterSet());
  }

  @Override
  void ended(List<Answer> all) {
    if (sets == null) {
      session.gap("a bulk execution used DEFAULT or IGNORE in place of a parameter");
      return;
    }
    Answer whole = Answer.joined(all);
    for (int index = 0; index < sets.size(); index++) {
      session.record(
          sent,
          sql,
          sets.get(index),
          new Answer(share(whole.response(), index, sets.size()), whole.status()));
    }
  }

  private Response share(Response whole, int index, int count) {
    if (whole instanceof Response.Count total && count > 1) {
      return new Response.Count(
          total.affected() == 0 ? 0 : Response.Count.UNKNOWN,
          index == 0 ? total.generatedKey() : 0);
    }
    if (!(whole instanceof Response.Rows rows) || (count == 1 && !unitResults)) {
      return whole;
    }
    if (rows.rows().size() != count) {
      return new Response.Unseen("the rows of a bulk execution do not match its parameter sets");
    }
    List<Cell> row = rows.rows().get(index);
    // A unit result is the generated key and the count.
    return unitResults && row.size() == 2
        ? new Response.Count(number(row.get(1)), number(row.get(0)))
        : new Response.Rows(rows.columns(), List.of(row));
  }

  private static long number(Cell cell) {
    if (cell instanceof Cell.Text text && text.text().matches("-?\\d{1,20}")) {
      return new BigInteger(text.text()).longValue();
    }
    throw new Undecodable("a bulk execution's result is not a number");
  }
}
