package dev.augur.proxy.wire;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One direction of a connection as whole packets, however the bytes were split or compressed. */
public final class PacketStream {
  /** Takes one packet. The payload is good only during the call. */
  public interface Receiver {
    void packet(int sequence, Payload payload);
  }

  public static final int HEADER = 4;

  /** A packet of exactly this length is continued by the next one, which may be empty. */
  public static final int LONGEST = 0xff_ffff;

  private static final int COMPRESSED_HEADER = 7;

  private final DecodingBudget budget;
  private final Receiver receiver;
  private final Frames packets;
  private final List<byte[]> pieces = new ArrayList<>();
  private Frames outermost;

  public PacketStream(DecodingBudget budget, Receiver receiver) {
    this.budget = budget;
    this.receiver = receiver;
    this.packets = new Frames(HEADER, budget, this::piece);
    this.outermost = packets;
  }

  public void feed(byte[] bytes, int start, int end) {
    outermost.feed(bytes, start, end);
  }

  /** Applies to the bytes fed from now on. Neither side compresses before the login's answer. */
  public void expect(Compression compression) {
    outermost =
        new Frames(
            COMPRESSED_HEADER,
            budget,
            (bytes, start, end) -> {
              int size = (int) Payload.littleEndian(bytes, start + HEADER, 3);
              if (size == 0) {
                packets.feed(bytes, start + COMPRESSED_HEADER, end);
              } else {
                packets.feed(
                    compression.expand(bytes, start + COMPRESSED_HEADER, end, size), 0, size);
              }
            });
  }

  public void release() {
    outermost.release();
    packets.release();
    dropPieces();
  }

  private void piece(byte[] bytes, int start, int end) {
    int sequence = bytes[start + 3] & 0xff;
    int length = end - start - HEADER;
    if (length == LONGEST) {
      budget.require(LONGEST);
      pieces.add(Arrays.copyOfRange(bytes, start + HEADER, end));
    } else if (pieces.isEmpty()) {
      receiver.packet(sequence, new Payload(bytes, start + HEADER, end));
    } else {
      ByteBuffer whole = ByteBuffer.allocate(Math.multiplyExact(pieces.size(), LONGEST) + length);
      pieces.forEach(whole::put);
      whole.put(bytes, start + HEADER, length);
      dropPieces();
      receiver.packet(sequence, new Payload(whole.array(), 0, whole.capacity()));
    }
  }

  private void dropPieces() {
    budget.giveBack((long) pieces.size() * LONGEST);
    pieces.clear();
  }
}
