package dev.augur.engine.function;

import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Numbers;
import dev.augur.engine.value.Value;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates between a geometry's well-known text and its well-known binary form. */
final class Geometries {
  /** By their numbers in the binary form, from 1. */
  private static final List<String> TYPES =
      List.of("POINT", "LINESTRING", "POLYGON", "MULTIPOINT", "MULTILINESTRING", "MULTIPOLYGON");

  private static final Pattern TEXT =
      Pattern.compile("\\s*(\\w+)\\s*(\\(.*\\))\\s*", Pattern.DOTALL);
  private static final int SIMPLE_TYPES = 3;

  private Geometries() {}

  static NotModelled unknown() {
    return new NotModelled("a geometry that is empty, mixed or malformed");
  }

  static byte[] toBinary(String text) {
    Matcher parts = TEXT.matcher(text);
    int type = parts.matches() ? TYPES.indexOf(parts.group(1).toUpperCase(Locale.ROOT)) + 1 : 0;
    if (type == 0) {
      throw unknown();
    }
    // No character of the text stands for more than a header and a coordinate.
    ByteBuffer binary = ByteBuffer.allocate(13 * text.length()).order(ByteOrder.LITTLE_ENDIAN);
    write(type, parts.group(2), binary);
    return Arrays.copyOf(binary.array(), binary.position());
  }

  private static void write(int type, String body, ByteBuffer binary) {
    binary.put((byte) 1).putInt(type);
    if (type <= SIMPLE_TYPES) {
      writeCoordinates(type - 1, body, binary);
      return;
    }
    List<String> members = items(body);
    binary.putInt(members.size());
    members.forEach(member -> write(type - SIMPLE_TYPES, member, binary));
  }

  /** A point at depth 0, a list of them at depth 1, and a list of such rings at depth 2. */
  private static void writeCoordinates(int depth, String body, ByteBuffer binary) {
    if (depth > 0) {
      List<String> items = items(body);
      binary.putInt(items.size());
      items.forEach(item -> writeCoordinates(depth - 1, item, binary));
      return;
    }
    List<String> numbers = List.of(body.replaceAll("^\\(|\\)$", "").strip().split("\\s+"));
    if (numbers.size() != 2 || !numbers.stream().allMatch(Numbers::isNumber)) {
      throw unknown();
    }
    numbers.forEach(number -> binary.putDouble(Double.parseDouble(number)));
  }

  /** What the outer parentheses hold, split at their own commas. */
  private static List<String> items(String list) {
    if (!list.startsWith("(") || !list.endsWith(")")) {
      throw unknown();
    }
    List<String> items = new ArrayList<>();
    int depth = 0;
    int start = 1;
    for (int at = 1; at < list.length(); at++) {
      char next = list.charAt(at);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      if (at == list.length() - 1 || (next == ',' && depth == 0)) {
        items.add(list.substring(start, at).strip());
        start = at + 1;
      }
    }
    return items;
  }

  /** MariaDB writes the points of a MULTIPOINT without parentheses. */
  static String toText(byte[] bytes, boolean barePoints) {
    try {
      ByteBuffer binary = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      int type = readType(binary);
      return TYPES.get(type - 1)
          + (type == 1
              ? "(" + readCoordinates(0, binary) + ")"
              : type <= SIMPLE_TYPES
                  ? readCoordinates(type - 1, binary)
                  : readList(binary, () -> readMember(binary, barePoints)));
    } catch (BufferUnderflowException truncated) {
      throw unknown();
    }
  }

  private static String readMember(ByteBuffer binary, boolean barePoints) {
    int type = readType(binary);
    if (type > SIMPLE_TYPES) {
      throw unknown();
    }
    String coordinates = readCoordinates(type - 1, binary);
    return type == 1 && !barePoints ? "(" + coordinates + ")" : coordinates;
  }

  private static int readType(ByteBuffer binary) {
    int type =
        binary.order(binary.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN).getInt();
    if (type < 1 || type > TYPES.size()) {
      throw unknown();
    }
    return type;
  }

  private static String readCoordinates(int depth, ByteBuffer binary) {
    return depth > 0
        ? readList(binary, () -> readCoordinates(depth - 1, binary))
        : readNumber(binary) + " " + readNumber(binary);
  }

  private static String readNumber(ByteBuffer binary) {
    double number = binary.getDouble();
    if (!Double.isFinite(number)) {
      throw unknown();
    }
    return new Value.Real(number).text();
  }

  private static String readList(ByteBuffer binary, Supplier<String> item) {
    return Stream.generate(item)
        .limit(Integer.toUnsignedLong(binary.getInt()))
        .collect(Collectors.joining(",", "(", ")"));
  }
}
