package dev.augur.engine.value;

import dev.augur.trace.text.Quoting;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;

/** Writes a type as a column definition does. */
final class TypeSql {
  private TypeSql() {}

  static String of(SqlType type) {
    boolean collated = type.isString() && !type.collation().isBinary();
    String collation =
        " CHARACTER SET " + type.collation().characterSet().name() + " COLLATE " + type.collation();
    String name = type.kind().name().toLowerCase(Locale.ROOT);
    String length = "(" + type.length() + ")";
    String sign = (type.unsigned() ? " unsigned" : "") + (type.zerofill() ? " zerofill" : "");
    return switch (type.kind()) {
      case NULL, YEAR, DATE, JSON, UUID, HEX_LITERAL -> name;
      case INET -> type.length() == 4 ? "inet4" : "inet6";
      case OPAQUE -> type.labels().get(0);
      case BIT -> name + length;
      case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT ->
          name + (type.length() == 0 ? "" : length) + sign;
      case DECIMAL, FLOAT, DOUBLE ->
          name
              + (type.scale() == SqlType.FLOATING
                  ? ""
                  : "(" + type.length() + "," + type.scale() + ")")
              + sign;
      case DATETIME, TIMESTAMP, TIME -> type.scale() <= 0 ? name : name + "(" + type.scale() + ")";
      case CHAR, VARCHAR ->
          collated ? name + length + collation : name.replace("char", "binary") + length;
      case TEXT -> size(type.length()) + (collated ? name + collation : "blob");
      case ENUM, SET ->
          name
              + type.labels().stream()
                  .map(Quoting::string)
                  .collect(Collectors.joining(",", "(", ")"))
              + collation;
    };
  }

  private static String size(int bytes) {
    return bytes <= 0xff ? "tiny" : bytes <= 0xffff ? "" : bytes <= 0xffffff ? "medium" : "long";
  }
}
