package dev.augur.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.ddl.Ddl;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Operands;
import dev.augur.engine.value.Operands.Operand;
import dev.augur.engine.value.ServerProbe;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Random calls of every function, operator and cast give what the real server gives. */
class FunctionsAgainstServerTest {
  private static final int CASES_PER_CALL = 12 * ServerProbe.ROUNDS;

  /** Each is some names, then for each argument its operand groups or, after =, its literals. */
  private static final String FUNCTIONS =
      """
      ABS SIGN FLOOR CEIL ROUND SQRT BIT_COUNT HEX BIN;n
      ROUND TRUNCATE FORMAT;n;=0|1|2|4|-1|-2|NULL
      POW MOD;i;i
      LOG2 LOG10;=1|8|1000|0|-1
      IFNULL COALESCE NULLIF GREATEST LEAST;n;n
      IFNULL COALESCE NULLIF GREATEST LEAST;s;s
      IFNULL COALESCE GREATEST;d;d
      IFNULL;t;t
      COALESCE;=NULL;nsd;nsd
      IF;ns;ni;ni
      ISNULL;nsd
      FIELD;s;s;s;s
      FIELD ELT INTERVAL;i;i;i;i
      CONCAT CONCAT_WS;snd;snt;sb
      LOWER UPPER LENGTH CHAR_LENGTH BIT_LENGTH ASCII ORD REVERSE TRIM LTRIM RTRIM QUOTE CRC32 HEX TO_BASE64;ssb
      LEFT RIGHT SUBSTRING REPEAT;ssb;i
      SUBSTRING;ssb;i;i
      SUBSTRING_INDEX;s;='.'|','|'an'|' '|'';i
      REPLACE;s;='a'|'an'|''|'l';s
      INSERT;s;i;i;s
      LPAD RPAD;s;i;s
      SPACE CHAR INET_NTOA;i
      LOCATE FIND_IN_SET STRCMP;s;s
      LOCATE;='a'|'N'|'';s;i
      INSTR;s;='a'|'B'|'o'|''
      FIND_IN_SET;='a'|'B'|'c'|'';s
      SHA2;s;=0|224|256|512|1
      UNHEX;='4142'|'F'|'zz'|''
      FROM_BASE64;='YWJj'|'YQ=='|'YQ'|'!!!!'
      CONV;='ff'|'-17'|'101'|255;=2|10|16|36;=2|-10|16
      INET_ATON;='10.0.5.9'|'255.255.255.255'|'1.2.3.256'
      REGEXP_SUBSTR REGEXP_INSTR;s;='[a-c]+'|'o.'|'[[:digit:]]+'
      REGEXP_REPLACE;s;='[a-c]+'|'o.';='-'|''
      DATE YEAR QUARTER MONTH DAY DAYOFWEEK WEEKDAY DAYOFYEAR TO_DAYS TO_SECONDS WEEK WEEKOFYEAR YEARWEEK;dddx
      LAST_DAY DAYNAME MONTHNAME UNIX_TIMESTAMP TIMESTAMP;dddx
      HOUR MINUTE SECOND MICROSECOND TIME TIME_TO_SEC;ttd
      WEEK YEARWEEK;d;=0|1|2|3|4|5|6|7
      DATEDIFF TIMEDIFF;d;d
      TIMEDIFF ADDTIME SUBTIME;t;t
      ADDTIME SUBTIME TIMESTAMP;d;t
      ADDDATE SUBDATE;d;i
      DATE_FORMAT;d;='%Y-%m-%d %H:%i:%s.%f'|'%a %b %c %D %e %h %I %j %k %l %M %p'|'%r %T %U %u %V %v %W %w %X %x %y %% %q'
      TIME_FORMAT;t;='%H %k %h %i %s %f %p'|'%T'
      STR_TO_DATE;='2024-02-29'|'2023-02-29'|'24-1-2'|'x';='%Y-%m-%d'
      STR_TO_DATE;='May 1, 2013 09:30:17 PM'|'Dec 31, 1999 12:00:00 AM';='%b %d, %Y %r'
      FROM_UNIXTIME;=0|1700000000|1700000000.25|-1|2147483647|NULL
      FROM_UNIXTIME;=1700000000|86399;='%Y %D %M %h:%i:%s'
      SEC_TO_TIME;=0|3661|-59.5|99999999|NULL
      MAKETIME;i;i;i
      MAKEDATE;=2024|99|0;=1|60|366|0
      PERIOD_DIFF;=202402|9912|1;=202311|103
      FROM_DAYS;=730669|366
      CONVERT_TZ;d;='+00:00'|'-05:30';='+10:00'|'+00:00'
      JSON_VALID JSON_TYPE JSON_LENGTH JSON_KEYS JSON_UNQUOTE;j
      JSON_EXTRACT JSON_LENGTH JSON_REMOVE;j;p
      JSON_VALUE;j;='$.a'|'$.c.d'|'$[0]'|'$.bb'
      JSON_CONTAINS JSON_OVERLAPS JSON_MERGE_PATCH;j;j
      JSON_CONTAINS_PATH;j;='one'|'all';='$.a'|'$[0]';='$.c.d'|'$.*'
      JSON_SET JSON_INSERT JSON_REPLACE JSON_ARRAY_APPEND;j;p;v
      JSON_ARRAY;v;v
      JSON_OBJECT;='bb';v;='a';v
      JSON_QUOTE;='a"b'|'é'|'a\\nb'
      """;

  /** MySQL 9.6 has these only with a component that is not installed by default. */
  private static final String OLD_HASHES = "MD5 SHA1;ssb\n";

  private static final String MYSQL_FUNCTIONS =
      """
      UUID_TO_BIN;='6ccd780c-baba-1026-9564-5b8c656024db'|'x';=0|1
      BIN_TO_UUID;=x'6CCD780CBABA102695645B8C656024DB'|x'00';=0|1
      REGEXP_LIKE;s;='^a'|'B';='i'|'c'
      """;

  private final Random random = new Random(ServerProbe.SEED);
  private final List<ServerProbe.Case> cases = new ArrayList<>();
  private ServerProbe probe;
  private Operands operands;
  private Dialect dialect;

  @BeforeEach
  void connect() throws SQLException {
    probe = new ServerProbe();
    operands = new Operands(probe);
    dialect = probe.dialect();
  }

  @AfterEach
  void disconnect() throws SQLException {
    probe.close();
  }

  @Test
  void functions() {
    for (String line :
        (FUNCTIONS
                + (dialect.isRecentMySql() ? "" : OLD_HASHES)
                + (dialect.isMariaDb() ? "JSON_EXISTS;j;p" : MYSQL_FUNCTIONS))
            .lines()
            .toList()) {
      List<String> fields = List.of(line.split(";", -1));
      List<String> arguments = fields.subList(1, fields.size());
      for (String name : fields.get(0).split(" ", -1)) {
        add(
            name + "(" + String.join(", ", Collections.nCopies(arguments.size(), "?")) + ")",
            arguments,
            types -> Functions.resolve(name, types, dialect));
      }
    }
    assertAgreement();
  }

  @Test
  void operators() {
    for (String name : List.of("+", "-", "*", "/", "DIV", "%", "&", "|", "^", "<<", ">>", "XOR")) {
      for (String groups : List.of("n", "n", "n", "ni", "nsd")) {
        add(
            "? " + name + " ?",
            List.of(groups, "ni"),
            types -> Functions.resolve(name, types, dialect));
      }
    }
    for (String name : List.of("-", "~")) {
      add(name + " ?", List.of("n"), types -> Functions.resolve(name, types, dialect));
    }
    for (String outer : List.of("*", "+", "/")) {
      add(
          "? / ? " + outer + " ?",
          List.of("n", "i", "in"),
          types -> {
            ScalarFunction quotient = Functions.resolve("/", types.subList(0, 2), dialect);
            ScalarFunction rest =
                Functions.resolve(outer, List.of(quotient.type(), types.get(2)), dialect);
            return new Scalar(
                rest.type(), values -> rest.apply(quotient.apply(values[0], values[1]), values[2]));
          });
    }
    add(
        "? REGEXP ?",
        List.of("s", "='^a'|'B$'|'[[:space:]]'|'(an)+'"),
        types -> Functions.resolve("REGEXP", types, dialect));
    assertAgreement();
  }

  @Test
  void comparisons() {
    for (String pair :
        List.of(
            "n n", "n n", "i n", "s s", "s s", "s n", "s i", "d d", "d d", "t t", "b b", "b s",
            "b i", "j j", "j v")) {
      for (int repeat = 0; repeat < 3; repeat++) {
        add("? = ?", List.of(pair.split(" ", -1)), types -> comparison(types, order -> order == 0));
        add("? < ?", List.of(pair.split(" ", -1)), types -> comparison(types, order -> order < 0));
      }
    }
    for (int repeat = 0; repeat < 10; repeat++) {
      add(
          "? LIKE ?",
          List.of(
              "sssbdi", "='%'|'a%'|'%A'|'_b_'|'%an%na'|'%e%'|'a\\\\%'|'ab'|'_x'|'2024%'|'abc'|''"),
          types -> {
            Like like = Like.of(types.get(0), types.get(1), dialect);
            return new Signature("LIKE", types, dialect)
                .returning(
                    SqlType.BOOLEAN,
                    given -> Value.of(like.matches(given.value(0), given.value(1), '\\')));
          });
    }
    assertAgreement();
  }

  private ScalarFunction comparison(List<SqlType> types, IntPredicate holds) {
    Comparer comparer = Comparisons.between(types.get(0), types.get(1), dialect);
    return new Signature("comparison", types, dialect)
        .returning(
            SqlType.BOOLEAN,
            given -> {
              int order = comparer.compare(given.value(0), given.value(1));
              assertThat(comparer.leftKey(given.value(0)).equals(comparer.rightKey(given.value(1))))
                  .isEqualTo(order == 0);
              return Value.of(holds.test(order));
            });
  }

  @Test
  void chosenFloats() throws SQLException {
    for (String other : List.of("tinyint", "int", "bigint", "decimal(5,2)", "float", "double")) {
      String create = "CREATE TEMPORARY TABLE pair (a float, b " + other + ")";
      probe.execute(create);
      probe.execute("INSERT INTO pair VALUES (1.1, 0)");
      List<SqlType> types =
          Ddl.apply(probe.emptyCatalog(), probe.database(), create)
              .catalog()
              .table(probe.database(), "pair")
              .columns()
              .stream()
              .map(Column::type)
              .toList();
      ScalarFunction coalesce = Functions.resolve("COALESCE", types, dialect);
      assertThat(coalesce.type().text(coalesce.apply(new Value.Real(1.1f), Value.NULL)))
          .as(other)
          .isEqualTo(probe.rows("SELECT COALESCE(a, b) FROM pair").get(0).get(0));
      probe.execute("DROP TABLE pair");
    }
  }

  @Test
  void aggregates() throws SQLException {
    probe.execute(
        "CREATE TABLE items (place int PRIMARY KEY, i int, u bigint unsigned, d decimal(8,2), r double, s varchar(9), e enum('z','a'), t datetime(1))");
    probe.execute(
        "INSERT INTO items VALUES (1, 2, 18446744073709551615, 1.10, 0.1, 'b', 'z', '2024-01-01 01:02:03.5'), (2, NULL, 1, 2.25, 0.2, 'C', 'a', NULL),"
            + " (3, 2, 1, -7, 1e3, 'c', 'z', '2023-05-06'), (4, 7, NULL, 1.1, NULL, '5', NULL, '2024-01-01')");
    Table table =
        Ddl.apply(
                probe.emptyCatalog(),
                probe.database(),
                probe.rows("SHOW CREATE TABLE items").get(0).get(1))
            .catalog()
            .table(probe.database(), "items");
    for (Column column : table.columns()) {
      List<Value> values =
          probe.rows("SELECT CONCAT(" + column + ") FROM items ORDER BY place").stream()
              .map(
                  row ->
                      column
                          .type()
                          .fromCell(row.get(0) == null ? Cell.NULL : new Cell.Text(row.get(0))))
              .toList();
      for (String call :
          List.of(
              "COUNT(",
              "COUNT(DISTINCT ",
              "SUM(",
              "AVG(",
              "MIN(",
              "MAX(",
              "GROUP_CONCAT(",
              "BIT_OR(",
              "JSON_ARRAYAGG(",
              "VAR_POP(",
              "STDDEV_SAMP(")) {
        for (int rows : List.of(0, 4)) {
          String sql = "(SELECT " + call + column + ") FROM items WHERE place <= " + rows + ")";
          cases.add(
              new ServerProbe.Case(
                  call,
                  sql,
                  () -> {
                    Aggregate aggregate =
                        Aggregates.resolve(
                            call.substring(0, call.indexOf('(')),
                            call.contains("DISTINCT"),
                            List.of(column.type()),
                            dialect);
                    Aggregate.Accumulator accumulator = aggregate.start();
                    values.subList(0, rows).forEach(accumulator::add);
                    return ServerProbe.spelled(aggregate.type(), accumulator.result());
                  }));
        }
      }
    }
    assertAgreement();
  }

  @Test
  void casts() {
    Map<String, String> groupsByType =
        new TreeMap<>(
            Map.of(
                "SIGNED",
                "nnsdtb",
                "UNSIGNED",
                "nnsdtb",
                "DECIMAL(8, 2)",
                "nnsdt",
                "DOUBLE",
                "nsdt",
                "CHAR",
                "nsdt",
                "CHAR(3)",
                "ns",
                "BINARY(5)",
                "nsb",
                "DATE",
                "d",
                "DATETIME(2)",
                "d",
                "TIME",
                "td"));
    groupsByType.forEach(
        (type, groups) -> {
          for (int repeat = 0; repeat < 3; repeat++) {
            add(
                "CAST(? AS " + type + ")",
                List.of(groups),
                types -> Casts.to(type, types.get(0), dialect));
          }
        });
    add(
        "CONVERT(? USING latin1)",
        List.of("s"),
        types -> Casts.using("latin1", types.get(0), dialect));
    assertAgreement();
  }

  @Test
  void intervals() {
    for (String unit :
        List.of(
            "MICROSECOND", "SECOND", "MINUTE", "HOUR", "DAY", "WEEK", "MONTH", "QUARTER", "YEAR")) {
      add(
          "? + INTERVAL ? " + unit,
          List.of("dddt", "=1|-13|400|1.5|'7'|NULL"),
          types -> Functions.interval(false, types.get(0), types.get(1), unit, dialect));
      add(
          "TIMESTAMPDIFF(" + unit + ", ?, ?)",
          List.of("d", "d"),
          types -> Functions.withUnit("TIMESTAMPDIFF", unit, types, dialect));
      add(
          "TIMESTAMPADD(" + unit + ", ?, ?)",
          List.of("i", "d"),
          types -> Functions.withUnit("TIMESTAMPADD", unit, types, dialect));
      add(
          "EXTRACT(" + unit + " FROM ?)",
          List.of("d"),
          types -> Functions.withUnit("EXTRACT", unit, types, dialect));
    }
    for (String unit :
        List.of("YEAR_MONTH", "DAY_HOUR", "DAY_SECOND", "HOUR_MINUTE", "SECOND_MICROSECOND")) {
      add(
          "? - INTERVAL ? " + unit,
          List.of("d", "='1-2'|'-1 10'|'1 2:3:4'|'5'|'1.5'"),
          types -> Functions.interval(true, types.get(0), types.get(1), unit, dialect));
      add(
          "EXTRACT(" + unit + " FROM ?)",
          List.of("d"),
          types -> Functions.withUnit("EXTRACT", unit, types, dialect));
    }
    assertAgreement();
  }

  private void add(
      String template, List<String> arguments, Function<List<SqlType>, ScalarFunction> resolver) {
    for (int count = 0; count < CASES_PER_CALL; count++) {
      List<Operand> picked = arguments.stream().map(this::pick).toList();
      String sql =
          template
              .replace("%", "%%")
              .replace("?", "%s")
              .formatted(picked.stream().map(Operand::sql).toArray());
      if (!dialect.isMariaDb() && sql.matches("(IF|IFNULL|COALESCE|GREATEST|LEAST)\\(.*float.*")) {
        // Inside a string, MySQL spells these otherwise than it sends them. See chosenFloats.
        continue;
      }
      cases.add(
          new ServerProbe.Case(
              template + arguments,
              sql,
              () -> {
                ScalarFunction function =
                    resolver.apply(picked.stream().map(Operand::type).toList());
                return ServerProbe.spelled(
                    function.type(),
                    function.apply(picked.stream().map(Operand::value).toArray(Value[]::new)));
              }));
    }
  }

  private Operand pick(String choice) {
    if (!choice.startsWith("=")) {
      return operands.pick(choice, random);
    }
    String[] literals = choice.substring(1).split("\\|", -1);
    return Operands.literal(literals[random.nextInt(literals.length)], dialect);
  }

  private void assertAgreement() {
    probe.compare(cases, Operands.TABLE);
    probe.assertAgreement();
  }
}
