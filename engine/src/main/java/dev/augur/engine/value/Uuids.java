package dev.augur.engine.value;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A UUID as text and as sixteen bytes. */
public final class Uuids {
  private Uuids() {}

  /** The bytes of 32 hex digits, with or without dashes, or null if the text is not that. */
  public static byte @Nullable [] parse(String text) {
    String digits = text.replace("-", "");
    return digits.length() == 32 && digits.chars().allMatch(HexFormat::isHexDigit)
        ? HexFormat.of().parseHex(digits)
        : null;
  }

  public static String spell(byte[] bytes) {
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return new UUID(halves.getLong(), halves.getLong()).toString();
  }
}
