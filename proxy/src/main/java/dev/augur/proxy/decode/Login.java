package dev.augur.proxy.decode;

import dev.augur.proxy.session.SessionState;
import dev.augur.proxy.wire.Capability;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.Undecodable;
import dev.augur.proxy.wire.WireCharset;
import org.jspecify.annotations.Nullable;

/**
 * A first login or a {@code COM_CHANGE_USER}. Whatever the authentication method, its packets are
 * passed over until the server says OK or fails, and none is kept.
 */
final class Login implements Exchange {
  private static final int PROTOCOL_VERSION = 10;

  private final DecodedSession session;
  private final Runnable succeeded;
  private long offered;
  private boolean greeted;
  private boolean answered;
  private String collation = "";
  private @Nullable String database;

  Login(DecodedSession session, Runnable succeeded) {
    this.session = session;
    this.succeeded = succeeded;
  }

  static Login changeUser(DecodedSession session, Payload payload, Runnable succeeded) {
    Login login = new Login(session, succeeded);
    login.greeted = true;
    login.answered = true;
    payload.terminated();
    login.skipProof(payload, false);
    Payload name = payload.terminated();
    login.choose(payload.remaining() >= 2 ? payload.int2() : 0, name);
    return login;
  }

  @Override
  public boolean fromServer(Payload payload) {
    if (payload.peek() == Packets.ERROR) {
      if (session.isOpen()) {
        // The server has rolled back and cleared the session before it checks the password.
        session.reset(SessionState.FRESH_STATUS);
      }
      return true;
    }
    if (!greeted) {
      greeting(payload);
      return false;
    }
    if (payload.peek() != Packets.OK) {
      return false;
    }
    session.loggedIn(collation, database, Packets.ok(payload).status());
    succeeded.run();
    return true;
  }

  /** A command that the client sent ahead of the login's end has sequence number 0. */
  @Override
  public boolean fromClient(int sequence, Payload payload) {
    if (greeted && !answered) {
      answer(payload);
      return true;
    }
    return answered && sequence != 0;
  }

  private void greeting(Payload payload) {
    greeted = true;
    if (payload.int1() != PROTOCOL_VERSION) {
      throw new Undecodable("the server's greeting is not that of MySQL's protocol 10");
    }
    payload.terminated();
    payload.skip(13);
    offered = payload.integer(2);
    payload.skip(3);
    offered |= payload.integer(2) << 16;
    payload.skip(7);
    offered |= Capability.MYSQL.in(offered) ? 0 : payload.integer(4) << 32;
  }

  private void answer(Payload payload) {
    long asked = payload.integer(4);
    if (!Capability.PROTOCOL_41.in(asked)) {
      throw new Undecodable("the client speaks a protocol older than MySQL 4.1");
    }
    payload.skip(4);
    int collationNumber = payload.int1();
    payload.skip(19);
    long extensions = payload.integer(4);
    session.agreeOn(offered & (Capability.MYSQL.in(asked) ? asked : asked | extensions << 32));
    // A request for TLS ends here, and the whole answer follows once TLS has begun.
    answered = payload.remaining() > 0;
    if (answered) {
      payload.terminated();
      skipProof(payload, Capability.LONG_AUTHENTICATION_DATA.in(asked));
      choose(
          collationNumber,
          Capability.CONNECT_WITH_DATABASE.in(asked) ? payload.terminated() : payload.slice(0));
    }
  }

  private void skipProof(Payload payload, boolean lengthEncoded) {
    if (lengthEncoded || session.agreedOn(Capability.SECURE_CONNECTION)) {
      payload.skip(lengthEncoded ? payload.length() : payload.int1());
    } else {
      payload.terminated();
    }
  }

  private void choose(int collationNumber, Payload name) {
    collation = session.shared().collations().name(collationNumber);
    database = name.remaining() == 0 ? null : WireCharset.ofCollation(collation).text(name);
  }
}
