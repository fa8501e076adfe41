package dev.augur.proxy.decode;

import dev.augur.proxy.wire.Capability;
import dev.augur.proxy.wire.PacketStream;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.WireCharset;
import dev.augur.trace.Response;

/** The packets that end an answer. */
final class Packets {
  static final int OK = 0x00;
  static final int LOCAL_FILE = 0xfb;
  static final int EOF = 0xfe;
  static final int ERROR = 0xff;

  static final int MORE_RESULTS = 0x08;
  static final int CURSOR_EXISTS = 0x40;
  static final int LAST_ROW_SENT = 0x80;

  private static final int PROGRESS_CODE = 0xffff;

  /** The content of an OK packet. */
  record Ok(long affected, long generatedKey, int status) {}

  private Packets() {}

  static Ok ok(Payload payload) {
    payload.skip(1);
    return new Ok(payload.lengthEncoded(), payload.lengthEncoded(), payload.int2());
  }

  /** A row also begins with 0xfe when its first value has 16 MB or more. */
  static boolean endsRows(Payload payload) {
    return payload.peek() == EOF && payload.remaining() < PacketStream.LONGEST;
  }

  /** The status flags of the packet after the last row, which has one of two layouts. */
  static int statusAfterRows(Payload payload, long capabilities) {
    if (Capability.DEPRECATE_EOF.in(capabilities)) {
      return ok(payload).status();
    }
    payload.skip(3);
    return payload.int2();
  }

  /** MariaDB reports the progress of a long statement in what looks like an error. */
  static boolean isProgress(Payload payload, long capabilities) {
    if (payload.peek() != ERROR || !Capability.PROGRESS.in(capabilities)) {
      return false;
    }
    Payload copy = payload.copy();
    copy.skip(1);
    return copy.int2() == PROGRESS_CODE;
  }

  static Response.Failure failure(Payload payload, WireCharset characterSet) {
    payload.skip(1);
    int code = payload.int2();
    if (payload.peek() == '#') {
      payload.skip(6);
    }
    return new Response.Failure(code, characterSet.text(payload));
  }
}
