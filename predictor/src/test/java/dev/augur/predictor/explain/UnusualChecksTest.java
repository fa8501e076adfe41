package dev.augur.predictor.explain;

import static dev.augur.predictor.explain.FailingFindings.assertFails;
import static dev.augur.predictor.explain.FailingFindings.assertPasses;
import static dev.augur.predictor.explain.FailingFindings.failing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import org.junit.jupiter.api.Test;

/** Checks that are not a plain query before a plain write, each beside its harmless neighbour. */
class UnusualChecksTest {
  private static final String SCHEMA =
      """
      CREATE TABLE member (id INT PRIMARY KEY, name VARCHAR(20), points INT, failures INT, locked BOOL, paid_until DATE);
      INSERT INTO member VALUES (1, 'Ann', 5, 0, FALSE, '2027-02-01'), (2, 'Bob', 5, 0, FALSE, NULL);
      CREATE TABLE stay (id INT AUTO_INCREMENT PRIMARY KEY, room INT, member_id INT, KEY (room), KEY (member_id));
      INSERT INTO stay VALUES (1, 9, 2);
      CREATE TABLE claim (member_id INT PRIMARY KEY);
      CREATE TABLE folder (id INT PRIMARY KEY, parent_id INT, name TEXT); INSERT INTO folder (id) VALUES (1), (2);
      CREATE TABLE item (id INT PRIMARY KEY, stock INT, reserved INT); INSERT INTO item VALUES (1, 5, 2);
      CREATE TABLE sessions (id INT PRIMARY KEY, data TEXT, basket TEXT); INSERT INTO sessions VALUES (1, '[1]', '[1]')""";
  private static final String MEMBER = "SELECT * FROM member WHERE id = 1";
  private static final String CREDIT = "UPDATE member SET points = points + 5 WHERE id = 2";
  private static final String BOOK = "INSERT INTO stay (room) VALUES (3)";

  private static Scenario run() {
    return Scenario.schema(SCHEMA);
  }

  private static String member(String assignment) {
    return "UPDATE member SET " + assignment + " WHERE id = 1";
  }

  @Test
  void aCountAfterTheWriteIsACheckIfItCanRollBack() {
    String count = "SELECT COUNT(*) FROM stay WHERE room = 3";
    assertFails(
        run().transaction(BOOK, count).session("BEGIN", BOOK, count, "ROLLBACK"),
        CheckedBeforeCommit.REASON);
    assertPasses(run().transaction(BOOK, count).transaction(BOOK, count));
  }

  @Test
  void aKeyOrGuardCannotTakeBackWhatIsCommitted() {
    String look = "SELECT 1 FROM claim WHERE member_id = 1";
    for (String verb : new String[] {"INSERT", "INSERT IGNORE"}) {
      String claim = verb + " INTO claim VALUES (1)";
      assertFails(run().request(look, CREDIT, claim), "which rows");
      assertPasses(run().transaction(look, CREDIT, claim));
    }
    String lock = member("locked = TRUE") + " AND NOT locked";
    assertFails(run().request(MEMBER, BOOK, lock), "state of a row");
    assertPasses(run().request(MEMBER, lock, BOOK));
  }

  @Test
  void aBasketThatIsEmptiedTwiceIsOrderedTwice() {
    String list = "SELECT * FROM stay WHERE member_id = 2";
    String empty = "DELETE FROM stay WHERE member_id = 2";
    assertFails(run().transaction(list, empty, CREDIT), "which rows");
    assertPasses(run().transaction(list, empty));
  }

  @Test
  void aRefusedUnitMayAskAboutAnotherRow() {
    String move = "UPDATE folder SET parent_id = 2 WHERE id = 1";
    String ask = "SELECT %s FROM folder WHERE id = %d";
    assertFails(
        run()
            .transaction(ask.formatted("parent_id", 2), move)
            .transaction(ask.formatted("parent_id", 1)),
        KnownLimit.REASON);
    String taken = "SELECT 1 FROM member WHERE name = 'Cy' AND id <> %d";
    assertFails(
        run().request(taken.formatted(1), member("name = 'Cy'")).request(taken.formatted(2)),
        KnownLimit.REASON);
    assertPasses(
        run().request("SELECT * FROM member WHERE id = 2", member("name = 'Cy'")).request(MEMBER));
  }

  @Test
  void aCountIsACheckIfItLocksAtSomeNumber() {
    String fail = member("failures = failures + 1");
    assertFails(
        run().transaction(MEMBER, fail).transaction(MEMBER, fail, member("locked = TRUE")),
        "at the count");
    assertPasses(run().transaction(MEMBER, fail).transaction(MEMBER, fail, BOOK));
  }

  @Test
  void aRenewalChargesTwiceForOnePeriod() {
    assertFails(run().transaction(MEMBER, BOOK, member("paid_until = '2027-03-01'")), "new period");
    assertPasses(run().transaction(MEMBER, BOOK, member("paid_until = '2027-02-12'")));
    assertPasses(run().transaction(MEMBER, member("paid_until = '2027-03-01'")));
  }

  @Test
  void aQuantityIsAStateOnlyWhereItOpensAGuard() {
    String item = "SELECT * FROM item WHERE id = 1";
    for (int least : new int[] {6, 1}) {
      Scenario scenario =
          run()
              .transaction(item, BOOK)
              .request(
                  "UPDATE item SET stock = stock + 1 WHERE id = 1",
                  "SELECT id FROM stay WHERE room = 3",
                  "UPDATE item SET stock = stock - 2 WHERE id = 1 AND stock >= " + least);
      assertThat(failing(scenario).isEmpty()).as("at least %d", least).isEqualTo(least == 1);
    }
  }

  @Test
  void whatIsLeftIsAQuestion() {
    String ask = "SELECT %s FROM item WHERE id = 1";
    String reserve = "UPDATE item SET reserved = reserved + 3 WHERE id = 1";
    assertFails(run().transaction(ask.formatted("stock - reserved"), reserve), "server test");
    assertPasses(run().transaction(ask.formatted("reserved + 0"), reserve));
  }

  @Test
  void aCountMayLockInTheSameStatement() {
    String fail = "failures = failures + 1";
    assertFails(
        run().transaction(MEMBER, member(fail)).transaction(MEMBER, member(fail + ", locked = 1")),
        "at the count");
  }

  @Test
  void aConditionIsUsedUpByTheSecondUpdate() {
    String ask = "SELECT id FROM item WHERE id = 1 AND reserved + 2 <= stock";
    String reserve = "UPDATE item SET reserved = reserved + 2 WHERE id = 1";
    assertFails(run().transaction(ask, reserve), "which rows");
    assertPasses(run().transaction(ask + " FOR UPDATE", reserve));
  }

  @Test
  void aLimitIsKnownByItsQuantity() {
    String table = "CREATE TABLE bill (id INT PRIMARY KEY, due INT, paid INT, views INT);";
    String row = "INSERT INTO bill VALUES (1, 90, 0, 0)";
    String load = "SELECT * FROM bill WHERE id = 1";
    String raise = "UPDATE bill SET %1$s = %1$s + 9 WHERE id = 1";
    assertFails(Scenario.schema(table + row).transaction(load, raise.formatted("paid")), "limit");
    assertPasses(Scenario.schema(table + row).transaction(load, raise.formatted("views")));
  }

  @Test
  void aCodeIsUsedUpByEmptyingIt() {
    String schema =
        SCHEMA
            + "; CREATE TABLE login (id INT PRIMARY KEY, otp VARCHAR(9), note VARCHAR(9),"
            + " last_stay_id INT); INSERT INTO login VALUES (1, '834712', 'hello', NULL)";
    String load = "SELECT * FROM login WHERE id = 1";
    String set = "UPDATE login SET %s WHERE id = 1";
    assertFails(
        Scenario.schema(schema).transaction(load, set.formatted("otp = ''"), BOOK), "state");
    assertPasses(Scenario.schema(schema).transaction(load, set.formatted("note = ''"), BOOK));
    assertPasses(
        Scenario.schema(schema).transaction(load, BOOK, set.formatted("last_stay_id = 2")));
  }

  @Test
  void twoReadersOfOneCursorHandleTheSameRows() {
    String schema =
        SCHEMA
            + "; CREATE TABLE feed (id INT PRIMARY KEY, done_id INT); INSERT INTO feed VALUES (1, 0)";
    String mark = "SELECT done_id FROM feed WHERE id = 1";
    String news = "SELECT id FROM folder WHERE id > 0";
    String move = "UPDATE feed SET done_id = 2 WHERE id = 1";
    assertFails(Scenario.schema(schema).transaction(mark, news, BOOK, move), StaleCursor.REASON);
    assertPasses(Scenario.schema(schema).transaction(mark, news, move));
    assertPasses(Scenario.schema(schema).transaction(mark, news, BOOK, move + " AND done_id = 0"));
  }

  @Test
  void aWorkerRunsItsClaimedJobOnce() {
    String load = "SELECT * FROM job WHERE id = 1";
    String step = "UPDATE job SET steps = 6 WHERE id = 1 AND %s = 3";
    assertPasses(jobs().request(load, step.formatted("executor_id")));
    assertFails(jobs().request(load, step.formatted("owner_id")), "is stored");
  }

  @Test
  void aCountOfFailuresIsResetAndNotLowered() {
    String load = "SELECT * FROM job WHERE id = 1";
    assertPasses(jobs().request(load, "UPDATE job SET retries = 0 WHERE id = 1"));
    assertFails(jobs().request(load, "UPDATE job SET retries = 2 WHERE id = 1"), "is stored");
    assertFails(jobs().request(load, "UPDATE job SET retries_left = 0 WHERE id = 1"), "is stored");
  }

  private static Scenario jobs() {
    return Scenario.schema(
        """
        CREATE TABLE job (id INT PRIMARY KEY, executor_id INT, owner_id INT, steps INT, retries INT, retries_left INT);
        INSERT INTO job VALUES (1, 3, 3, 5, 1, 1)""");
  }

  @Test
  void aRetypedNameIsNoList() {
    String other = member("name = 'Bea'");
    assertPasses(run().request(MEMBER, member("name = 'Anna'")).request(MEMBER, other));
    assertFails(
        run().request(MEMBER, member("name = 'Ann,Cy'")).request(MEMBER, other), "collection");
  }

  @Test
  void aFrameworksSessionLetsTheLastRequestWin() {
    String load = "SELECT * FROM sessions WHERE id = 1";
    String save = "UPDATE sessions SET %s = '%s' WHERE id = 1";
    assertPasses(
        run()
            .request(load, save.formatted("data", "[1,2]"))
            .request(load, save.formatted("data", "[1,2,3]")));
    assertFails(
        run()
            .request(load, save.formatted("basket", "[1,2]"))
            .request(load, save.formatted("basket", "[1,2,3]")),
        "collection");
  }
}
