package dev.augur.engine.value;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An IP address as text and as four or sixteen bytes. */
public final class Addresses {
  private static final Pattern FOUR = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}");
  private static final Pattern GROUPS =
      Pattern.compile("(?:\\p{XDigit}{1,4}(?::\\p{XDigit}{1,4}){0,7})?");

  private Addresses() {}

  /** Null if the text is no address of either version. */
  public static byte @Nullable [] parse(String text) {
    return text.contains(":") ? parseSixteen(text) : parseFour(text);
  }

  private static byte @Nullable [] parseFour(String text) {
    if (!FOUR.matcher(text).matches()) {
      return null;
    }
    int[] parts = Arrays.stream(text.split("\\.")).mapToInt(Integer::parseInt).toArray();
    return Arrays.stream(parts).anyMatch(part -> part > 255)
        ? null
        : new byte[] {(byte) parts[0], (byte) parts[1], (byte) parts[2], (byte) parts[3]};
  }

  private static byte @Nullable [] parseSixteen(String written) {
    int tail = written.lastIndexOf(':') + 1;
    byte[] four = parseFour(written.substring(tail));
    String text =
        four == null
            ? written
            : written.substring(0, tail)
                + HexFormat.of().formatHex(four, 0, 2)
                + ":"
                + HexFormat.of().formatHex(four, 2, 4);
    List<String> halves = List.of(text.split("::", -1));
    if (halves.size() > 2 || !halves.stream().allMatch(GROUPS.asMatchPredicate())) {
      return null;
    }
    List<String> head = groups(halves.get(0));
    List<String> end = groups(halves.size() == 2 ? halves.get(1) : "");
    int left = 8 - head.size() - end.size();
    if (halves.size() == 1 ? left != 0 : left < 0) {
      return null;
    }
    ByteBuffer bytes = ByteBuffer.allocate(16);
    Stream.of(head, Collections.nCopies(left, "0"), end)
        .flatMap(List::stream)
        .forEach(group -> bytes.putShort((short) Integer.parseInt(group, 16)));
    return bytes.array();
  }

  private static List<String> groups(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(":"));
  }

  /** As the servers write it: the first longest run of zero groups is left out, even one of one. */
  public static String spell(byte[] bytes) {
    if (bytes.length == 4) {
      return IntStream.range(0, 4)
          .mapToObj(at -> String.valueOf(bytes[at] & 0xff))
          .collect(Collectors.joining("."));
    }
    List<String> groups =
        IntStream.range(0, 8)
            .mapToObj(at -> Integer.toHexString(ByteBuffer.wrap(bytes).getChar(2 * at)))
            .toList();
    for (int length = 8; length > 0; length--) {
      int start = Collections.indexOfSubList(groups, Collections.nCopies(length, "0"));
      if (start == 0 && (length == 6 || (length == 5 && groups.get(5).equals("ffff")))) {
        return (length == 6 ? "::" : "::ffff:") + spell(Arrays.copyOfRange(bytes, 12, 16));
      } else if (start >= 0) {
        return String.join(":", groups.subList(0, start))
            + "::"
            + String.join(":", groups.subList(start + length, 8));
      }
    }
    return String.join(":", groups);
  }
}
