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
    String key = "'3f2b8c1e-7a4d-4e9b-9c2d-1a5e6f7b8c9d'";
    return run()
        .transaction(
            "SELECT id FROM " + table + " WHERE mail = 'a@b.c'",
            "SELECT * FROM " + table + " WHERE id = " + key,
            "INSERT INTO " + table + " VALUES (" + key + ", 'a@b.c')");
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
