package dev.augur.engine.ddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.engine.ddl.SchemaChange.Altered;
import dev.augur.engine.ddl.SchemaChange.Created;
import dev.augur.engine.ddl.SchemaChange.Dropped;
import dev.augur.engine.ddl.SchemaChange.Lost;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Routine;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.schema.Trigger;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.trace.Database;
import dev.augur.trace.Server;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DdlTest {
  private static final TableName ITEMS = new TableName("shop", "items");

  private Catalog catalog = new Catalog(Dialect.MARIADB);

  DdlTest() {
    run("CREATE DATABASE shop CHARACTER SET latin1");
    run("CREATE TABLE items (id int PRIMARY KEY, name varchar(9), price int)");
    run("CREATE TABLE notes (id int)");
  }

  private SchemaChange run(String sql) {
    SchemaChange change = Ddl.apply(catalog, "shop", sql);
    catalog = change.catalog();
    return change;
  }

  @Test
  void anAlterationSaysWhereEachColumnCameFromAndLeavesOtherTablesAlone() {
    Table notes = catalog.table("shop", "notes");
    SchemaChange change =
        run(
            "ALTER TABLE items CHANGE name price text, CHANGE price name int FIRST, ADD stock int AFTER id, AUTO_INCREMENT = 9");
    Altered altered = (Altered) change.effects().get(0);
    assertThat(altered.after().columns())
        .map(Column::name)
        .containsExactly("name", "id", "stock", "price");
    assertThat(altered.sourceColumns()).containsExactly(2, 0, -1, 1);
    assertThat(altered.setsAutoIncrement()).isTrue();
    assertThat(catalog.table("shop", "notes")).isSameAs(notes);
  }

  @Test
  void aTableInheritsItsDatabasesCollation() {
    assertThat(catalog.table(ITEMS).column("NAME").type().collation().name())
        .isEqualTo("latin1_swedish_ci");
  }

  @Test
  void droppingADatabaseDropsWhatIsInIt() {
    run("CREATE VIEW cheap AS SELECT id FROM items");
    assertThat(run("DROP SCHEMA IF EXISTS `shop`;").effects())
        .contains(new Dropped(ITEMS, false))
        .hasSize(2);
    assertThat(catalog.views()).isEmpty();
    assertThatThrownBy(() -> run("CREATE TABLE t (a int)"))
        .isInstanceOf(NotModelled.class)
        .hasMessageContaining("shop");
  }

  @Test
  void aTemporaryTableMayHideAnother() {
    assertThat(run("DROP TEMPORARY TABLE IF EXISTS items").effects()).isEmpty();
    SchemaChange change = run("CREATE TEMPORARY TABLE items LIKE notes");
    assertThat(change.temporary()).isTrue();
    assertThat(((Created) change.effects().get(0)).table().options().temporary()).isTrue();
    assertThat(run("DROP TABLE items").effects()).containsExactly(new Dropped(ITEMS, true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE OR REPLACE TABLE items AS SELECT 1",
        "ALTER TABLE items DROP PARTITION p0",
        "ALTER TABLE items ADD SYSTEM VERSIONING",
        "ALTER IGNORE TABLE items ADD UNIQUE (name)",
        "ALTER TABLE items ADD shape blob3d",
        "CREATE OR REPLACE TABLE items (a int"
      })
  void aTableThatCannotBeFollowedIsLostUntilItIsDropped(String sql) {
    assertThat(run(sql).effects()).last().isInstanceOf(Lost.class);
    assertThat(catalog.table(ITEMS)).isNull();
    assertThat(catalog.unreadable()).containsOnlyKeys(ITEMS);
    run("DROP TABLE items");
    assertThat(catalog.unreadable()).isEmpty();
  }

  @Test
  void keepsViewsTriggersAndRoutines() {
    run(
        "CREATE ALGORITHM=UNDEFINED DEFINER=`root`@`%` SQL SECURITY DEFINER VIEW `v` (n) AS select `id` /* key */ from items WITH LOCAL CHECK OPTION");
    run(
        "/*!50003 CREATE*/ /*!50017 DEFINER=root@localhost*/ /*!50003 TRIGGER log AFTER UPDATE ON items FOR EACH ROW BEGIN DELETE FROM notes; END */");
    run("CREATE DEFINER = CURRENT_USER() FUNCTION Tax(a int) RETURNS int RETURN a");
    run("CREATE SEQUENCE numbers START WITH 1 INCREMENT BY 50");
    assertThat(catalog.view(new TableName("shop", "v")).selectSql())
        .isEqualTo("select `id` from items");
    assertThat(catalog.table(ITEMS).triggers())
        .singleElement()
        .extracting(Trigger::event, Trigger::bodySql)
        .containsExactly(Trigger.Event.UPDATE, "BEGIN DELETE FROM notes; END");
    assertThat(catalog.routine(Routine.Kind.FUNCTION, new TableName("shop", "tax"))).isNotNull();
    List.of(
            "DROP VIEW v",
            "DROP TRIGGER log",
            "DROP FUNCTION IF EXISTS tax",
            "DROP SEQUENCE numbers")
        .forEach(this::run);
    assertThat(List.of(catalog.views(), catalog.table(ITEMS).triggers(), catalog.routines()))
        .allMatch(Collection::isEmpty);
  }

  @Test
  void aTriggerThatCannotBeReadPutsItsWholeDatabaseInDoubt() {
    Database.Table items =
        new Database.Table("items", "CREATE TABLE items (a int)", List.of(), List.of(), false);
    for (Database.StoredObject.Kind kind :
        List.of(Database.StoredObject.Kind.TRIGGER, Database.StoredObject.Kind.PROCEDURE)) {
      Database shop =
          new Database(
              "shop",
              "latin1_bin",
              List.of(items),
              List.of(new Database.StoredObject(kind, "hidden", "")));
      assertThat(Ddl.catalog(Dialect.MYSQL.server(), List.of(shop)).unreadable().containsKey(ITEMS))
          .isEqualTo(kind == Database.StoredObject.Kind.TRIGGER);
    }
  }

  @Test
  void foldsNamesIfTheServerDoes() {
    assertThat(catalog.table("shop", "ITEMS")).isNull();
    catalog =
        new Catalog(
            Dialect.of(new Server("8.4.0", Map.of("lower_case_table_names", "1"), Map.of(), 0)));
    run("CREATE DATABASE Shop");
    run("CREATE TABLE Items (a int)");
    assertThat(catalog.table("SHOP", "ITEMS").name()).isEqualTo(ITEMS);
  }

  @Test
  void aStatementWithAnyTokenMissingFailsOnlyInTheStatedWays() {
    List<String> statements =
        List.of(
            "CREATE TABLE t ( a decimal ( 5 , 2 ) DEFAULT - 1 , b enum ( 'x' ) , KEY k ( a DESC ) , FOREIGN KEY ( a ) REFERENCES items ( id ) ON DELETE SET NULL ) ENGINE = InnoDB",
            "ALTER TABLE items ADD c int AFTER id , DROP price , CHANGE name n char ( 3 ) , ADD CONSTRAINT x CHECK ( c ) , RENAME TO u",
            "CREATE TRIGGER t BEFORE INSERT ON items FOR EACH ROW SET @a = 1");
    int refused = 0;
    for (String sql : statements) {
      List<String> words = List.of(sql.split(" ", -1));
      for (int at = 0; at < words.size(); at++) {
        for (int resume : List.of(at + 1, words.size())) {
          try {
            Ddl.apply(
                catalog,
                "shop",
                String.join(" ", words.subList(0, at))
                    + " "
                    + String.join(" ", words.subList(resume, words.size())));
          } catch (SqlError | NotModelled stated) {
            refused++;
          }
        }
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void anOldServerIgnoresDescInAnIndex() {
    Dialect old = Dialect.of(new Server("10.6.18-MariaDB", Map.of(), Map.of(), 0));
    catalog = Ddl.apply(catalog, "shop", "CREATE INDEX new ON items (price DESC)").catalog();
    catalog = Ddl.apply(catalog, "shop", "CREATE INDEX old ON items (price DESC)", old).catalog();
    assertThat(catalog.table(ITEMS).index("new").hasDescending()).isTrue();
    assertThat(catalog.table(ITEMS).index("old").hasDescending()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$day + INTERVAL 1 DAY < $end",
        "$day + INTERVAL ($date) DAY < $day + INTERVAL $date DAY",
        "CASE WHEN $date > 0 THEN EXTRACT(DAY FROM $day) = $date ELSE $day < DATE '2030-01-01' END",
        "TIMESTAMPDIFF(DAY, CAST($day AS DATE), CONVERT($end, DATE)) < DAY ($day)",
        "NOT $date IS NOT NULL OR stay.$date IN ($date, 1)"
      })
  void renamingAColumnSparesKeywordsOfItsName(String check) {
    run("CREATE TABLE stay (day DATE, date INT, end DATE, CHECK (" + check.replace("$", "") + "))");
    run(
        "ALTER TABLE stay RENAME COLUMN day TO day2, RENAME COLUMN date TO date2, RENAME COLUMN end TO end2");
    assertThat(catalog.table("shop", "stay").checks().get(0).sql())
        .isEqualTo(check.replaceAll("\\$(\\w+)", "`$12`"));
  }
}
