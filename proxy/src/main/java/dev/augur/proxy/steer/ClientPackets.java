package dev.augur.proxy.steer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.proxy.wire.Capability;
import dev.augur.proxy.wire.DecodingBudget;
import dev.augur.proxy.wire.PacketStream;
import dev.augur.proxy.wire.Parameters;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.Undecodable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes the packets of one client that name a database, and knows what each command runs. */
final class ClientPackets {
  private static final int QUERY = 0x03;
  private static final int INIT_DB = 0x02;
  private static final int DROP_DB = 0x06;
  private static final int CHANGE_USER = 0x11;
  private static final int PREPARE = 0x16;
  private static final int EXECUTE = 0x17;
  private static final int CLOSE_STATEMENT = 0x19;
  private static final int BULK_EXECUTE = 0xfa;

  /** MariaDB lets a client name the statement that it has just asked to prepare. */
  private static final int LAST_PREPARED = -1;

  private static final int LOGIN_HEADER = 32;
  private static final int NO_BACKSLASH_ESCAPES = 0x200;

  private final Detour detour;
  private final Map<Integer, String> prepared = new HashMap<>();
  private @Nullable String preparing;
  private long capabilities;
  private long serverThread;
  private boolean loggedIn;
  private boolean querying;
  private boolean backslashEscapes = true;

  ClientPackets(Detour detour) {
    this.detour = detour;
  }

  long serverThread() {
    return serverThread;
  }

  /** Reads the server's greeting, and takes compression out of what it offers. */
  void greeting(byte[] packet) {
    Payload payload = payload(packet);
    if (payload.int1() == 0xff) {
      return;
    }
    payload.terminated();
    serverThread = payload.integer(4);
    payload.skip(9);
    int low = payload.skip(3);
    status(payload);
    int high = payload.skip(2);
    packet[low] &= ~0x20;
    packet[high + 1] &= ~0x04;
    capabilities =
        new Payload(packet, low, low + 2).integer(2)
            | new Payload(packet, high, high + 2).integer(2) << 16;
  }

  /** The first packet of an answer, which may hold the number of a prepared statement. */
  void answer(byte[] packet) {
    Payload payload = payload(packet);
    boolean succeeded = payload.peek() == 0;
    if (succeeded && preparing != null) {
      payload.skip(1);
      prepared.put(payload.int4(), preparing);
    } else if (succeeded && querying) {
      payload.skip(1);
      payload.lengthEncoded();
      payload.lengthEncoded();
      status(payload);
    }
    preparing = null;
  }

  private void status(Payload payload) {
    backslashEscapes = (payload.int2() & NO_BACKSLASH_ESCAPES) == 0;
  }

  /** The SQL that a command makes the server run, if any. */
  @Nullable String statement(byte[] packet) {
    Payload payload = payload(packet);
    return switch (command(payload)) {
      case QUERY -> new String(text(payload), UTF_8);
      case EXECUTE, BULK_EXECUTE -> prepared.getOrDefault(payload.int4(), "");
      default -> null;
    };
  }

  /** A packet that begins no command: the login, or one that is passed on as it is. */
  byte[] steerOther(byte[] packet) {
    Payload payload = payload(packet);
    // A request for TLS is the login's header alone.
    if (loggedIn || payload.remaining() == LOGIN_HEADER) {
      return packet;
    }
    loggedIn = true;
    long asked = payload.integer(4);
    if (!Capability.PROTOCOL_41.in(asked)) {
      throw new Undecodable("the client speaks a protocol older than MySQL 4.1");
    }
    // A server would go along with a client that asks for what was not offered.
    packet[PacketStream.HEADER] &= ~0x20;
    packet[PacketStream.HEADER + 3] &= ~0x04;
    capabilities &= asked;
    payload.skip(LOGIN_HEADER - 4);
    payload.terminated();
    skipProof(payload, Capability.LONG_AUTHENTICATION_DATA.in(asked));
    return Capability.CONNECT_WITH_DATABASE.in(asked) ? withDatabase(packet, payload) : packet;
  }

  byte[] steerCommand(byte[] packet) {
    Payload payload = payload(packet);
    int command = command(payload);
    querying = command == QUERY || command == EXECUTE;
    switch (command) {
      case QUERY, PREPARE -> {
        byte[] sql = command == QUERY ? text(payload) : payload.bytes(payload.remaining());
        if (command == PREPARE) {
          preparing = new String(sql, UTF_8);
          prepared.put(LAST_PREPARED, preparing);
        }
        return spliced(
            packet, packet.length - sql.length, packet.length, detour.sql(sql, backslashEscapes));
      }
      case INIT_DB, DROP_DB -> {
        return withDatabase(packet, payload);
      }
      case CHANGE_USER -> {
        payload.terminated();
        skipProof(payload, false);
        return withDatabase(packet, payload);
      }
      case CLOSE_STATEMENT -> prepared.remove(payload.int4());
      default -> {}
    }
    return packet;
  }

  /** {@code COM_QUERY} with this text. */
  byte[] query(String sql) {
    String attributes = Capability.QUERY_ATTRIBUTES.in(capabilities) ? "\0\1" : "";
    byte[] empty = {1, 0, 0, 0, QUERY};
    return spliced(empty, empty.length, empty.length, (attributes + sql).getBytes(UTF_8));
  }

  private byte[] text(Payload query) {
    if (Capability.QUERY_ATTRIBUTES.in(capabilities)) {
      Parameters.skipQueryAttributes(query, new DecodingBudget(PacketStream.LONGEST));
    }
    return query.bytes(query.remaining());
  }

  private void skipProof(Payload payload, boolean lengthEncoded) {
    if (!Capability.SECURE_CONNECTION.in(capabilities)) {
      throw new Undecodable("the client logs in as before MySQL 4.1");
    }
    payload.skip(lengthEncoded ? payload.length() : payload.int1());
  }

  private byte[] withDatabase(byte[] packet, Payload atName) {
    int start = atName.skip(0);
    int length = atName.terminated().remaining();
    String name = new String(packet, start, length, UTF_8);
    return spliced(packet, start, start + length, detour.database(name).getBytes(UTF_8));
  }

  private static byte[] spliced(byte[] packet, int start, int end, byte[] content) {
    int length = packet.length - PacketStream.HEADER - (end - start) + content.length;
    if (length >= PacketStream.LONGEST) {
      throw new Undecodable("a statement of 16 MB or more cannot be steered");
    }
    return ByteBuffer.allocate(PacketStream.HEADER + length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(length | packet[3] << 24)
        .put(packet, PacketStream.HEADER, start - PacketStream.HEADER)
        .put(content)
        .put(packet, end, packet.length - end)
        .array();
  }

  private static int command(Payload payload) {
    return payload.remaining() == 0 ? 0 : payload.int1();
  }

  private static Payload payload(byte[] packet) {
    return new Payload(packet, PacketStream.HEADER, packet.length);
  }
}
