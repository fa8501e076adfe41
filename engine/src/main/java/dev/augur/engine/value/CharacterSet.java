package dev.augur.engine.value;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * A character set of the server.
 *
 * @param maxBytes the length of its longest character
 */
public record CharacterSet(String name, int maxBytes) {
  static CharacterSet named(String name) {
    return new CharacterSet(
        name,
        switch (name) {
          case "utf8mb4", "utf16", "utf16le", "utf32", "gb18030" -> 4;
          case "utf8mb3", "ujis", "eucjpms" -> 3;
          case "ucs2", "gbk", "gb2312", "big5", "sjis", "cp932", "euckr" -> 2;
          default -> 1;
        });
  }

  public boolean isUnicode() {
    return name.startsWith("utf") || name.equals("ucs2");
  }

  /** The text with a question mark for each character that the set lacks. */
  public String restrict(String text) {
    if (maxBytes == 4 || isAscii(text)) {
      return text;
    }
    StringBuilder kept = new StringBuilder(text.length());
    text.codePoints()
        .forEach(point -> kept.append(Character.isBmpCodePoint(point) ? (char) point : '?'));
    return isUnicode() ? kept.toString() : decode(encode(kept.toString()));
  }

  public byte[] encode(String text) {
    return text.getBytes(encoding(isAscii(text)));
  }

  /** The text that the bytes spell, with U+FFFD for those that are not well formed. */
  public String decode(byte[] bytes) {
    return new String(bytes, encoding(isAscii(new String(bytes, StandardCharsets.ISO_8859_1))));
  }

  private Charset encoding(boolean onlyAscii) {
    return switch (name) {
      case "utf8mb4", "utf8mb3", "binary" -> StandardCharsets.UTF_8;
      case "ascii" -> StandardCharsets.US_ASCII;
      case "latin1" -> Charset.forName("windows-1252");
      case "ucs2", "utf16" -> StandardCharsets.UTF_16BE;
      case "utf16le" -> StandardCharsets.UTF_16LE;
      case "utf32" -> Charset.forName("UTF-32BE");
      default -> {
        if (!onlyAscii) {
          throw new NotModelled("text beyond ASCII in the character set " + name);
        }
        yield StandardCharsets.US_ASCII;
      }
    };
  }

  public static boolean isAscii(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) >= 0x80) {
        return false;
      }
    }
    return true;
  }
}
