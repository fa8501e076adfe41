package dev.augur.predictor.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.unit.Units;
import java.util.List;
import org.junit.jupiter.api.Test;

class ToldKeysTest {
  /** For each unit, whether it uses a key of the first. */
  static List<Boolean> followersOfFirst(Scenario scenario) {
    RecordedRun recording = scenario.recording();
    Units units = Units.of(recording, UnitOptions.defaults());
    ToldKeys keys = new ToldKeys(recording, units, new Inference(false));
    return units.all().stream().map(unit -> keys.usesKeyOf(unit, units.all().get(0))).toList();
  }

  private final Scenario shop =
      Scenario.schema(
          """
              CREATE TABLE products (id INT AUTO_INCREMENT PRIMARY KEY, stock INT);
              CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, product_id INT, token VARCHAR(40) UNIQUE);
              INSERT INTO products VALUES (1, 5)""");

  @Test
  void aRequestFollowsTheOnesWhoseKeysItWasTold() {
    String token = "'9f8c1e2a7b3d4c5e6f70'";
    shop.request("INSERT INTO products (stock) VALUES (9)")
        .request("INSERT INTO orders (product_id, token) VALUES (2, " + token + ")")
        .request("SELECT id FROM orders WHERE token = " + token);
    assertThat(followersOfFirst(shop)).containsExactly(false, true, true);
  }

  @Test
  void anEqualNumberOrAKeyThatItLookedUpIsNoEvidence() {
    shop.request("INSERT INTO products (stock) VALUES (9)")
        .request("UPDATE products SET stock = 2 WHERE id = 1", "SELECT id FROM orders WHERE id = 2")
        .request("SELECT id FROM products WHERE stock = 9", "DELETE FROM products WHERE id = 2");
    assertThat(followersOfFirst(shop)).containsOnly(false);
  }

  @Test
  void aTokenOrdersOnlyTheUnitThatPresentsItAfterItWasMade() {
    String token = "'9f8c1e2a7b3d4c5e6f70'";
    String find = "SELECT id FROM pass WHERE token = " + token;
    String issue = "UPDATE pass SET token = " + token + " WHERE id = ";
    String schema =
        "CREATE TABLE pass (id INT PRIMARY KEY, token TEXT); INSERT INTO pass VALUES (1, ''), (2, '')";
    assertThat(
            followersOfFirst(
                Scenario.schema(schema).request(issue + 1).request(find).request(issue + 2)))
        .containsExactly(false, true, false);
    assertThat(followersOfFirst(Scenario.schema(schema).request(find, issue + 1).request(find)))
        .containsOnly(false);
  }

  @Test
  void aKeyThatTheApplicationChoseIsNotGenerated() {
    shop.request("INSERT INTO products VALUES (7, 9)").request("DELETE FROM products WHERE id = 7");
    assertThat(followersOfFirst(shop)).containsOnly(false);
  }
}
