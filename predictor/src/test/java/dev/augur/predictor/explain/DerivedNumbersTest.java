package dev.augur.predictor.explain;

import static dev.augur.predictor.explain.FailingFindings.assertFails;
import static dev.augur.predictor.explain.FailingFindings.assertPasses;
import static dev.augur.predictor.explain.FailingFindings.failing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import org.junit.jupiter.api.Test;

/** Numbers that the application works out from one table and stores in another. */
class DerivedNumbersTest {
  private static final String SCHEMA =
      """
      CREATE TABLE account (id INT PRIMARY KEY, balance INT, last_number INT, entry_count INT);
      INSERT INTO account VALUES (1, 100, 7, 0), (2, 50, 0, 0);
      CREATE TABLE entry (id INT AUTO_INCREMENT PRIMARY KEY, amount INT, balance_after INT, number INT, entry_karma INT);
      CREATE TABLE cart (id INT PRIMARY KEY, status VARCHAR(9), total INT, rating DECIMAL(3, 2), priority INT);
      INSERT INTO cart VALUES (1, 'open', 30, 4, 1);
      CREATE TABLE line (id INT AUTO_INCREMENT PRIMARY KEY, cart_id INT, units INT, price INT, KEY (cart_id));
      INSERT INTO line VALUES (1, 1, 1, 30)""";
  private static final String ACCOUNT = "SELECT * FROM account WHERE id = 1";
  private static final String DEPOSIT = "UPDATE account SET balance = balance + %d WHERE id = %d";
  private static final String ADD_LINE =
      "INSERT INTO line (cart_id, units, price) VALUES (1, 2, 12)";
  private static final String LINES = "SELECT * FROM line WHERE cart_id = 1";

  private static Scenario run() {
    return Scenario.schema(SCHEMA);
  }

  private static String entry(String column, int value) {
    return "INSERT INTO entry (" + column + ") VALUES (" + value + ")";
  }

  private static String cart(String assignment) {
    return "UPDATE cart SET " + assignment + " WHERE id = 1";
  }

  private static void assertDamage(Scenario scenario, String damage) {
    assertThat(failing(scenario)).anyMatch(finding -> finding.damage().sentence().contains(damage));
  }

  @Test
  void aRunningBalanceNeedsTheRowsLock() {
    String deposit = DEPOSIT.formatted(25, 1);
    assertDamage(run().transaction(ACCOUNT, deposit, entry("balance_after", 125)), "leaves 150");
    assertPasses(run().transaction(deposit, ACCOUNT, entry("balance_after", 125)));
  }

  @Test
  void aNumberFromACounterIsGivenTwice() {
    String advance = "UPDATE account SET last_number = last_number + 1 WHERE id = 1";
    assertFails(run().transaction(ACCOUNT, entry("number", 8), advance), "is stored");
    assertFails(run().request(advance, ACCOUNT, entry("number", 8)), "is stored");
    assertPasses(run().transaction(ACCOUNT + " FOR UPDATE", advance, entry("number", 8)));
  }

  @Test
  void anEqualNumberIsNotCarriedIfItIsTheRequestsOwnOrOfAnotherName() {
    assertPasses(run().transaction(ACCOUNT, DEPOSIT.formatted(100, 1), entry("amount", 100)));
    String count = "UPDATE account SET entry_count = entry_count + 1 WHERE id = 1";
    assertPasses(run().transaction(ACCOUNT, entry("entry_karma", 0), count));
  }

  @Test
  void aTotalThatIsChargedOrdersItsUnit() {
    String load = "SELECT * FROM cart WHERE id = 1";
    for (int charged : new int[] {54, 17}) {
      Scenario scenario =
          run()
              .transaction(load, ADD_LINE, cart("total = total + 24"))
              .transaction(load + " FOR UPDATE", entry("amount", charged), cart("status = 'paid'"));
      assertThat(failing(scenario).isEmpty()).as("charged %d", charged).isEqualTo(charged == 17);
    }
  }

  @Test
  void aTotalThatTheApplicationAddsUpMissesALine() {
    assertDamage(run().transaction(ADD_LINE, LINES, cart("total = 54")), "leaves 78");
    assertDamage(run().transaction(ADD_LINE, LINES, cart("total = 59")), "leaves 83");
    assertPasses(run().transaction(ADD_LINE, LINES, cart("priority = 54")));
    String lock = "SELECT id FROM cart WHERE id = 1 FOR UPDATE";
    assertPasses(run().transaction(lock, ADD_LINE, LINES, cart("total = 54")));
  }

  @Test
  void anAverageMayBeRounded() {
    String average = "SELECT AVG(units) FROM line WHERE cart_id = 1";
    assertDamage(run().transaction(ADD_LINE, ADD_LINE, average, cart("rating = 1.67")), "1.80");
    assertPasses(run().transaction(ADD_LINE, ADD_LINE, average, cart("rating = 3.5")));
  }

  @Test
  void aGuardedTransferIsCorrect() {
    String receiver = "SELECT * FROM account WHERE id = 2";
    String take = "UPDATE account SET balance = balance - 20 WHERE id = 1";
    String give = DEPOSIT.formatted(20, 2);
    assertPasses(run().transaction(receiver, ACCOUNT, take + " AND balance >= 20", give));
    assertFails(run().transaction(ACCOUNT, take), "takes from it");
  }
}
