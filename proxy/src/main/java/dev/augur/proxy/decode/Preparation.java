package dev.augur.proxy.decode;

import dev.augur.proxy.wire.Capability;
import dev.augur.proxy.wire.Parameters;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.ResultColumn;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** {@code COM_STMT_PREPARE}: a number, then descriptions of the parameters and the columns. */
final class Preparation implements Exchange {
  private final DecodedSession session;
  private final String sql;
  private final BiConsumer<Integer, Prepared> register;
  private final List<ResultColumn> columns = new ArrayList<>();
  private int packetsToSkip;
  private int columnsToRead;
  private int packetsLeft = -1;

  Preparation(DecodedSession session, String sql, BiConsumer<Integer, Prepared> register) {
    this.session = session;
    this.sql = sql;
    this.register = register;
  }

  @Override
  public boolean fromServer(Payload payload) {
    if (payload.peek() == Packets.ERROR) {
      return true;
    }
    if (packetsLeft < 0) {
      accepted(payload);
      return packetsLeft == 0;
    }
    if (packetsToSkip > 0) {
      packetsToSkip--;
    } else if (columns.size() < columnsToRead) {
      columns.add(session.column(payload));
    }
    return --packetsLeft == 0;
  }

  /** An execution that was sent right behind this may have run, and must not go unrecorded. */
  @Override
  public void abandon(String reason) {
    long marks =
        Lexer.code(sql, session.state().backslashEscapes()).stream()
            .filter(token -> token.kind() == Token.Kind.PARAMETER)
            .count();
    register.accept(
        Commands.LAST_PREPARED,
        new Prepared(sql, new Parameters((int) marks, session.shared().budget())));
  }

  private void accepted(Payload payload) {
    payload.skip(1);
    int number = payload.int4();
    int columnCount = payload.int2();
    int parameterCount = payload.int2();
    Prepared prepared =
        new Prepared(sql, new Parameters(parameterCount, session.shared().budget()));
    prepared.describe(columns);
    register.accept(number, prepared);
    payload.skip(Math.min(3, payload.remaining()));
    boolean described = !session.agreedOn(Capability.OPTIONAL_METADATA) || payload.peek() != 0;
    packetsToSkip = packets(parameterCount, described);
    columnsToRead = described ? columnCount : 0;
    packetsLeft = packetsToSkip + packets(columnCount, described);
  }

  private int packets(int descriptions, boolean described) {
    boolean endMark = descriptions > 0 && !session.agreedOn(Capability.DEPRECATE_EOF);
    return (described ? descriptions : 0) + (endMark ? 1 : 0);
  }
}
