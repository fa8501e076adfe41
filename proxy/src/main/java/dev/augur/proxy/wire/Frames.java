package dev.augur.proxy.wire;

import java.util.Arrays;

/** Cuts a byte stream into frames, each with a header that begins with a three-byte length. */
final class Frames {
  /** Takes one frame, header included. The array is good only during the call. */
  interface Receiver {
    void frame(byte[] bytes, int start, int end);
  }

  private static final byte[] NOTHING = {};

  private final int headerLength;
  private final DecodingBudget budget;
  private final Receiver receiver;
  private final byte[] header;
  private byte[] partial = NOTHING;
  private int filled;

  Frames(int headerLength, DecodingBudget budget, Receiver receiver) {
    this.headerLength = headerLength;
    this.budget = budget;
    this.receiver = receiver;
    this.header = new byte[headerLength];
  }

  void feed(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end) {
      int whole = filled == 0 && end - at >= headerLength ? size(bytes, at) : Integer.MAX_VALUE;
      if (whole <= end - at) {
        receiver.frame(bytes, at, at + whole);
        at += whole;
      } else {
        at += gather(bytes, at, end);
      }
    }
  }

  void release() {
    budget.giveBack(partial.length);
    partial = NOTHING;
    filled = 0;
  }

  private int gather(byte[] bytes, int start, int end) {
    byte[] target = filled < headerLength ? header : partial;
    int count = Math.min(end - start, target.length - filled);
    System.arraycopy(bytes, start, target, filled, count);
    filled += count;
    if (target == header && filled == headerLength) {
      budget.require(size(header, 0));
      partial = Arrays.copyOf(header, size(header, 0));
    }
    if (filled == partial.length) {
      byte[] frame = partial;
      release();
      receiver.frame(frame, 0, frame.length);
    }
    return count;
  }

  private int size(byte[] bytes, int start) {
    return headerLength + (int) Payload.littleEndian(bytes, start, 3);
  }
}
