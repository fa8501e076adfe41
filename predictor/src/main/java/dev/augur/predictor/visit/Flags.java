package dev.augur.predictor.visit;

import dev.augur.engine.schema.Column;
import java.util.regex.Pattern;

/** The columns on whose values code is likely to branch. */
final class Flags {
  private static final Pattern NAME =
      Pattern.compile("(?i)(status|state|stage|step|phase|type|kind|flags?)$");

  private Flags() {}

  static boolean isFlag(Column column) {
    return switch (column.type().kind()) {
      case TINYINT, BIT, ENUM, SET -> true;
      default -> NAME.matcher(column.name()).find();
    };
  }
}
