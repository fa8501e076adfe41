package dev.augur.proxy.decode;

import dev.augur.proxy.wire.Capability;
import dev.augur.proxy.wire.Compression;
import dev.augur.proxy.wire.DecodingBudget;
import dev.augur.proxy.wire.PacketStream;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.Undecodable;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one connection. It never throws over what it is fed: when it loses its way, it records a
 * gap and ignores the rest.
 *
 * <p>A client may send commands ahead of the answers to earlier ones, and their meaning can depend
 * on those answers. So they wait as bytes, and each is read when the server would read it.
 */
public final class ConnectionDecoder {
  private static final int HEAP_PER_WAITING_PACKET = 96;

  private record Waiting(long sent, int sequence, Payload payload) {
    long size() {
      return payload.remaining() + (long) HEAP_PER_WAITING_PACKET;
    }
  }

  private final DecodedSession session;
  private final Commands commands;
  private final DecodingBudget budget;
  private final PacketStream client;
  private final PacketStream server;
  private final Deque<Waiting> waiting = new ArrayDeque<>();
  private @Nullable Exchange current;
  private boolean lost;

  public ConnectionDecoder(int number, Shared shared) {
    session = new DecodedSession(number, shared);
    commands = new Commands(session);
    budget = shared.budget();
    client = new PacketStream(budget, this::clientPacket);
    server = new PacketStream(budget, this::serverPacket);
    current = new Login(session, this::beginCompression);
  }

  public void fromClient(long time, byte[] bytes, int start, int end) {
    feed(client, time, bytes, start, end);
  }

  public void fromServer(long time, byte[] bytes, int start, int end) {
    feed(server, time, bytes, start, end);
  }

  /**
   * Whether a statement is unanswered or a transaction is open, with no goodbye from the client.
   */
  public boolean isBusy() {
    return !lost
        && !commands.hasQuit()
        && session.isOpen()
        && (current != null || session.state().inTransaction());
  }

  /** Whether a login or a command is still to be answered in full. */
  public boolean awaitsAnswer() {
    return current != null;
  }

  /** Ends the session. The statements that were still unanswered are unseen, for this reason. */
  public void close(long time, String reason) {
    session.advanceTo(time);
    try {
      while (current != null && session.isOpen()) {
        abandon(reason);
        takeWaiting();
      }
    } catch (Undecodable failure) {
      giveUp(String.valueOf(failure.getMessage()));
    }
    release();
    session.closed();
  }

  private void feed(PacketStream stream, long time, byte[] bytes, int start, int end) {
    if (lost) {
      return;
    }
    session.advanceTo(time);
    try {
      stream.feed(bytes, start, end);
    } catch (Undecodable failure) {
      giveUp(String.valueOf(failure.getMessage()));
    } catch (RuntimeException | OutOfMemoryError | LinkageError failure) {
      giveUp("the decoder failed with " + failure.getClass().getName());
    }
  }

  private void clientPacket(int sequence, Payload payload) {
    if (!waiting.isEmpty() || !take(session.now(), sequence, payload)) {
      Waiting packet = new Waiting(session.now(), sequence, payload.copy());
      budget.require(packet.size());
      waiting.add(packet);
    }
  }

  private void serverPacket(int sequence, Payload payload) {
    if (current == null) {
      // A server that is about to hang up may say why.
      if (payload.peek() != Packets.ERROR && payload.peek() != Packets.OK) {
        throw new Undecodable("the server sent a packet that nothing asked for");
      }
    } else if (current.fromServer(payload)) {
      current = null;
    }
    takeWaiting();
  }

  private void takeWaiting() {
    for (Waiting next = waiting.poll(); next != null; next = waiting.poll()) {
      budget.giveBack(next.size());
      if (!take(next.sent(), next.sequence(), next.payload())) {
        budget.require(next.size());
        waiting.addFirst(next);
        return;
      }
    }
  }

  private boolean take(long sent, int sequence, Payload payload) {
    if (current != null) {
      return current.fromClient(sequence, payload);
    }
    // After a refused login, packets are not commands, and may hold a password.
    current = session.isOpen() ? commands.begin(sent, payload) : null;
    return true;
  }

  private void beginCompression() {
    if (session.agreedOn(Capability.ZLIB) || session.agreedOn(Capability.ZSTD)) {
      Compression compression =
          session.agreedOn(Capability.ZLIB) ? Compression.ZLIB : Compression.ZSTD;
      client.expect(compression);
      server.expect(compression);
    }
  }

  private void abandon(String reason) {
    Exchange exchange = current;
    current = null;
    if (exchange != null) {
      exchange.abandon(reason);
    }
  }

  private void giveUp(String reason) {
    lost = true;
    release();
    try {
      abandon(reason);
    } catch (RuntimeException | OutOfMemoryError again) {
      session.gap("a statement could not be recorded");
    }
    session.gap(reason + "; the rest of this connection was relayed but not recorded");
  }

  private void release() {
    waiting.forEach(packet -> budget.giveBack(packet.size()));
    waiting.clear();
    client.release();
    server.release();
    commands.release();
  }
}
