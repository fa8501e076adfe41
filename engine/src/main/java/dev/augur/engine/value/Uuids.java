package dev.augur.engine.value;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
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

  /**
   * The digits in the order in which MariaDB sorts them: versions 1 to 5 have their groups
   * reversed.
   */
  static String asStored(String spelled) {
    List<String> groups = Arrays.asList(spelled.split("-"));
    if (groups.size() == 5
        && groups.get(2).compareTo("01") > 0
        && groups.get(2).compareTo("6") < 0
        && groups.get(3).compareTo("8") > 0) {
      Collections.reverse(groups);
    }
    return String.join("", groups);
  }
}
