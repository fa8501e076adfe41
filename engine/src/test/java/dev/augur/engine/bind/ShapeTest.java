package dev.augur.engine.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.Server;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShapeTest {
  private final Shop shop = new Shop();

  private Shape shape(String sql) {
    return shop.bind(sql).shape();
  }

  @Test
  void liftsLiteralsAndComments() {
    Bound bound =
        shop.bind("/* a */ SELECT id\n  FROM users WHERE name='it''s'AND age > -3 - 1; -- b");
    assertThat(bound.shape().text()).isEqualTo("SELECT id FROM users WHERE name=? AND age > ? - ?");
    assertThat(bound.literals()).containsExactly(Value.of("it's"), Value.of(-3), Value.of(1));
    assertThat(bound.comments()).containsExactly("/* a */", "-- b");
    assertThat(bound.sql()).isEqualTo("SELECT id FROM users WHERE name='it''s' AND age > -3 - 1");
  }

  @Test
  void aParameterIsALiteral() {
    Bound prepared =
        shop.bind("SELECT id FROM users WHERE id = ? AND name = 'x'", new Cell.Numeric("7"));
    assertThat(prepared.shape())
        .isSameAs(shape("SELECT id FROM users WHERE id = 1 AND name = 'y'"));
    assertThat(prepared.literals()).containsExactly(Value.of(7), Value.of("x"));
    assertThat(shop.command("SELECT id FROM users WHERE id = ?"))
        .isInstanceOf(Command.Unmodelled.class);
  }

  @Test
  void theKindOfALiteralIsPartOfTheShape() {
    List<Shape> shapes =
        Stream.of("1", "'1'", "1.0", "1.00", "1e0", "x'01'", "18446744073709551615")
            .map(literal -> shape("SELECT id FROM users WHERE name = " + literal))
            .toList();
    assertThat(shapes)
        .doesNotHaveDuplicates()
        .extracting(Shape::text)
        .containsOnly(shapes.get(0).text());
  }

  @Test
  void aLiteralThatIsNoValueStaysInTheShape() {
    String sql = "SELECT CAST(name AS CHAR(%d)), age 'years' FROM users WHERE id > %d ORDER BY %d";
    Shape shape = shape(sql.formatted(5, 1, 2));
    assertThat(shape.text())
        .isEqualTo("SELECT CAST(name AS CHAR(5)), age 'years' FROM users WHERE id > ? ORDER BY 2");
    assertThat(shape(sql.formatted(6, 1, 2))).isNotSameAs(shape);
    assertThat(shape(sql.formatted(5, 1, 1))).isNotSameAs(shape);
    assertThat(shape(sql.formatted(5, 9, 2))).isSameAs(shape);
  }

  @Test
  void listsOfAnyLengthAreAlikeOnceNormalized() {
    assertThat(
            shape("SELECT 1 FROM users WHERE id IN (1, 2, NULL) AND (id, age) IN ((1, 2), (3, 4))")
                .normalized())
        .isEqualTo("SELECT ? FROM users WHERE id IN (?) AND (id, age) IN ((?, ?))");
    assertThat(
            shape(
                    "INSERT users (id, age) VALUES (1, 2), (3, NULL) ON DUPLICATE KEY UPDATE age = VALUES(age), id = 1")
                .normalized())
        .isEqualTo(
            "INSERT users (id, age) VALUES (?, ?) ON DUPLICATE KEY UPDATE age = VALUES(age), id = ?");
  }

  @Test
  void onlyAChangeToItsOwnTablesMakesANewShape() {
    Shape before = shape("SELECT * FROM adults");
    shop.change("ALTER TABLE orders ADD note TEXT");
    assertThat(shape("SELECT * FROM adults")).isSameAs(before);
    shop.change("ALTER TABLE users ADD note TEXT");
    assertThat(shape("SELECT * FROM adults")).isNotSameAs(before);
    assertThat(shop.command("SELECT * FROM later")).isInstanceOf(Command.Unmodelled.class);
    shop.change("CREATE TABLE later (id INT)");
    assertThat(shop.command("SELECT * FROM later")).isInstanceOf(Command.Select.class);
  }

  @Test
  void sessionAndSchemaStatementsKeepTheirLiterals() {
    assertThat(shop.command("/* x */ COMMIT")).isEqualTo(Control.Commit.PLAIN);
    assertThat(shop.bind("SET  autocommit = 0 /* y */").sql()).isEqualTo("SET autocommit = 0");
    assertThat(shop.command("CREATE TABLE t (a CHAR(3))"))
        .isEqualTo(new Command.SchemaStatement("CREATE TABLE t (a CHAR(3))", "shop"));
    assertThat(shop.command("/* ping */")).isEqualTo(new Control.Ignored());
  }

  @Test
  void followsTheSqlMode() {
    String sql = "SELECT \"name\" || 'x' FROM users";
    Command ansi =
        new Shop(Dialect.MARIADB.withSqlMode("ANSI_QUOTES,PIPES_AS_CONCAT")).command(sql);
    assertThat(((Command.Select) ansi).outputs().get(0).type().isString()).isTrue();
    assertThat(ansi.accesses().get(0).columns()).extracting(Column::name).containsExactly("name");
    assertThat(((Command.Select) shop.command(sql)).outputs().get(0).expression())
        .isInstanceOf(Expression.Or.class);
  }

  @Test
  void followsLowerCaseTableNames() {
    String sql = "SELECT u.ID FROM SHOP.Users U";
    Server folding = new Server("8.4.0", Map.of("lower_case_table_names", "1"), Map.of(), 0);
    assertThat(new Shop(Dialect.of(folding)).command(sql)).isInstanceOf(Command.Select.class);
    assertThat(shop.command(sql)).isInstanceOf(Command.Unmodelled.class);
  }
}
