package dev.augur.proxy.relay;

import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;

/**
 * The traffic of all connections in the order in which the proxy saw it, on its way to the decoder.
 *
 * <p>The relay pays for one copy, and wakes nobody: the decoder collects a batch now and then. When
 * the decoder or the disk falls behind, the relay waits, so that memory is bounded and nothing
 * lost.
 */
public final class Journal {
  /** What an entry says. */
  public enum Kind {
    FROM_CLIENT,
    FROM_SERVER,
    CLIENT_LEFT,
    SERVER_LEFT
  }

  /** Takes the entries of a batch. The array is good only during the call. */
  public interface Reader {
    void entry(Kind kind, int connection, long time, byte[] bytes, int start, int end);
  }

  private static final int CAPACITY = 4 << 20;
  private static final int LONGEST_ENTRY = CAPACITY / 4;
  private static final int HEADER = 1 + Integer.BYTES + Long.BYTES + Integer.BYTES;
  private static final Kind[] KINDS = Kind.values();

  private final Clock clock;
  private ByteBuffer filling = ByteBuffer.allocate(CAPACITY);
  private ByteBuffer draining = ByteBuffer.allocate(CAPACITY);
  private boolean closed;
  private long lastTraffic;

  public Journal(Clock clock) {
    this.clock = clock;
  }

  /** Copies the readable bytes, without consuming them. */
  synchronized void append(Kind kind, int connection, ByteBuf bytes) {
    int at = bytes.readerIndex();
    do {
      int length = Math.min(bytes.writerIndex() - at, LONGEST_ENTRY);
      while (!closed && filling.remaining() < HEADER + length) {
        notifyAll();
        await(0);
      }
      if (closed) {
        return;
      }
      lastTraffic = clock.now();
      filling.put((byte) kind.ordinal()).putInt(connection).putLong(lastTraffic).putInt(length);
      bytes.getBytes(at, filling.array(), filling.position(), length);
      filling.position(filling.position() + length);
      at += length;
    } while (at < bytes.writerIndex());
  }

  /** Waits a moment for entries to gather, and reads them. Returns false after the last batch. */
  public boolean drain(long millis, Reader reader) {
    boolean last;
    synchronized (this) {
      if (!closed && filling.position() < CAPACITY / 2) {
        await(millis);
      }
      ByteBuffer full = filling;
      filling = draining.clear();
      draining = full.flip();
      last = closed;
      notifyAll();
    }
    while (draining.hasRemaining()) {
      Kind kind = KINDS[draining.get()];
      int connection = draining.getInt();
      long time = draining.getLong();
      int end = draining.getInt() + draining.position();
      reader.entry(kind, connection, time, draining.array(), draining.position(), end);
      draining.position(end);
    }
    return !last;
  }

  /** The time of the latest entry. */
  public synchronized long lastTraffic() {
    return lastTraffic;
  }

  /** From now on, traffic is relayed without being copied. */
  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  @SuppressWarnings("WaitNotInLoop") // One caller loops, and the other does not mind waking early.
  private void await(long millis) {
    try {
      wait(millis);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while recording", interrupted);
    }
  }
}
