package dev.augur.proxy.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PacketStreamTest {
  private final List<String> packets = new ArrayList<>();

  @Test
  void aPacketMaySpanZstdAndPlainFrames() {
    byte[] first = Zstd.compress(new byte[] {3, 0, 0, 0, 'a', 'b'});
    byte[] bytes =
        ByteBuffer.allocate(first.length + 15)
            .put(new byte[] {(byte) first.length, 0, 0, 0, 6, 0, 0})
            .put(first)
            .put(new byte[] {1, 0, 0, 1, 0, 0, 0, 'c'})
            .array();
    PacketStream stream = stream(1000);
    stream.expect(Compression.ZSTD);
    stream.feed(bytes, 0, bytes.length);
    assertThat(packets).containsExactly("abc");
  }

  @Test
  void aPacketBeyondTheBudgetIsRefusedBeforeItArrives() {
    assertThatThrownBy(() -> stream(1000).feed(new byte[] {0, 0, 1, 0}, 0, 4))
        .isInstanceOf(Undecodable.class);
  }

  private PacketStream stream(long budget) {
    return new PacketStream(
        new DecodingBudget(budget),
        (sequence, payload) -> packets.add(WireCharset.UTF8.text(payload)));
  }
}
