package dev.augur.predictor.explain;

import static dev.augur.predictor.explain.FailingFindings.assertFails;
import static dev.augur.predictor.explain.FailingFindings.assertPasses;

import dev.augur.predictor.Scenario;
import org.junit.jupiter.api.Test;

/** A twin must differ from its original in the keys that it makes, and in no others. */
class CopiedKeysTest {
  private static final String SCHEMA =
      """
      CREATE TABLE movement (id INT AUTO_INCREMENT PRIMARY KEY, pieces INT);
      CREATE TABLE person (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(9));
      CREATE TABLE level (id INT PRIMARY KEY, depot_id INT, pieces INT, person_id INT);
      INSERT INTO level VALUES (7, 1, 10, NULL);
      CREATE TABLE link (id INT AUTO_INCREMENT PRIMARY KEY, owner_id INT, object_id INT);
      CREATE TABLE account (id CHAR(36) PRIMARY KEY, mail VARCHAR(9));
      CREATE TABLE processed (id CHAR(36) PRIMARY KEY, mail VARCHAR(9));
      CREATE TABLE series (name VARCHAR(9) PRIMARY KEY, v INT); INSERT INTO series VALUES ('bill', 41);
      CREATE TABLE bill (id INT AUTO_INCREMENT PRIMARY KEY, number INT, pages INT)""";
  private static final String KEY = "'3f2b8c1e-7a4d-4e9b-9c2d-1a5e6f7b8c9d'";
  private static final String LOG = "INSERT INTO movement (pieces) VALUES (4)";
  private static final String JOIN = "INSERT INTO person (name) VALUES ('Ann')";
  private static final String LOOK = "SELECT 1 FROM link WHERE %s = 1";
  private static final String LINK = "INSERT INTO link (%s) VALUES (1)";

  private static Scenario run() {
    return Scenario.schema(SCHEMA);
  }

  @Test
  void aValueThatFindsAnOlderRowIsNotTheNewKey() {
    assertFails(
        run()
            .transaction(
                JOIN,
                "SELECT pieces FROM level WHERE depot_id = 1",
                "UPDATE level SET pieces = 14 WHERE depot_id = 1"),
        "stale read is stored");
  }

  @Test
  void aValueThatWasSentBeforeIsNotTheNewKey() {
    String look = LOOK.formatted("owner_id");
    String link = LINK.formatted("owner_id");
    assertFails(run().transaction(look, JOIN, link), "which rows");
    assertPasses(run().transaction(JOIN, look, link));
  }

  @Test
  void onlyAColumnForAnyTablePointsToALog() {
    assertFails(
        run().transaction(LOG, LOOK.formatted("owner_id"), LINK.formatted("owner_id")),
        "which rows");
    assertPasses(run().transaction(LOG, LOOK.formatted("object_id"), LINK.formatted("object_id")));
  }

  @Test
  void aMergeLooksUpAKeyOfItsOwnMaking() {
    assertFails(signUp("account"), "which rows");
    assertPasses(signUp("processed"));
  }

  private static Scenario signUp(String table) {
    return run()
        .transaction(
            "SELECT id FROM " + table + " WHERE mail = 'a@b.c'",
            "SELECT * FROM " + table + " WHERE id = " + KEY,
            "INSERT INTO " + table + " VALUES (" + KEY + ", 'a@b.c')");
  }

  @Test
  void aTypeSaysWhoseKeyStandsBesideIt() {
    String table = "; CREATE TABLE watch (item_type VARCHAR(9), item_id INT)";
    String look = "SELECT 1 FROM watch WHERE item_type = '%s' AND item_id = 1";
    String add = "INSERT INTO watch VALUES ('%s', 1)";
    assertFails(
        Scenario.schema(SCHEMA + table)
            .transaction(JOIN, look.formatted("Level"), add.formatted("Level")),
        "which rows");
    assertPasses(
        Scenario.schema(SCHEMA + table)
            .transaction(JOIN, look.formatted("Person"), add.formatted("Person")));
  }

  @Test
  void aRandomValueThatCameFromElsewhereStays() {
    String tables =
        "; CREATE TABLE log (outside_id CHAR(36)); CREATE TABLE gift (outside_id CHAR(36));"
            + " CREATE TABLE purse (id CHAR(36) PRIMARY KEY, coins INT)";
    String log = "INSERT INTO log VALUES (" + KEY + ")";
    String look = "SELECT 1 FROM gift WHERE outside_id = " + KEY;
    String gift = "INSERT INTO gift VALUES (" + KEY + ")";
    String account = "INSERT INTO account VALUES (" + KEY + ", 'a@b.c')";
    assertFails(Scenario.schema(SCHEMA + tables).transaction(log, look, gift), "which rows");
    assertPasses(Scenario.schema(SCHEMA + tables).transaction(account, look, gift));
    assertFails(
        Scenario.schema(SCHEMA + tables)
            .transaction("INSERT INTO purse VALUES (" + KEY + ", 50)")
            .transaction(
                log,
                "SELECT coins FROM purse WHERE id = " + KEY,
                "UPDATE purse SET coins = 40 WHERE id = " + KEY),
        "stale read is stored");
  }

  @Test
  void aUniqueKeyStopsACopyButNotSomeoneElse() {
    String tables =
        """
        ; CREATE TABLE fan (person_id INT, level_id INT, PRIMARY KEY (person_id, level_id));
        CREATE TABLE guest (mail VARCHAR(9) UNIQUE); CREATE TABLE spent (code VARCHAR(9) UNIQUE);
        CREATE TABLE locks (slug VARCHAR(9) UNIQUE); CREATE TABLE task (name VARCHAR(9) UNIQUE);
        INSERT INTO person VALUES (1, 'Ann')""";
    String fan = "INSERT INTO fan VALUES (1, 7)";
    assertFails(counting(SCHEMA + tables + ", (2, 'Bob')", fan), "stale read is stored");
    assertPasses(counting(SCHEMA + tables, fan));
    assertFails(counting(SCHEMA + tables, "INSERT INTO guest VALUES ('a@b.c')"), "is stored");
    assertPasses(counting(SCHEMA + tables, "INSERT INTO spent VALUES ('SPRING')"));
    assertPasses(counting(SCHEMA + tables, "INSERT INTO locks VALUES ('level')"));
    assertPasses(counting(SCHEMA + tables, "INSERT INTO task VALUES ('recount')"));
  }

  @Test
  void someoneElseIsOnlyBelievedWhereItFits() {
    String schema =
        SCHEMA
            + """
            ; CREATE TABLE fan (person_id INT PRIMARY KEY, club INT); CREATE TABLE slip (club INT, number VARCHAR(9) UNIQUE);
            INSERT INTO person VALUES (1, 'Ann'), (2, 'Bob'); ALTER TABLE person ADD points INT DEFAULT 5""";
    String fan = "INSERT INTO fan VALUES (1, 7)";
    String ask = "SELECT %s FROM fan WHERE club = 7";
    assertFails(Scenario.schema(schema).transaction(ask.formatted("COUNT(*)"), fan), "which rows");
    assertPasses(Scenario.schema(schema).transaction(ask.formatted("*"), fan));
    assertFails(counting(schema, fan + " ON DUPLICATE KEY UPDATE club = 7"), "is stored");
    assertPasses(
        Scenario.schema(schema)
            .transaction(
                "SELECT points FROM person WHERE name = 'Ann'",
                fan,
                "UPDATE person SET points = 9 WHERE name = 'Ann'"));
    assertFails(counting(schema, "INSERT INTO slip VALUES (7, 'INV-9')"), "is stored");
    assertPasses(counting(schema, "INSERT INTO slip VALUES (7, 'INV-7')"));
  }

  private static Scenario counting(String schema, String insert) {
    return Scenario.schema(schema)
        .transaction(
            "SELECT pieces FROM level WHERE id = 7",
            insert,
            "UPDATE level SET pieces = 11 WHERE id = 7");
  }

  @Test
  void aNumberThatIsReadBackMayBeAnothers() {
    String draw = "UPDATE series SET v = v + 1 WHERE name = 'bill'";
    String read = "SELECT v FROM series WHERE name = 'bill'";
    String bill = "INSERT INTO bill (%s) VALUES (42)";
    assertFails(run().session(draw, read, bill.formatted("number")), "stale read is stored");
    assertPasses(run().transaction(draw, read, bill.formatted("number")));
    assertPasses(run().session(draw, read, bill.formatted("pages")));
  }
}
