package dev.augur.replay.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.trace.text.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which functions a replayed statement may call. A stored or loaded one can write anywhere. */
final class Calls {
  private static final Set<String> HARMLESS = load("harmless-calls.txt");
  private static final Set<String> NAMED_LOCKS =
      Set.of("get_lock", "release_lock", "is_free_lock", "is_used_lock");

  private Calls() {}

  /** Refuses the name before a parenthesis, unless it is a keyword, a type or a known function. */
  static void requireHarmless(Code code, int at) {
    if (!isHarmless(code, at)) {
      throw code.refusal("calls " + code.name(at) + ", which is not known to be harmless");
    }
  }

  static boolean isHarmless(Code code, int at) {
    return !code.is(at - 1, ".")
        && (HARMLESS.contains(code.lowerCase(at)) || SequenceDraws.isCall(code, at));
  }

  static boolean isNamedLock(Code code, int at) {
    return NAMED_LOCKS.contains(code.lowerCase(at)) && !code.is(at - 1, ".");
  }

  /**
   * Gives a lock a name that no application uses, since these names are the whole server's, and
   * takes its wait away. The digest is 64 characters long, which is the most that MySQL allows.
   */
  static void confineNamedLock(Code code, int at, String prefix, boolean ignoresCase) {
    int endOfName = code.find(at + 2, ",", ")");
    int end = code.find(at + 2, ")");
    if (end == code.size()) {
      throw code.refusal("leaves a parenthesis open");
    }
    code.replace(
        at + 1, "(SHA2(CONCAT(" + Quoting.string(prefix) + ", " + (ignoresCase ? "LOWER(" : ""));
    code.remove(endOfName, end);
    code.replace(end, (ignoresCase ? ")" : "") + "), 256)" + (endOfName < end ? ", 0)" : ")"));
  }

  private static Set<String> load(String resource) {
    try (InputStream text = Objects.requireNonNull(Calls.class.getResourceAsStream(resource))) {
      return new String(text.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#") && !line.isBlank())
          .flatMap(line -> Stream.of(line.split(" ")))
          .collect(Collectors.toUnmodifiableSet());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
