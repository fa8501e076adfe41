package dev.augur.engine.function;

import dev.augur.engine.value.Collation;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The functions that make a geometry and show it. A stored one is its SRID in four bytes, and then
 * its well-known binary form. Nothing here measures or relates geometries.
 */
final class SpatialFunctions {
  private static final SqlType GEOMETRY =
      SqlType.string(SqlType.Kind.OPAQUE, 0, Collation.BINARY).withLabels(List.of("geometry"));
  private static final Pattern MAKER =
      Pattern.compile("(?:GEOM|GEOMETRY|POINT|LINE|LINESTRING|POLY|POLYGON)FROM(TEXT|WKB)");
  private static final int SRID_BYTES = 4;
  private static final int HEADER_BYTES = 5;

  private SpatialFunctions() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    String name = call.name().replaceFirst("^ST_", "");
    Matcher maker = MAKER.matcher(name);
    if (maker.matches()) {
      boolean ofText = maker.group(1).equals("TEXT");
      return call.takes(1, 2)
          .returning(
              GEOMETRY,
              given ->
                  stored(
                      ofText ? given.text(0) : Geometries.toText(given.bytes(0), false),
                      given.integer(1, 0)));
    }
    return switch (name) {
      case "POINT" ->
          call.takes(2)
              .returning(
                  GEOMETRY,
                  given -> stored("POINT(" + given.real(0) + " " + given.real(1) + ")", 0));
      case "ASTEXT", "ASWKT" ->
          call.takes(1)
              .returning(
                  call.plainText(),
                  given -> Value.of(Geometries.toText(binary(given), call.dialect().isMariaDb())));
      case "ASBINARY", "ASWKB" ->
          call.takes(1).returning(SqlType.BINARY, given -> new Value.Bytes(binary(given)));
      case "SRID" -> call.takes(1).integer(given -> Integer.toUnsignedLong(fields(given).getInt()));
      case "X", "Y" ->
          call.takes(1)
              .returning(SqlType.DOUBLE, given -> coordinate(given, name.equals("X") ? 0 : 1));
      default -> null;
    };
  }

  private static Value stored(String text, long srid) {
    byte[] binary = Geometries.toBinary(text);
    return new Value.Bytes(
        ByteBuffer.allocate(SRID_BYTES + binary.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt((int) srid)
            .put(binary)
            .array());
  }

  private static ByteBuffer fields(Arguments given) {
    byte[] bytes = given.bytes(0);
    if (bytes.length < SRID_BYTES + HEADER_BYTES + 2 * Double.BYTES) {
      throw Geometries.unknown();
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] binary(Arguments given) {
    byte[] bytes = fields(given).array();
    return Arrays.copyOfRange(bytes, SRID_BYTES, bytes.length);
  }

  private static Value coordinate(Arguments given, int axis) {
    ByteBuffer point = fields(given);
    if (point.getInt(SRID_BYTES + 1) != 1) {
      throw new NotModelled("a coordinate of what is no point");
    }
    return NumericTypes.finite(point.getDouble(SRID_BYTES + HEADER_BYTES + axis * Double.BYTES));
  }
}
