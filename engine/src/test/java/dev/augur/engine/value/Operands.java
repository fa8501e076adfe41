package dev.augur.engine.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.ddl.Ddl;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Literals and stored values of every type, in groups that tests name by a letter. */
public final class Operands {
  public static final String TABLE = "operands";

  /** Each line is a group's letter, then a column type or nothing for literals, then values. */
  private static final String SAMPLES =
      """
      i||0|1|2|3|-1|-2|5|12|NULL
      i|int|0|2|-3|7|NULL
      i|tinyint unsigned|1|4
      n||0|7|-15|250|1.5|2.5|-2.50|0.1|19.99|1234567.891|0.000123|1e0|2.5e0|-1.25e-3|1e15|NULL
      n||9223372036854775807|18446744073709551615|'12'|'1.5'|'3 apples'
      n|int|3|-2147483648|2147483647
      n|int unsigned|0|10
      n|bigint|-9223372036854775807|9007199254740993
      n|bigint unsigned|5|18446744073709551614
      n|decimal(10,2)|0|12.35|-7.5|99999999.99
      n|decimal(20,6)|3.141592|-0.5
      n|double|0.1|-2.5|123456789.125|1e-7|1e22
      n|float|1.1|16777216
      n|float(7,2)|12.35
      n|int(5) zerofill|42
      n|year|2024
      s||''|' '|'a'|'A'|'b'|'abc'|'a,b,c'|'Hello World'|'  pad  '|'12'|'école'|'Straße'|'日本語'|NULL|15|2.50
      s|varchar(30)|'abc '|'ABC'|'www.example.com'|'.'|'it''s'|'😀x'|NULL
      s|char(6)|'ab  '
      s|text|'banana'|'an'
      s|varchar(30) collate utf8mb4_bin|'abc'|'Abc'
      s|enum('small','large','b')|'large'|'b'
      s|set('a','b','c')|'a,c'
      b||x'41'|0x41|0x0100
      b|varbinary(10)|'abc'|'a'|x'00ff'
      b|binary(4)|'ab'
      b|bit(8)|65
      b|varchar(30) charset latin1|'école'|'abc'
      d||'2024-02-29'|'2023-12-31 23:59:59'|'2021-01-03 04:05:06.789'|'1999-1-2'|'20200131101112'|NULL
      x||'nonsense'|'2023-02-29'|'0000-00-00'|'2024-00-00'
      d|date|'2024-01-31'|'2024-02-29'|'2016-01-01'|'1969-07-20'|NULL
      d|datetime|'2024-02-29 00:00:00'|'2018-12-30 13:14:15'|'9999-12-31 23:59:59'
      d|datetime(6)|'2024-03-31 12:00:00.654321'
      d|datetime(3)|'2000-02-28 23:59:59.999'
      d|timestamp null|'2020-06-15 08:30:00'
      t||'10:20:30'|'-01:00:00'|'100:00:00.5'|'1 02:03:04'|123456|NULL
      t|time|'10:20:30'|'-12:34:56'|'838:59:59'|'00:00:00'
      t|time(3)|'23:59:59.750'
      j||'{"a": 1, "bb": [1, 2.5, "x"], "c": {"d": null}}'|'[1,2,[3,4]]'|'"x"'|'1'|'{"a":1}'|'[1]'|'true'|'{bad'|NULL
      j|json|'{"bb": true, "a": "é\\\\n", "c": {"d": 1e2}}'|'[]'|'{}'|'["x", 1, {"a": 1}]'|'null'
      p||'$'|'$.a'|'$.bb'|'$.bb[1]'|'$.c.d'|'$[0]'|'$[2]'|'$[7]'|'$."new key"'|'$.x.y'|'$[*]'|'$.*'|NULL
      v||1|2.50|'x'|'a"b'|NULL
      v|json|'[1, 2]'
      """;

  private final Map<Character, List<Operand>> groups = new TreeMap<>();

  /** SQL, with the type and value that the model gives it. */
  public record Operand(String sql, SqlType type, Value value) {}

  /** Creates the table of stored values. Each column has its type and value for a name. */
  public Operands(ServerProbe probe) throws SQLException {
    Map<String, Character> groupByColumn = new LinkedHashMap<>();
    StringJoiner columns = new StringJoiner(",");
    StringJoiner values = new StringJoiner(",");
    for (String line : SAMPLES.lines().toList()) {
      List<String> fields = List.of(line.split("\\|", -1));
      for (String value : fields.subList(2, fields.size())) {
        if (fields.get(1).isEmpty()) {
          add(line.charAt(0), literal(value, probe.dialect()));
        } else {
          String label =
              groupByColumn.size()
                  + " "
                  + fields.get(1).replace("collate utf8mb4", "")
                  + "="
                  + value.replaceAll("[^ -~]", "?");
          String name = label.substring(0, Math.min(label.length(), 50)).strip();
          groupByColumn.put(name, line.charAt(0));
          columns.add(Quoting.name(name) + " " + fields.get(1));
          values.add(value);
        }
      }
    }
    String create = "CREATE TABLE " + TABLE + " (" + columns + ") CHARSET utf8mb4";
    probe.execute(create);
    probe.execute("INSERT INTO " + TABLE + " VALUES (" + values + ")");
    Table table =
        Ddl.apply(probe.emptyCatalog(), probe.database(), create)
            .catalog()
            .table(probe.database(), TABLE);
    String select =
        table.columns().stream()
            .map(column -> ServerProbe.spelled(Quoting.name(column.name())))
            .collect(Collectors.joining(","));
    List<String> stored = probe.rows("SELECT " + select + " FROM " + TABLE).get(0);
    List<String> inserted =
        SAMPLES
            .lines()
            .filter(line -> line.charAt(2) != '|')
            .flatMap(line -> Arrays.stream(line.split("\\|", -1)).skip(2))
            .toList();
    for (Column column : table.columns()) {
      Operand given = literal(inserted.get(column.position()), probe.dialect());
      Value value = column.type().assign(given.value(), given.type(), probe.dialect());
      assertThat(ServerProbe.spelled(column.type(), value))
          .as(column.name())
          .isEqualTo(stored.get(column.position()));
      add(
          groupByColumn.get(column.name()),
          new Operand(Quoting.name(column.name()), column.type(), value));
    }
  }

  private void add(char group, Operand operand) {
    groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(operand);
  }

  public static Operand literal(String sql, Dialect dialect) {
    Token token = Lexer.code(sql, true).get(0);
    if (token.kind() == Token.Kind.HEX) {
      return new Operand(
          sql,
          SqlType.ofHexLiteral(sql, dialect),
          new Value.Bytes(HexFormat.of().parseHex(sql.substring(2).replace("'", ""))));
    }
    Value value =
        token.kind() == Token.Kind.STRING
            ? Value.of(token.unquoted(true))
            : token.is("NULL") ? Value.NULL : Value.number(sql);
    return new Operand(sql, SqlType.of(value, dialect), value);
  }

  /** One operand of any of the groups. */
  public Operand pick(String letters, Random random) {
    List<Operand> group = groups.get(letters.charAt(random.nextInt(letters.length())));
    return group.get(random.nextInt(group.size()));
  }
}
