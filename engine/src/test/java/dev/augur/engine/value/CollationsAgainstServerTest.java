package dev.augur.engine.value;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.Collator;
import com.ibm.icu.util.ULocale;
import dev.augur.trace.text.Quoting;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CollationsAgainstServerTest {
  private static final List<String> NAMES =
      List.of(
          "utf8mb4_bin",
          "utf8mb4_nopad_bin",
          "utf8mb4_0900_bin",
          "utf8mb4_general_ci",
          "utf8mb4_general_nopad_ci",
          "utf8mb3_general_ci",
          "utf8mb4_unicode_ci",
          "utf8mb4_unicode_520_ci",
          "utf8mb4_0900_ai_ci",
          "utf8mb4_0900_as_ci",
          "utf8mb4_0900_as_cs",
          "utf8mb4_uca1400_ai_ci",
          "utf8mb4_uca1400_as_cs",
          "utf8mb4_uca1400_nopad_ai_ci",
          "utf8mb4_sv_0900_ai_ci",
          "utf8mb4_uca1400_swedish_ai_ci",
          "latin1_swedish_ci",
          "latin1_bin",
          "ascii_general_ci");

  /** ASCII, the letters of Latin-1, Latin Extended-A, Greek and Russian, and some others. */
  private static final int[] CHARACTERS =
      Stream.of(
              IntStream.range(0, 0x80),
              IntStream.range(0xc0, 0x180).filter(Character::isLetter),
              IntStream.range(0x3ac, 0x3cf),
              IntStream.range(0x400, 0x460),
              "‘’“”șțạễ中文あアが한😀😁".codePoints())
          .flatMapToInt(range -> range)
          .toArray();

  @Test
  void stringsSortAndMatchAsOnTheServer() throws SQLException {
    try (ServerProbe probe = new ServerProbe()) {
      for (String name : NAMES) {
        Collation collation = Collation.named(name);
        boolean onlyMariaDb = name.contains("nopad") || name.contains("uca1400");
        if (probe.dialect().isMariaDb() ? !name.contains("0900") : !onlyMariaDb) {
          compareNeighbours(probe, collation);
        }
      }
      probe.assertAgreement();
    }
  }

  /**
   * If each string compares with the next in our order as we say, the whole order is the server's.
   */
  private static void compareNeighbours(ServerProbe probe, Collation collation) {
    List<String> strings =
        new ArrayList<>(
            List.of(
                "", "a ", "a  b", "a\t", "ab", "A B", "ss", "ae", "oe", "e\u0301", "éa", "Eb", "ßa",
                "st"));
    Arrays.stream(CHARACTERS).forEach(point -> strings.add(Character.toString(point)));
    Random random = new Random(ServerProbe.SEED);
    for (int count = 0; count < 50 * ServerProbe.ROUNDS; count++) {
      strings.add(
          random
              .ints(1 + random.nextInt(4), 0, 12)
              .mapToObj(index -> "aAb _-1éÉßsö".substring(index, index + 1))
              .collect(Collectors.joining()));
    }
    strings.removeIf(
        text ->
            !collation.characterSet().restrict(text).equals(text) || !isModelled(collation, text));
    if (collation.name().matches(".*(_as_|_sv_|1400_swedish).*")) {
      // These follow ICU alone, which places rarer characters otherwise than the servers do.
      strings.removeIf(text -> !text.matches("[ -~åäöéÅÄÖÉàçñ]*"));
    }
    strings.sort(collation::compare);
    List<ServerProbe.Case> cases = new ArrayList<>();
    for (int index = 1; index < strings.size(); index++) {
      String left = strings.get(index - 1);
      String right = strings.get(index);
      int order = Integer.signum(collation.compare(left, right));
      assertThat(collation.key(left).equals(collation.key(right)))
          .as(left + right)
          .isEqualTo(order == 0);
      String sql =
          "STRCMP(CONVERT("
              + Quoting.string(left)
              + " USING "
              + collation.characterSet().name()
              + ") COLLATE "
              + collation
              + ", "
              + Quoting.string(right)
              + ")";
      cases.add(
          new ServerProbe.Case(
              collation.name(), sql, () -> ServerProbe.spelled(SqlType.BIGINT, Value.of(order))));
    }
    assertThat(strings.size()).isGreaterThan(100);
    probe.compare(cases, "DUAL");
  }

  private static boolean isModelled(Collation collation, String text) {
    try {
      collation.key(text);
      return true;
    } catch (NotModelled unknown) {
      return false;
    }
  }

  @Test
  void theQuickPathForAsciiAgreesWithIcu() {
    Collator icu = Collator.getInstance(ULocale.ROOT);
    icu.setStrength(Collator.PRIMARY);
    Collation collation = Collation.named("utf8mb4_0900_ai_ci");
    for (char left = 0; left < 0x80; left++) {
      for (char right = 0; right < 0x80; right++) {
        for (String other : List.of("a" + right + "m", "a" + right, "A" + right + "é")) {
          String one = "a" + left + "m";
          assertThat(Integer.signum(collation.compare(one, other)))
              .isEqualTo(icu.compare(one, other));
        }
      }
    }
  }
}
