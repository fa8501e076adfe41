package dev.augur.engine.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.engine.value.Coercibility;
import dev.augur.engine.value.Collation;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Operands;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Time;
import dev.augur.engine.value.Value;
import dev.augur.trace.Server;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the comparison with the server cannot show: limits, refusals and what indexes may use. */
class FunctionsTest {
  private static final Dialect DIALECT = Dialect.MARIADB;
  private static final SqlType TEXT = SqlType.text(DIALECT.connectionCollation());

  private static Value call(Dialect dialect, String name, String... literals) {
    List<Operands.Operand> operands =
        Stream.of(literals).map(sql -> Operands.literal(sql, dialect)).toList();
    return Functions.resolve(name, operands.stream().map(Operands.Operand::type).toList(), dialect)
        .apply(operands.stream().map(Operands.Operand::value).toArray(Value[]::new));
  }

  @Test
  void whatIsNotKnownIsNamed() {
    assertThatThrownBy(() -> call(DIALECT, "soundex", "'a'"))
        .isInstanceOf(NotModelled.class)
        .hasMessage("the function SOUNDEX");
    assertThatThrownBy(() -> call(DIALECT, "LEFT", "'a'")).isInstanceOf(NotModelled.class);
  }

  @Test
  void aWarningIsAnErrorOnlyInAStrictWrite() {
    assertThat(call(DIALECT, "/", "1", "0")).isEqualTo(Value.NULL);
    assertThat(call(DIALECT.lenient().writing(), "/", "1", "0")).isEqualTo(Value.NULL);
    assertThat(call(DIALECT.withSqlMode("").writing(), "+", "'1x'", "1"))
        .isEqualTo(new Value.Real(2));
    assertThatThrownBy(() -> call(DIALECT.writing(), "/", "1", "0"))
        .isInstanceOfSatisfying(SqlError.class, error -> assertThat(error.code()).isEqualTo(1365));
  }

  @Test
  void workWithoutBoundIsRefused() {
    assertThatThrownBy(() -> call(DIALECT, "REPEAT", "'ab'", "9999999999"))
        .isInstanceOf(NotModelled.class);
    assertThatThrownBy(() -> call(DIALECT, "REGEXP", "'" + "a".repeat(60) + "'", "'(.*a){25}b'"))
        .isInstanceOf(NotModelled.class);
    assertThatThrownBy(() -> call(DIALECT, "JSON_LENGTH", "'" + "[".repeat(5000) + "'"))
        .isInstanceOf(NotModelled.class);
    assertThat(call(DIALECT, "SIGN", "'1e999999999999'")).isEqualTo(Value.of(1));
  }

  @Test
  void namedZonesFollowDaylightSaving() {
    assertThat(
            call(DIALECT, "CONVERT_TZ", "'2024-07-01 12:00:00'", "'UTC'", "'Europe/Berlin'").text())
        .isEqualTo("2024-07-01 14:00:00");
    assertThat(
            call(DIALECT, "CONVERT_TZ", "'2024-01-01 12:00:00'", "'Europe/Berlin'", "'+00:00'")
                .text())
        .isEqualTo("2024-01-01 11:00:00");
  }

  @Test
  void theZoneOfTheServersMachineIsWhatItsClockShows() {
    long twoHoursAndASkew = (2 * 3600 - 40) * Time.SECOND;
    Dialect eastern =
        Dialect.of(
            new Server(
                "10.11.0-MariaDB", Map.of("system_time_zone", "EET"), Map.of(), twoHoursAndASkew));
    assertThat(call(eastern, "FROM_UNIXTIME", "60").text()).isEqualTo("1970-01-01 02:01:00");
  }

  @Test
  void unixTimeFollowsTheSessionsZone() {
    assertThat(
            call(DIALECT.withVariable(Dialect.TIME_ZONE, "-03:30"), "FROM_UNIXTIME", "86400")
                .text())
        .isEqualTo("1970-01-01 20:30:00");
  }

  @Test
  void anIndexServesOnlyComparisonsInItsOwnOrder() {
    SqlType name = SqlType.string(Kind.VARCHAR, 9, Collation.named("utf8mb4_unicode_ci"));
    assertThat(Comparisons.between(name, TEXT, DIALECT).ordersLikeLeft()).isTrue();
    assertThat(Comparisons.between(name, SqlType.BIGINT, DIALECT).equatesLikeLeft()).isFalse();
    assertThat(
            Comparisons.between(
                    name,
                    SqlType.BINARY.withCollation(Collation.BINARY, Coercibility.IMPLICIT),
                    DIALECT)
                .equatesLikeLeft())
        .isFalse();
    assertThat(
            SqlType.BIGINT.key(
                Comparisons.between(SqlType.BIGINT, TEXT, DIALECT).asLeft(Value.of("7.0"))))
        .isEqualTo(SqlType.BIGINT.key(Value.of(7)));
    Comparer size =
        Comparisons.between(
            SqlType.string(Kind.ENUM, 0, name.collation()).withLabels(List.of("small", "large")),
            TEXT,
            DIALECT);
    assertThat(size.ordersLikeLeft()).isFalse();
    assertThat(size.asLeft(Value.of("LARGE"))).isEqualTo(Value.of("large"));
  }
}
