package dev.augur.engine.function;

import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Uuids;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Digests, and the functions between bytes, numbers and their spellings. */
final class EncodingFunctions {
  private static final String UUID_DIGITS = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
  private static final String UUID_FORMS =
      "\\p{XDigit}{32}|" + UUID_DIGITS + "|\\{" + UUID_DIGITS + "}";

  private EncodingFunctions() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    SqlType text = call.plainText();
    return switch (call.name()) {
      case "MD5" -> call.takes(1).returning(text, given -> digest("MD5", given));
      case "SHA", "SHA1" -> call.takes(1).returning(text, given -> digest("SHA-1", given));
      case "SHA2" -> call.takes(2).returning(text, EncodingFunctions::sha2);
      case "CRC32" -> call.takes(1).returning(SqlType.UNSIGNED, EncodingFunctions::checksum);
      case "HEX" -> call.takes(1).returning(text, EncodingFunctions::hex);
      case "UNHEX" -> call.takes(1).returning(SqlType.BINARY, EncodingFunctions::unhex);
      case "BIN" -> call.takes(1).returning(text, given -> convertBase(given, 10, 2));
      case "OCT" -> call.takes(1).returning(text, given -> convertBase(given, 10, 8));
      case "CONV" ->
          call.takes(3)
              .returning(text, given -> convertBase(given, given.integer(1), given.integer(2)));
      case "CHAR" ->
          call.takes(1, Signature.MANY)
              .acceptingNull(SqlType.BINARY, EncodingFunctions::characters);
      case "TO_BASE64" ->
          call.takes(1)
              .returning(
                  text,
                  given ->
                      Value.of(
                          Base64.getMimeEncoder(76, new byte[] {'\n'})
                              .encodeToString(given.bytes(0))));
      case "FROM_BASE64" -> call.takes(1).returning(SqlType.BINARY, EncodingFunctions::fromBase64);
      case "UUID_TO_BIN" -> call.takes(1, 2).returning(SqlType.BINARY, EncodingFunctions::packUuid);
      case "BIN_TO_UUID" -> call.takes(1, 2).returning(text, EncodingFunctions::unpackUuid);
      case "IS_UUID" ->
          call.takes(1)
              .returning(SqlType.BOOLEAN, given -> Value.of(given.text(0).matches(UUID_FORMS)));
      default -> null;
    };
  }

  private static Value digest(String algorithm, Arguments given) {
    try {
      return Value.of(
          HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(given.bytes(0))));
    } catch (NoSuchAlgorithmException absent) {
      throw new NotModelled("the digest " + algorithm);
    }
  }

  private static Value sha2(Arguments given) {
    long bits = given.integer(1) == 0 ? 256 : given.integer(1);
    return Set.of(224L, 256L, 384L, 512L).contains(bits)
        ? digest("SHA-" + bits, given)
        : Value.NULL;
  }

  private static Value checksum(Arguments given) {
    CRC32 checksum = new CRC32();
    checksum.update(given.bytes(0));
    return Value.of(checksum.getValue());
  }

  private static Value hex(Arguments given) {

    if (!given.type(0).isNumeric()) {
      return Value.of(HexFormat.of().withUpperCase().formatHex(given.bytes(0)));
    }
    return Value.of(Long.toHexString(BitOperators.operand(given, 0)).toUpperCase(Locale.ROOT));
  }

  private static Value unhex(Arguments given) {
    String digits = given.text(0);
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      if (!given.dialect().isMariaDb()) {
        given
            .dialect()
            .warn(ErrorCodes.WRONG_VALUE_FOR_FUNCTION, "Incorrect string value for function unhex");
      }
      return Value.NULL;
    }
    return new Value.Bytes(
        HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits));
  }

  private static Value convertBase(Arguments given, long from, long to) {
    boolean bits = given.type(0).kind() == Kind.BIT || given.type(0).kind() == Kind.HEX_LITERAL;
    String text = bits ? given.number(0).text() : given.text(0);
    if (text.isEmpty()
        || Math.abs(from) < 2
        || Math.abs(from) > 36
        || Math.abs(to) < 2
        || Math.abs(to) > 36) {
      return Value.NULL;
    }
    int radix = bits ? 10 : (int) Math.abs(from);
    String digits = text.stripLeading();
    BigInteger number = BigInteger.ZERO;
    for (int at = digits.startsWith("-") || digits.startsWith("+") ? 1 : 0;
        at < digits.length() && Character.digit(digits.charAt(at), radix) >= 0;
        at++) {
      number =
          number
              .multiply(BigInteger.valueOf(radix))
              .add(BigInteger.valueOf(Character.digit(digits.charAt(at), radix)));
      if (number.bitLength() > (from < 0 ? 63 : 64)) {
        throw new NotModelled("CONV of a number beyond 64 bits");
      }
    }
    long value = digits.startsWith("-") ? -number.longValue() : number.longValue();
    return Value.of(
        (to < 0 ? Long.toString(value, (int) -to) : Long.toUnsignedString(value, (int) to))
            .toUpperCase(Locale.ROOT));
  }

  private static Value characters(Arguments given) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * given.count());
    for (int index = 0; index < given.count(); index++) {
      int code = (int) given.integer(index);
      for (int shift = 24; shift >= 0 && !given.isNull(index); shift -= 8) {
        if (shift == 0 || code >>> shift != 0) {
          bytes.put((byte) (code >>> shift));
        }
      }
    }
    return new Value.Bytes(Arrays.copyOf(bytes.array(), bytes.position()));
  }

  private static Value fromBase64(Arguments given) {
    String text = given.text(0).replaceAll("\\s", "");
    try {
      return text.length() % 4 == 0
          ? new Value.Bytes(Base64.getDecoder().decode(text))
          : Value.NULL;
    } catch (IllegalArgumentException invalid) {
      return Value.NULL;
    }
  }

  private static Value packUuid(Arguments given) {
    byte[] bytes = Uuids.parse(given.text(0).replace("{", "").replace("}", ""));
    if (bytes == null) {
      throw new SqlError(
          ErrorCodes.WRONG_VALUE_FOR_FUNCTION, "Incorrect string value for function uuid_to_bin");
    }
    // The swap puts the slowest-changing part of the time first.
    return new Value.Bytes(
        given.integer(1, 0) == 0
            ? bytes
            : ByteBuffer.allocate(16)
                .put(bytes, 6, 2)
                .put(bytes, 4, 2)
                .put(bytes, 0, 4)
                .put(bytes, 8, 8)
                .array());
  }

  private static Value unpackUuid(Arguments given) {
    byte[] bytes = given.bytes(0);
    if (bytes.length != 16) {
      throw new SqlError(
          ErrorCodes.WRONG_VALUE_FOR_FUNCTION, "Incorrect string value for function bin_to_uuid");
    }
    return Value.of(
        Uuids.spell(
            given.integer(1, 0) == 0
                ? bytes
                : ByteBuffer.allocate(16)
                    .put(bytes, 4, 4)
                    .put(bytes, 2, 2)
                    .put(bytes, 0, 2)
                    .put(bytes, 8, 8)
                    .array()));
  }
}
