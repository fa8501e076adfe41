package dev.augur.engine.value;

import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import java.util.Arrays;

/** Compares and hashes the values of one type. */
final class ValueOrder {
  private ValueOrder() {}

  static int compare(SqlType type, Value left, Value right) {
    if (left.isNull() || right.isNull()) {
      return Boolean.compare(right.isNull(), left.isNull());
    }
    if (type.isString()) {
      return compareStrings(type, left, right);
    }
    if (left instanceof DateTime one && right instanceof DateTime other) {
      return Long.compare(one.packed(), other.packed());
    }
    if (left instanceof Time one && right instanceof Time other) {
      return Long.compare(one.micros(), other.micros());
    }
    // Adding zero turns a negative zero into the positive one, to which SQL finds it equal.
    return type.family() == Family.REAL
        ? Double.compare(left.toDouble() + 0.0, right.toDouble() + 0.0)
        : left.toDecimal().compareTo(right.toDecimal());
  }

  private static int compareStrings(SqlType type, Value left, Value right) {
    if (type.kind() == Kind.JSON) {
      return Json.compare(JsonReader.stored(left), JsonReader.stored(right));
    }
    if (type.kind() == Kind.UUID) {
      return Uuids.asStored(left.text()).compareTo(Uuids.asStored(right.text()));
    }
    if (type.kind() == Kind.INET) {
      return Arrays.compareUnsigned(type.packed(left), type.packed(right));
    }
    if (type.kind() == Kind.ENUM || type.kind() == Kind.SET) {
      return Long.compareUnsigned(
          Labels.number(type, left.text()), Labels.number(type, right.text()));
    }
    return type.collation().isBinary()
        ? Arrays.compareUnsigned(left.toBytes(), right.toBytes())
        : type.collation().compare(left.text(), right.text());
  }

  static Object key(SqlType type, Value value) {
    if (value.isNull()) {
      return value;
    }
    if (type.kind() == Kind.JSON) {
      return JsonReader.stored(value).key();
    }
    if (type.isString()) {
      return type.collation().isBinary()
          ? new Value.Bytes(value.toBytes())
          : type.collation().key(value.text());
    }
    if (value instanceof DateTime dateTime) {
      return dateTime.packed();
    }
    if (value instanceof Time time) {
      return time.micros();
    }
    return Value.of(value.toDecimal().stripTrailingZeros());
  }
}
