package dev.augur.proxy.decode;

import dev.augur.proxy.session.MultiStatement;
import dev.augur.proxy.wire.Capability;
import dev.augur.proxy.wire.Parameters;
import dev.augur.proxy.wire.Payload;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.List;

/** {@code COM_QUERY}, which may hold several statements. */
final class TextQuery extends Results {
  private final long sent;
  private final String sql;

  TextQuery(DecodedSession session, long sent, Payload payload) {
    super(session, null);
    if (session.agreedOn(Capability.QUERY_ATTRIBUTES)) {
      Parameters.skipQueryAttributes(payload, session.shared().budget());
    }
    this.sent = sent;
    this.sql = session.sql(payload);
  }

  @Override
  void ended(List<Answer> all) {
    Response last = all.get(all.size() - 1).response();
    boolean stopped = last instanceof Response.Failure || last instanceof Response.Unseen;
    boolean single = (all.size() == 1 && !stopped) || sql.indexOf(';') < 0;
    List<String> statements =
        single ? List.of() : MultiStatement.split(sql, session.state().backslashEscapes());
    List<Answer> shares = statements.size() < 2 ? List.of() : shares(statements, all);
    if (shares.isEmpty()
        || shares.size() > statements.size()
        || (shares.size() < statements.size() && !stopped)) {
      session.record(sent, sql, List.of(), Answer.joined(all));
      return;
    }
    // The server runs nothing after a failure, but may have run on after we stopped hearing it.
    int count = last instanceof Response.Unseen ? statements.size() : shares.size();
    for (int index = 0; index < count; index++) {
      session.record(
          sent, statements.get(index), List.of(), shares.get(Math.min(index, shares.size() - 1)));
    }
  }

  /** Gives each statement its results, in order. */
  private static List<Answer> shares(List<String> statements, List<Answer> all) {
    List<Answer> shares = new ArrayList<>();
    int start = 0;
    for (int index = 0; index < all.size(); index++) {
      boolean continues =
          all.get(index).response() instanceof Response.Rows
              && shares.size() < statements.size()
              && MultiStatement.runsProgram(statements.get(shares.size()));
      if (!continues) {
        shares.add(Answer.joined(all.subList(start, index + 1)));
        start = index + 1;
      }
    }
    return shares;
  }
}
