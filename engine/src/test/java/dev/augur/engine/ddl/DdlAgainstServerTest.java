package dev.augur.engine.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Table;
import dev.augur.engine.value.ServerProbe;
import dev.augur.engine.value.SqlError;
import dev.augur.trace.Database;
import dev.augur.trace.text.Quoting;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * After each statement, the model's tables are the server's: their {@code createSql()}, run in a
 * second database, gives the same {@code information_schema}. So do the tables that the model reads
 * from SHOW CREATE TABLE.
 */
class DdlAgainstServerTest {
  private static final List<String> FACTS =
      List.of(
          "SELECT table_name, engine, table_collation FROM information_schema.tables WHERE table_schema = DATABASE() ORDER BY 1",
          """
          SELECT table_name, column_name, column_default, is_nullable, column_type, collation_name, extra, generation_expression
          FROM information_schema.columns WHERE table_schema = DATABASE() ORDER BY 1, ordinal_position""",
          """
          SELECT table_name, index_name, non_unique, column_name, collation, sub_part, index_type
          FROM information_schema.statistics WHERE table_schema = DATABASE() ORDER BY 1, 2, seq_in_index""",
          """
          SELECT table_name, constraint_name, column_name, referenced_table_name, referenced_column_name
          FROM information_schema.key_column_usage WHERE table_schema = DATABASE() ORDER BY 1, 2, ordinal_position, 4""",
          """
          SELECT constraint_name, REPLACE(update_rule, 'NO ACTION', 'RESTRICT'), REPLACE(delete_rule, 'NO ACTION', 'RESTRICT')
          FROM information_schema.referential_constraints WHERE constraint_schema = DATABASE() ORDER BY 1""",
          "SELECT constraint_name, check_clause FROM information_schema.check_constraints WHERE constraint_schema = DATABASE() ORDER BY 1, 2");

  private static final String TYPES =
      """
      CREATE TABLE numbers (a tinyint(1) DEFAULT TRUE, b smallint unsigned NOT NULL DEFAULT '5', c mediumint zerofill, d integer DEFAULT -1,
        e serial, f numeric(12, 3) DEFAULT 1.5, g dec, h float(7,2), i float(53), j double precision, k real, l bit(3) DEFAULT b'101', m bool, n year);
      create table `odd ``name`` 1` (a char, b national varchar(5), c varchar(9) binary default 'it''s\\\\', d text(300), e tinyblob, f long varchar,
        g varbinary(4) default 'ab', h char(3) character set latin1, i varchar(4) collate utf8mb4_unicode_ci comment 'a, b', j enum('a ', 'b,''c') not null default 'a',
        k set("x", "y"), l json, m varchar(3) charset binary, n point, o date default '2020-01-02', p time(3),
        q datetime(6) not null default now(6) on update current_timestamp(6), r timestamp null default null, fulltext (d), key (d(10), a desc))
        /*!40101 DEFAULT CHARACTER SET = utf8 */ engine innodb, auto_increment=7 comment='x' row_format=dynamic;
      CREATE TABLE computed (a int check (a > 0), b int AS (a + 1), c int GENERATED ALWAYS AS (a * 2) STORED, d int DEFAULT (1 + 2), e int INVISIBLE,
        CONSTRAINT small CHECK (a < 9), CHECK (d <> 4)) PARTITION BY HASH (a) PARTITIONS 2;
      CREATE TABLE copied LIKE numbers;
      CREATE TABLE IF NOT EXISTS copied (other int);
      CREATE TABLE copied (other int);
      ALTER TABLE `odd ``name`` 1` CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
      DROP TABLE numbers, copied;
      DROP TABLE numbers
      """;

  private static final String KEYS =
      """
      CREATE TABLE parent (id bigint AUTO_INCREMENT PRIMARY KEY, code varchar(9) UNIQUE, x int NOT NULL, y int NOT NULL,
        KEY (x), INDEX USING BTREE (x, y), UNIQUE (x, code(3)), CONSTRAINT pair UNIQUE (y, x));
      CREATE TABLE child (a bigint, b bigint, c bigint, d bigint, x int, y int, n int NOT NULL, KEY (c, a), UNIQUE (a, n), UNIQUE KEY only (n),
        FOREIGN KEY (b) REFERENCES parent (id) ON DELETE CASCADE, FOREIGN KEY (c) REFERENCES parent (id) ON UPDATE SET NULL ON DELETE NO ACTION,
        CONSTRAINT both_ways FOREIGN KEY (y, x) REFERENCES parent (y, x), FOREIGN KEY named (d) REFERENCES parent (id));
      CREATE TABLE tree (id int KEY, up int REFERENCES tree (id), side int, FOREIGN KEY (side) REFERENCES tree (id));
      CREATE INDEX better ON child (b, n);
      ALTER TABLE child DROP FOREIGN KEY both_ways;
      ALTER TABLE child ADD COLUMN z bigint NULL AFTER a, ADD CONSTRAINT `child_z_fk` FOREIGN KEY (`z`) REFERENCES `parent`(`id`);
      ALTER TABLE child ADD FOREIGN KEY (a) REFERENCES parent (id);
      ALTER TABLE parent CHANGE id parent_id bigint NOT NULL AUTO_INCREMENT;
      RENAME TABLE parent TO spare, child TO parent, spare TO child;
      ALTER TABLE tree RENAME TO bush;
      ALTER TABLE bush RENAME COLUMN id TO node;
      DROP INDEX only ON parent;
      DROP INDEX only ON parent;
      ALTER TABLE missing ADD a int;
      TRUNCATE bush
      """;

  @Test
  void followsTypesAndOptions() throws SQLException {
    follow(List.of(TYPES.split(";\n", -1)));
  }

  @Test
  void followsKeys() throws SQLException {
    follow(List.of(KEYS.split(";\n", -1)));
  }

  @Test
  void followsRandomMigrations() throws SQLException {
    Random random = new Random(ServerProbe.SEED);
    List<String> clauses =
        List.of(
            "ADD C T",
            "ADD COLUMN C T FIRST",
            "ADD C T AFTER C",
            "ADD (C T, C T)",
            "DROP C",
            "DROP COLUMN C",
            "MODIFY C T",
            "MODIFY C T AFTER C",
            "CHANGE C C T",
            "RENAME COLUMN C TO C",
            "ALTER C SET DEFAULT 3",
            "ALTER COLUMN C DROP DEFAULT",
            "ADD KEY (C)",
            "ADD INDEX C (C, C)",
            "ADD UNIQUE (C)",
            "ADD CONSTRAINT C UNIQUE KEY (C, C)",
            "ADD PRIMARY KEY (C)",
            "DROP PRIMARY KEY",
            "DROP INDEX C",
            "RENAME INDEX C TO C",
            "DEFAULT CHARSET latin1",
            "COLLATE utf8mb4_bin");
    List<String> types =
        List.of(
            "int",
            "bigint NOT NULL",
            "varchar(8) DEFAULT '1'",
            "char(2) NOT NULL UNIQUE",
            "decimal(5,1)");
    List<String> statements = new ArrayList<>();
    for (int count = 0; count < 60 * ServerProbe.ROUNDS; count++) {
      if (count % 20 == 0) {
        statements.addAll(
            List.of(
                "DROP TABLE IF EXISTS t",
                "CREATE TABLE t (a int, b int NOT NULL, c varchar(5), d int, KEY (a, c))"));
      }
      String template =
          random
              .ints(1 + random.nextInt(2), 0, clauses.size())
              .mapToObj(clauses::get)
              .collect(Collectors.joining(", "));
      if (template.matches(".*DROP C.*")
          && template.matches(".*(ADD (COLUMN |\\()?C T|CHANGE|RENAME COLUMN).*")) {
        // An index on a column that is dropped and replaced at once may get the old one's length.
        continue;
      }
      statements.add(
          "ALTER TABLE t "
              + Pattern.compile("\\b[CT]\\b")
                  .matcher(template)
                  .replaceAll(
                      hole ->
                          hole.group().equals("C")
                              ? Character.toString('a' + random.nextInt(6))
                              : types.get(random.nextInt(types.size()))));
    }
    follow(statements, false);
  }

  private static void follow(List<String> statements) throws SQLException {
    follow(statements, true);
  }

  private static void follow(List<String> statements, boolean comparesErrors) throws SQLException {
    try (ServerProbe real = new ServerProbe();
        ServerProbe copy = new ServerProbe()) {
      Catalog catalog = real.emptyCatalog();
      copy.execute("SET foreign_key_checks = 0");
      int accepted = 0;
      for (String sql : statements) {
        Catalog before = catalog;
        try {
          real.execute(sql);
        } catch (SQLException refusal) {
          if (comparesErrors) {
            assertThatThrownBy(
                    () -> Ddl.apply(before, real.database(), sql), "%s: %s", sql, refusal)
                .isInstanceOfSatisfying(
                    SqlError.class,
                    error -> assertThat(error.code()).as(sql).isEqualTo(refusal.getErrorCode()));
          }
          continue;
        }
        accepted++;
        String story =
            before.tables().stream()
                .map(Table::createSql)
                .collect(Collectors.joining("\n", "", "\n" + sql));
        catalog = Ddl.apply(catalog, real.database(), sql).catalog();
        assertSameSchema(catalog, real, copy, story);
        // MariaDB chooses the clustered index anew only when a key is added.
        if (!real.dialect().isMariaDb() || sql.matches("(?s)CREATE.*|.*(UNIQUE|ADD PRIMARY).*")) {
          assertSameClusteredIndexes(catalog, real, story);
        }
        if (comparesErrors) {
          assertSameSchema(shown(real), real, copy, "as shown after " + sql);
        }
      }
      assertThat(accepted).isGreaterThan(statements.size() / 5);
    }
  }

  private static Catalog shown(ServerProbe real) throws SQLException {
    List<Database.Table> tables = new ArrayList<>();
    for (List<String> row : real.rows("SHOW TABLES")) {
      String definition = real.rows("SHOW CREATE TABLE " + Quoting.name(row.get(0))).get(0).get(1);
      tables.add(new Database.Table(row.get(0), definition, List.of(), List.of(), false));
    }
    return Ddl.catalog(
        real.server(), List.of(new Database(real.database(), "latin1_bin", tables, List.of())));
  }

  private static void assertSameSchema(
      Catalog catalog, ServerProbe real, ServerProbe copy, String story) throws SQLException {
    assertThat(catalog.unreadable()).as(story).isEmpty();
    for (List<String> row : copy.rows("SHOW TABLES")) {
      copy.execute("DROP TABLE " + Quoting.name(row.get(0)));
    }
    for (Table table : catalog.tables()) {
      copy.execute(table.createSql());
      Table reread =
          Ddl.apply(catalog.without(table.name()), real.database(), table.createSql())
              .catalog()
              .table(table.name());
      assertThat(reread.createSql()).isEqualTo(table.createSql());
    }
    for (String facts : FACTS) {
      assertThat(copy.rows(facts)).as(story).containsExactlyElementsOf(real.rows(facts));
    }
  }

  private static void assertSameClusteredIndexes(Catalog catalog, ServerProbe real, String story)
      throws SQLException {
    for (Table table : catalog.tables()) {
      List<String> clustered =
          table.clusteredIndex() == null
              ? List.of()
              : table.clusteredIndex().columns().stream()
                  .map(position -> table.columns().get(position).name())
                  .toList();
      assertThat(
              real.rows("SHOW COLUMNS FROM " + table.name().sql() + " WHERE `Key` = 'PRI'").stream()
                  .map(row -> row.get(0)))
          .as(story)
          .containsExactlyInAnyOrderElementsOf(clustered);
    }
  }
}
