package dev.augur.proxy.wire;

/** The heap that all sessions together may spend on what they have not finished decoding. */
public final class DecodingBudget {
  private long available;

  public DecodingBudget(long bytes) {
    available = bytes;
  }

  /** Takes the bytes if there are enough. */
  public boolean take(long bytes) {
    boolean enough = bytes <= available;
    available -= enough ? bytes : 0;
    return enough;
  }

  /** Takes bytes without which decoding cannot go on. */
  public void require(long bytes) {
    if (!take(bytes)) {
      throw new Undecodable("a packet is too large for the recorder's heap");
    }
  }

  public void giveBack(long bytes) {
    available += bytes;
  }

  public long available() {
    return available;
  }
}
