package dev.augur.engine.function;

import dev.augur.engine.value.Addresses;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The functions of IP addresses. */
final class AddressFunctions {
  private AddressFunctions() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "INET_ATON" -> call.takes(1).returning(SqlType.UNSIGNED, AddressFunctions::toNumber);
      case "INET_NTOA" ->
          call.takes(1)
              .returning(
                  call.plainText(),
                  given ->
                      given.integer(0) >>> 32 != 0
                          ? Value.NULL
                          : Value.of(
                              Addresses.spell(
                                  ByteBuffer.allocate(4).putInt((int) given.integer(0)).array())));
      case "INET6_ATON" ->
          call.takes(1)
              .returning(
                  SqlType.BINARY,
                  given -> {
                    byte[] bytes = Addresses.parse(given.text(0));
                    return bytes == null ? Value.NULL : new Value.Bytes(bytes);
                  });
      case "INET6_NTOA" -> call.takes(1).returning(call.plainText(), AddressFunctions::toText);
      case "IS_IPV4" -> hasBytes(call, 4);
      case "IS_IPV6" -> hasBytes(call, 16);
      default -> null;
    };
  }

  private static Value toNumber(Arguments given) {
    if (!given.text(0).matches("\\d{1,3}(\\.\\d{1,3}){3}")) {
      throw new NotModelled("INET_ATON of text that is no address in four parts");
    }
    byte[] bytes = Addresses.parse(given.text(0));
    return bytes == null
        ? Value.NULL
        : Value.of(Integer.toUnsignedLong(ByteBuffer.wrap(bytes).getInt()));
  }

  private static Value toText(Arguments given) {
    byte[] bytes = given.bytes(0);
    boolean binary = given.type(0).isBinaryString() || given.type(0).isPacked();
    return binary && (bytes.length == 4 || bytes.length == 16)
        ? Value.of(Addresses.spell(bytes))
        : Value.NULL;
  }

  private static ScalarFunction hasBytes(Signature call, int count) {
    return call.takes(1)
        .returning(
            SqlType.BOOLEAN,
            given -> {
              byte[] bytes = Addresses.parse(given.text(0));
              return Value.of(bytes != null && bytes.length == count);
            });
  }
}
