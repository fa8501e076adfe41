package dev.augur.engine.function;

import dev.augur.engine.value.CharacterSet;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that measure strings or look for one in another. */
final class SearchFunctions {
  private SearchFunctions() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "LENGTH", "OCTET_LENGTH" -> call.takes(1).integer(given -> given.bytes(0).length);
      case "BIT_LENGTH" -> call.takes(1).integer(given -> 8L * given.bytes(0).length);
      case "CHAR_LENGTH", "CHARACTER_LENGTH" -> {
        SqlType type = call.takes(1).textOf(0, 1);
        yield call.integer(given -> StringFunctions.length(given.units(0, type)));
      }
      case "ASCII" -> call.takes(1).integer(given -> Arrays.copyOf(given.bytes(0), 1)[0] & 0xff);
      case "ORD" -> call.takes(1).integer(SearchFunctions::firstCharacterCode);
      case "LOCATE", "POSITION" -> locate(call.takes(2, 3), 0, 1);
      case "INSTR" -> locate(call.takes(2), 1, 0);
      case "FIND_IN_SET" -> findInSet(call.takes(2));
      case "STRCMP" -> {
        SqlType type = CommonType.forComparison(call.takes(2).types(), call.dialect());
        yield call.integer(
            given ->
                Integer.signum(
                    type.compare(
                        Arguments.ofUnits(given.units(0, type), type),
                        Arguments.ofUnits(given.units(1, type), type))));
      }
      default -> null;
    };
  }

  /** Whether the strings are equal, with trailing spaces counted. */
  private static boolean same(SqlType type, String left, String right) {
    return type.collation().compare(left + '.', right + '.') == 0;
  }

  private static ScalarFunction locate(Signature call, int needleIndex, int textIndex) {
    SqlType type = CommonType.forComparison(call.types().subList(0, 2), call.dialect());
    return call.integer(
        given -> {
          String needle = given.units(needleIndex, type);
          String text = given.units(textIndex, type);
          long first = given.integer(2, 1);
          if (needle.isEmpty() && given.count() == 3) {
            throw new NotModelled("LOCATE of an empty string from a position");
          }
          if (first < 1 || first > StringFunctions.length(text) + 1L) {
            return 0;
          }
          boolean ascii = CharacterSet.isAscii(needle) && CharacterSet.isAscii(text);
          for (int at = text.offsetByCodePoints(0, (int) first - 1);
              at + needle.length() <= text.length();
              at++) {
            String found = text.substring(at, at + needle.length());
            if (same(type, found, needle)) {
              // The servers compare runs of equal length in bytes, and each cuts characters its own
              // way.
              if (!ascii
                  && found.getBytes(StandardCharsets.UTF_8).length
                      != needle.getBytes(StandardCharsets.UTF_8).length) {
                throw new NotModelled(
                    call.name() + " of text that matches only without its accents");
              }
              return text.codePointCount(0, at) + 1L;
            }
          }
          return 0;
        });
  }

  private static ScalarFunction findInSet(Signature call) {
    SqlType type = CommonType.forComparison(call.types(), call.dialect());
    return call.integer(
        given -> {
          String wanted = given.units(0, type);
          String list = given.units(1, type);
          if (call.type(1).kind() == Kind.SET) {
            boolean member = position(type, wanted, Arrays.asList(list.split(",", -1))) > 0;
            return member ? position(type, wanted, call.type(1).labels()) : 0;
          }
          return list.isEmpty() ? 0 : position(type, wanted, Arrays.asList(list.split(",", -1)));
        });
  }

  private static int position(SqlType type, String wanted, List<String> items) {
    for (int index = 0; index < items.size(); index++) {
      if (same(type, wanted, items.get(index))) {
        return index + 1;
      }
    }
    return 0;
  }

  /** The bytes of the first character, as one big-endian number. */
  private static long firstCharacterCode(Arguments given) {
    SqlType type = given.type(0);
    byte[] bytes = given.bytes(0);
    int length = Math.min(1, bytes.length);
    if (length > 0 && type.isString() && !type.isBinaryString()) {
      length =
          type.collation()
              .characterSet()
              .encode(Character.toString(given.text(0).codePointAt(0)))
              .length;
    }
    return new BigInteger(1, bytes, 0, length).longValue();
  }
}
