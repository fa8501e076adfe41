package dev.augur.engine.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.ddl.Ddl;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.value.Operands.Operand;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A column holds what the real server stores in it, or the write fails with the same error. */
class AssignmentAgainstServerTest {
  private static final String NUMBERS =
      "0|-1|127|128|256|1.5|2.5e0|-0.4|99.995|4294967296|18446744073709551615|1e30|'7'|' 7 '|'1.5'|'1e2'|'7up'|'x'|''|x'10'|0x10";
  private static final String DATES =
      "'2024-02-29'|'2023-02-29'|'2024-12-31 23:59:59.9996'|'2024-01-02T03:04:05'|'24/1/2 3:4'|'20240102030405'|20240102|240102030405.5|0"
          + "|'0000-00-00'|'2024-00-10'|'1960-01-01'|'2040-01-01'|'2024-01-02 25:00:00'|'x'|''|'2024-01-02T03:04:05Z'|'2024-01-02 03:04:05.1234567'";
  private static final String STRINGS =
      "''|'abc'|'abcd'|'abcde'|'ab    '|'éàü'|'😀'|'日本'|12|1234.5|1e3|x'4142'";
  private static final Map<String, String> VALUES_BY_TYPES =
      Map.of(
          "tinyint;tinyint unsigned;int;bigint;bigint unsigned;decimal(4,2);decimal(5) unsigned;float;double;double(4,2);bit(8)",
          NUMBERS,
          "date;datetime;datetime(3);timestamp null",
          DATES,
          "time;time(2)",
          "'10:20:30.555'|'-838:59:59'|'839:00:00'|'10:20'|'1 10'|'102030'|59|61|'10:61:00'|'2024-01-02 03:04:05'|'x'",
          "year",
          "0|'0'|'0000'|69|70|'99'|1900|2155|2156|'2024'",
          "char(4);varchar(4);varchar(4) charset latin1;varchar(4) charset utf8mb3;binary(4);varbinary(4);tinytext",
          STRINGS,
          "tinytext;tinyblob",
          "'" + "é".repeat(128) + "'",
          "enum('a','B','3');set('a','B','3')",
          "'a'|'b'|'A '|'b,a'|'a,x'|'x'|''|0|2|3|'3'|'2'|9",
          "json",
          "'{\"b\":1,\"aa\":[1.0,1e2,\"\\\\u00e9\\\\u001f\"],\"a\":null}'|' 12 '|'18446744073709551616'");

  @ParameterizedTest
  @ValueSource(strings = {"STRICT_ALL_TABLES,NO_ZERO_DATE,NO_ZERO_IN_DATE", ""})
  void storesWhatTheServerStores(String mode) throws SQLException {
    try (ServerProbe probe = new ServerProbe()) {
      Dialect dialect = probe.dialect().withSqlMode(mode);
      Catalog catalog = probe.emptyCatalog();
      probe.execute("SET sql_mode = '" + mode + "'");
      for (Map.Entry<String, String> entry : new TreeMap<>(VALUES_BY_TYPES).entrySet()) {
        for (String typeSql : entry.getKey().split(";", -1)) {
          String create = "CREATE TEMPORARY TABLE target (c " + typeSql + ") CHARSET utf8mb4";
          SqlType type =
              Ddl.apply(catalog, probe.database(), create)
                  .catalog()
                  .table(probe.database(), "target")
                  .columns()
                  .get(0)
                  .type();
          probe.execute(create);
          probe.execute("INSERT INTO target VALUES (NULL)");
          for (String literal : entry.getValue().split("\\|", -1)) {
            Operand given = Operands.literal(literal, dialect);
            probe.judge(
                new ServerProbe.Case(
                    typeSql, typeSql + " given " + literal, () -> stored(type, given, dialect)),
                stored(probe, literal));
          }
          probe.execute("DROP TABLE target");
        }
      }
      probe.assertAgreement();
    }
  }

  private static String stored(SqlType type, Operand given, Dialect dialect) {
    Value value = type.assign(given.value(), given.type(), dialect);
    assertThat(type.toCell(type.fromCell(type.toCell(value)))).isEqualTo(type.toCell(value));
    return ServerProbe.spelled(type, value);
  }

  private static String stored(ServerProbe probe, String literal) {
    try {
      probe.execute("UPDATE target SET c = " + literal);
      return probe.rows("SELECT " + ServerProbe.spelled("c") + " FROM target").get(0).get(0);
    } catch (SQLException failure) {
      return "error " + failure.getErrorCode();
    }
  }
}
