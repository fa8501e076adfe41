package dev.augur.proxy.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.trace.Cell;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Locale;

/** Turns a MySQL character set's bytes into text, and back. */
public final class WireCharset {
  public static final WireCharset UTF8 = new WireCharset(UTF_8);
  public static final WireCharset BINARY = new WireCharset(UTF_8);

  /** MySQL's latin1 is Windows-1252, with its five holes mapped to the control codes. */
  private static final WireCharset LATIN1 = new WireCharset(Charset.forName("windows-1252"));

  private static final char REPLACEMENT = '\ufffd';

  /** An invalid byte is kept as a lone surrogate, which no valid text holds. */
  private static final int ESCAPE = 0xdc00;

  private final Charset charset;

  private WireCharset(Charset charset) {
    this.charset = charset;
  }

  /** Java lacks six old sets, such as dec8. They are read as ASCII, and the rest kept as bytes. */
  public static WireCharset named(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    return switch (lowerCase) {
      case "utf8", "utf8mb3", "utf8mb4" -> UTF8;
      case "binary" -> BINARY;
      case "latin1" -> LATIN1;
      default -> new WireCharset(Charset.forName(javaName(lowerCase)));
    };
  }

  /** The set of a collation such as {@code latin1_swedish_ci}. */
  public static WireCharset ofCollation(String collation) {
    return named(collation.split("_", 2)[0]);
  }

  private static String javaName(String name) {
    return switch (name) {
      case "big5",
          "cp850",
          "cp852",
          "cp866",
          "cp1250",
          "cp1251",
          "cp1256",
          "cp1257",
          "euckr",
          "gb2312",
          "gb18030",
          "gbk",
          "greek",
          "hebrew",
          "latin2",
          "latin5",
          "sjis",
          "tis620" ->
          name;
      case "cp932" -> "windows-31j";
      case "eucjpms" -> "x-eucJP-Open";
      case "ujis" -> "EUC-JP";
      case "koi8r" -> "KOI8-R";
      case "koi8u" -> "KOI8-U";
      case "latin7" -> "ISO-8859-13";
      case "macce" -> "x-MacCentralEurope";
      case "macroman" -> "x-MacRoman";
      case "ucs2", "utf16" -> "UTF-16BE";
      case "utf16le" -> "UTF-16LE";
      case "utf32" -> "UTF-32BE";
      default -> "US-ASCII";
    };
  }

  public boolean isUtf8() {
    return charset.equals(UTF_8);
  }

  /** Text, or bytes if they are not valid in this set. */
  public Cell cell(Payload payload, int length) {
    if (this == BINARY) {
      return new Cell.Bytes(payload.bytes(length));
    }
    int start = payload.skip(length);
    String text = new String(payload.array(), start, length, charset);
    boolean doubtful = text.indexOf(REPLACEMENT) >= 0;
    text = doubtful ? escaped(payload.array(), start, length) : text;
    return !doubtful || isValid(text)
        ? new Cell.Text(text)
        : new Cell.Bytes(Arrays.copyOfRange(payload.array(), start, start + length));
  }

  /** The rest of the payload as valid text, for names and messages. */
  public String text(Payload payload) {
    return valid(escapedText(payload));
  }

  /** The rest of the payload, with invalid bytes escaped so that {@link #encode} restores them. */
  public String escapedText(Payload payload) {
    int length = payload.remaining();
    int start = payload.skip(length);
    String text = new String(payload.array(), start, length, charset);
    return text.indexOf(REPLACEMENT) < 0 ? text : escaped(payload.array(), start, length);
  }

  public byte[] encode(String escapedText) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(escapedText.length());
    int start = 0;
    for (int at = 0; at < escapedText.length(); at++) {
      boolean hole = this == LATIN1 && (escapedText.charAt(at) & ~0x1f) == 0x80;
      if (hole || isEscape(escapedText, at)) {
        bytes.writeBytes(escapedText.substring(start, at).getBytes(charset));
        bytes.write(escapedText.charAt(at));
        start = at + 1;
      }
    }
    bytes.writeBytes(escapedText.substring(start).getBytes(charset));
    return bytes.toByteArray();
  }

  public static boolean isValid(String escapedText) {
    for (int at = 0; at < escapedText.length(); at++) {
      if (isEscape(escapedText, at)) {
        return false;
      }
    }
    return true;
  }

  /** The text with U+FFFD for each invalid byte. */
  public static String valid(String escapedText) {
    if (isValid(escapedText)) {
      return escapedText;
    }
    char[] characters = escapedText.toCharArray();
    for (int at = 0; at < characters.length; at++) {
      characters[at] = isEscape(escapedText, at) ? REPLACEMENT : characters[at];
    }
    return new String(characters);
  }

  private static boolean isEscape(String text, int at) {
    return (text.charAt(at) & 0xff00) == ESCAPE
        && (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1)));
  }

  private String escaped(byte[] bytes, int start, int length) {
    CharsetDecoder decoder = charset.newDecoder();
    ByteBuffer input = ByteBuffer.wrap(bytes, start, length);
    CharBuffer output = CharBuffer.allocate(length);
    while (decoder.decode(input, output, true).isError()) {
      output.put((char) ((this == LATIN1 ? 0 : ESCAPE) | (input.get() & 0xff)));
    }
    return output.flip().toString();
  }
}
